package io.rocketmqlag.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client says about itself.
 *
 * @param subscriptions filter expression by topic
 * @param unacked POP messages that await acknowledgement
 * @param threads size of the consume pool; 0 when the client has none or does not say
 * @param evenAllocation whether queues are dealt out in the default way
 * @param spareCallbackThread it can take a broker's reply while it answers a question
 */
public record ClientInfo(
        Map<String, String> subscriptions,
        Map<QueueKey, Held> queues,
        Map<QueueKey, Integer> unacked,
        boolean pulls,
        boolean orderly,
        int threads,
        int batchSize,
        boolean evenAllocation,
        boolean spareCallbackThread,
        Rates rates) {

    /**
     * A queue that the client owns.
     *
     * @param next the first unfinished offset, or -1 when the client has none yet
     * @param buffered messages pulled and not finished
     * @param finished grows by one for each finished message, also past one that hangs
     * @param throttled whether a full buffer has paused pulling
     */
    public record Held(long next, int buffered, long finished, boolean throttled) {}

    /** Means over the last minute. Seconds are for one message, and absent until a call has finished. */
    public record Rates(@Nullable Double consumeSeconds, double succeeded, double failed) {}

    /** Queues of the topics that it subscribes to, leaving out the group's retry topic. */
    public int ownQueues() {
        return (int) queues.keySet().stream()
                .filter(queue -> !Names.isRetryTopic(queue.topic()))
                .count();
    }

    /** Messages received and not finished. */
    public long inHand() {
        return queues.values().stream().mapToLong(Held::buffered).sum()
                + unacked.values().stream().mapToLong(Integer::longValue).sum();
    }

    /** Queues in which more waits than one listener call takes. */
    public long backedUpQueues() {
        return queues.values().stream()
                .filter(queue -> queue.buffered() > batchSize)
                .count();
    }

    /** Whether messages wait for a thread. An orderly consumer has one thread for each queue. */
    public boolean saturated() {
        return threads > 0 && (orderly ? backedUpQueues() > 0 : inHand() > (long) threads * batchSize);
    }
}
