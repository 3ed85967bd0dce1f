package io.rocketmqlag.backlog;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides a group's {@link Standing} on one topic. */
public final class Abandonment {
    /** How long clients get to say whether any of them subscribes. */
    static final long HEARING_MILLIS = 15_000;
    /** Members that disagree make the broker's table flap, so without their word it must be silent this long. */
    static final long SILENCE_MILLIS = 5 * 60_000;

    /** What the group's members say of the topic. */
    public enum Interest {
        SUBSCRIBED,
        /** Every member was heard, and none subscribes. */
        DISOWNED,
        /** The broker lists other topics only, and not every member was heard. */
        UNLISTED,
        /** Members are online and name no topics, as with manual assignment. */
        UNSTATED,
        NOBODY
    }

    private final boolean named;
    private final long oldAge;
    private Standing standing = Standing.UNDECIDED;
    private boolean mayBeLongGone = true;
    private @Nullable Long unlistedSince;

    public Abandonment(boolean namedByPolicy, Duration abandonedAfter) {
        this.named = namedByPolicy;
        this.oldAge = abandonedAfter.toMillis();
    }

    Standing update(Interest interest, long consumedAt, long now) {
        if (interest != Interest.UNLISTED) {
            unlistedSince = null;
        }
        boolean consuming = now - consumedAt < SILENCE_MILLIS;
        mayBeLongGone &= interest == Interest.NOBODY && !consuming;
        standing = switch (interest) {
            case SUBSCRIBED, UNSTATED -> Standing.WATCHED;
            case DISOWNED -> Standing.UNSUBSCRIBED;
            case UNLISTED -> unlisted(consuming, now);
            case NOBODY ->
                standing.abandoned() && (standing == Standing.UNSUBSCRIBED || !consuming) ? standing : Standing.WATCHED;
        };
        return standing;
    }

    private Standing unlisted(boolean consuming, long now) {
        if (unlistedSince == null) {
            unlistedSince = now;
        }
        long silent = now - unlistedSince;
        if (standing == Standing.UNSUBSCRIBED || (silent >= SILENCE_MILLIS && !consuming)) {
            return Standing.UNSUBSCRIBED;
        }
        return standing != Standing.WATCHED && silent < HEARING_MILLIS ? Standing.UNDECIDED : Standing.WATCHED;
    }

    /**
     * The standing once the backlog is known, which may show that the group was gone long before it was first seen.
     * Only the first complete measure can, so a backlog that grows old under watch keeps paging.
     */
    Standing inViewOf(long age, boolean anyExpired, boolean complete) {
        boolean gone = mayBeLongGone && !named && (age >= oldAge || anyExpired);
        mayBeLongGone &= !gone && !complete;
        if (gone) {
            standing = Standing.OFFLINE;
        }
        return standing;
    }
}
