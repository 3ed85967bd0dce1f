package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.rocketmq.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One read of one broker.
 *
 * @param full every group was read, not only the latency-sensitive ones
 * @param overLimit groups were left out because of {@code limits.groups}
 * @param outage why the read was cut short, or why the master was not the node read
 * @param fault why some single request failed
 */
record BrokerReading(
        Node node,
        boolean full,
        Catalog catalog,
        Selection selection,
        Map<String, GroupReading> groups,
        boolean overLimit,
        @Nullable Failure outage,
        @Nullable Failure fault) {}
