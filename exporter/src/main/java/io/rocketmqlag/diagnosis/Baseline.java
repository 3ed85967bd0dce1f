package io.rocketmqlag.diagnosis;

import io.rocketmqlag.cluster.Times;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A group's consume time when healthy: the median of its last hour of calm minutes. */
public final class Baseline {
    private static final long SPACING_MILLIS = 60_000;
    private static final int FEWEST = 3;
    private static final int MOST = 60;
    /** A backlog older than this is already building, although it may not be late yet. */
    private static final long CALM_AGE_MILLIS = 15_000;

    private final Deque<Double> minutes = new ArrayDeque<>(0);
    private long sampledAt = Times.LONG_AGO;

    public void observe(Evidence evidence, long now) {
        Double consumeSeconds = evidence.consumeSeconds();
        if (consumeSeconds == null || !evidence.roster().online() || now - sampledAt < SPACING_MILLIS) {
            return;
        }
        if (!evidence.late()
                && evidence.topics().stream().allMatch(topic -> topic.complete() && topic.age() < CALM_AGE_MILLIS)) {
            sampledAt = now;
            minutes.addLast(consumeSeconds);
            if (minutes.size() > MOST) {
                minutes.removeFirst();
            }
        }
    }

    public @Nullable Double seconds() {
        return minutes.size() < FEWEST
                ? null
                : minutes.stream().sorted().toList().get(minutes.size() / 2);
    }
}
