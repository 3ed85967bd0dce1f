package io.rocketmqlag.collect.offsets;

import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.TopicSample;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the next poll of a node needs to know of a group's last one.
 *
 * @param offsets a sum that changes when any of its offsets moves; {@code retryOffsets} is that of its retry topics
 * @param noneMissing the group was told that each of its queues has an offset
 * @param elsewhere the node had none of its offsets, topics or members
 * @param connections absent when its members were not listed
 * @param topics those that were looked for
 */
record LastPoll(
        long offsets,
        long retryOffsets,
        boolean retriesWait,
        boolean noneMissing,
        boolean elsewhere,
        @Nullable Connections connections,
        Map<String, TopicSample> samples,
        Set<String> topics) {}
