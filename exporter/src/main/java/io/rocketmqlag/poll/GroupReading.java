package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.TopicSample;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one broker said of one group. It is filled by the broker's reader, then handed over. */
final class GroupReading {
    /** Committed offsets by topic and queue id, retry topics included. */
    final Map<String, Map<Integer, Long>> committed;
    /** The topics that were to be read. One that has no sample could not be. */
    final Set<String> topics = new HashSet<>(4);

    final Map<String, TopicSample> samples = new HashMap<>(4);
    boolean askedConnections;

    @Nullable
    Connections connections;

    @Nullable
    Long retryLag;

    @Nullable
    Long deadLetters;

    GroupReading(Map<String, Map<Integer, Long>> committed) {
        this.committed = committed;
    }
}
