package io.rocketmqlag.backlog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group's backlog on one topic, over all brokers. Times are milliseconds.
 *
 * @param measured false when no broker has been read, so that the numbers mean nothing
 * @param queues the readable ones
 */
public record TopicLag(
        String topic,
        Standing standing,
        boolean measured,
        boolean complete,
        long messages,
        long age,
        boolean late,
        Counters counters,
        double consumeRate,
        long stranded,
        long unacked,
        @Nullable Long retentionLeft,
        List<QueueLag> queues) {

    public record Counters(long produced, long consumed, long expired, long lateMillis) {}

    public boolean doubtful() {
        return standing == Standing.UNDECIDED
                || (standing == Standing.WATCHED && queues.stream().anyMatch(QueueLag::doubtful));
    }

    public double arrivalRate() {
        return queues.stream().mapToDouble(QueueLag::arrivalRate).sum();
    }
}
