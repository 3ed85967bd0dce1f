package io.rocketmqlag.backlog;

import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import java.util.Map;

/**
 * What is known of a group's clients on one topic, which decides how far its committed offsets can be believed.
 *
 * @param allowance how long a finished message may go uncommitted
 * @param allDescribed no member is missing from {@code positions} for want of an answer
 * @param positions the owner's own position in each queue; for a broadcast group, the slowest member's
 * @param unacked POP messages in the clients' hands, by broker
 */
public record Witness(
        Mode mode,
        Abandonment.Interest interest,
        boolean fromFirstOffset,
        long allowance,
        boolean allDescribed,
        Map<QueueKey, Position> positions,
        Map<String, Unacked> unacked) {

    /**
     * Where a client is in one queue.
     *
     * @param next the client's first unfinished offset, or -1
     * @param at when the client was asked
     * @param trailsBy how long {@code next} may trail messages that were already skipped or handed out
     */
    public record Position(String client, long next, long at, long trailsBy) {}

    public record Unacked(long messages, long at) {}

    boolean online() {
        return interest != Abandonment.Interest.NOBODY;
    }
}
