package io.rocketmqlag.backlog;

import io.rocketmqlag.cluster.QueueKey;
import org.jspecify.annotations.Nullable;

/**
 * One queue's backlog. Times are milliseconds.
 *
 * @param age of the oldest waiting message. It passes the group's limit only once commit delay is ruled out.
 * @param doubtful nearly or apparently late, so that the owner should be asked
 * @param stillFor how long the position has not moved while messages waited
 */
public record QueueLag(
        QueueKey queue,
        long position,
        long messages,
        long age,
        boolean doubtful,
        long stillFor,
        double arrivalRate,
        @Nullable String owner) {}
