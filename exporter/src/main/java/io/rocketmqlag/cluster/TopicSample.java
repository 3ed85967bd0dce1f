package io.rocketmqlag.cluster;

import java.util.List;

/**
 * A group's queues of one topic on one broker, by queue id. Those from {@code readQueues} on are not readable.
 *
 * @param agesMissing the broker was asked for store times and did not answer
 */
public record TopicSample(long at, int readQueues, List<QueueSample> queues, boolean agesMissing) {
    public boolean everCommitted() {
        return queues.stream().anyMatch(queue -> queue.committed() != QueueSample.NONE);
    }
}
