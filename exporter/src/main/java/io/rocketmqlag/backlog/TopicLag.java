package io.rocketmqlag.backlog;

import io.rocketmqlag.observation.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group's backlog on one topic, over all brokers. Times are milliseconds.
 *
 * @param measured false when no broker has been read, so that the numbers mean nothing
 * @param sampledAt when a broker was last read
 * @param unassigned messages in queues that a group which chooses its queues has never read
 * @param unackedAge how long ago the oldest unacknowledged POP message was delivered
 * @param rewoundAt when an operator last moved an offset back
 * @param queues the readable ones that the group is expected to consume
 */
public record TopicLag(
        String topic,
        WatchStatus status,
        boolean measured,
        boolean complete,
        long sampledAt,
        long messages,
        long age,
        boolean late,
        Counters counters,
        long stranded,
        long unassigned,
        long unacked,
        long unackedAge,
        @Nullable Long retentionLeft,
        long rewoundAt,
        List<QueueLag> queues) {

    public record Counters(long produced, long consumed, long expired, long lateMillis) {
        public static final Counters ZERO = new Counters(0, 0, 0, 0);

        Counters plus(Counters more) {
            return new Counters(
                    produced + more.produced,
                    consumed + more.consumed,
                    expired + more.expired,
                    lateMillis + more.lateMillis);
        }

        Counters since(Counters before) {
            return new Counters(
                    Math.max(0, produced - before.produced),
                    Math.max(0, consumed - before.consumed),
                    Math.max(0, expired - before.expired),
                    0);
        }
    }

    /** A topic of which nothing can be said. */
    public static TopicLag unknown(String topic) {
        return new TopicLag(
                topic,
                WatchStatus.WATCHED,
                false,
                false,
                Times.LONG_AGO,
                0,
                0,
                false,
                Counters.ZERO,
                0,
                0,
                0,
                0,
                null,
                Times.LONG_AGO,
                List.of());
    }

    /** Whether the members should be asked where they are. */
    public boolean doubtful() {
        for (QueueLag queue : queues) {
            if (queue.certainty() == QueueLag.Certainty.ASK_OWNER && status == WatchStatus.WATCHED) {
                return true;
            }
        }
        return status == WatchStatus.UNDECIDED;
    }

    /** How many queues have an offset with this fault. */
    public long faults(OffsetFault fault) {
        long count = 0;
        for (QueueLag queue : queues) {
            count += queue.fault() == fault ? 1 : 0;
        }
        return count;
    }
}
