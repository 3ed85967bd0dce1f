package io.rocketmqlag.observation;

import java.util.List;
import java.util.Map;

/**
 * A group's queues of one topic on one broker, by queue id. Those from {@code readQueues} on are not readable.
 *
 * @param agesMissing the broker was asked for store times and did not answer
 * @param history where a queue ended at earlier times, oldest first, for the queues of which that was asked
 */
public record TopicSample(
        long at, int readQueues, List<QueueSample> queues, boolean agesMissing, Map<Integer, List<Mark>> history) {

    /** Every message before {@code end} had been stored by this time. */
    public record Mark(long end, long at) {}

    public static TopicSample of(long at, List<QueueSample> queues) {
        return new TopicSample(at, queues.size(), queues, false, Map.of());
    }

    public TopicSample with(List<QueueSample> changed) {
        return new TopicSample(at, readQueues, changed, agesMissing, history);
    }

    public boolean everCommitted() {
        return queues.stream().anyMatch(queue -> queue.committed() != QueueSample.NONE);
    }

    public boolean lacksAnOffset() {
        for (int id = 0; id < readQueues; id++) {
            if (queues.get(id).committed() == QueueSample.NONE) {
                return true;
            }
        }
        return false;
    }
}
