package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.TopicSample;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
        expect(committed.keySet());
    }

    /** Adds topics to be read. Retry topics are read apart from these. */
    void expect(Set<String> more) {
        for (String topic : more) {
            if (!Names.isRetryTopic(topic)) {
                topics.add(topic);
            }
        }
    }

    /** Offsets of this topic by queue id; none if the group never committed there. */
    Map<Integer, Long> committed(String topic) {
        return committed.getOrDefault(topic, Map.of());
    }

    boolean movedSince(GroupReading before, Predicate<String> topics) {
        return committed.entrySet().stream()
                .anyMatch(topic ->
                        topics.test(topic.getKey()) && !topic.getValue().equals(before.committed.get(topic.getKey())));
    }

    /** The topics in which a queue has no offset. A member's first heartbeat creates the retry topic. */
    Set<String> uncommitted(String group) {
        Set<String> lacking = new HashSet<>(0);
        samples.forEach((topic, sample) -> {
            if (sample.queues().subList(0, sample.readQueues()).stream()
                    .anyMatch(queue -> queue.committed() == QueueSample.NONE)) {
                lacking.add(topic);
            }
        });
        if (!committed.containsKey(Names.RETRY + group)) {
            lacking.add(Names.RETRY + group);
        }
        return lacking;
    }
}
