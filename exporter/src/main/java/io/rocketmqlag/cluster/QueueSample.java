package io.rocketmqlag.cluster;

import org.jspecify.annotations.Nullable;

/**
 * One queue of one group, as its broker has it.
 *
 * @param committed the group's offset, or {@link #NONE}
 * @param storedAt when the message at {@link #head()} was stored, if the broker was asked
 */
public record QueueSample(
        long min, long max, long committed, @Nullable Long storedAt) {
    public static final long NONE = -1;

    /** The first surviving offset that the group has not committed. */
    public long head() {
        return Math.min(max, Math.max(min, committed));
    }

    public QueueSample dated(long time) {
        return new QueueSample(min, max, committed, time);
    }

    public long waiting() {
        return max - head();
    }
}
