package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.QueueSample;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The retry and dead-letter topics that one group has on one broker. */
record RetryTopics(
        GroupReading reading, Set<String> retries, @Nullable String deadLetters) {
    static RetryTopics of(String group, GroupReading reading, Catalog catalog) {
        Set<String> retries = new HashSet<>(4);
        retries.add(Names.RETRY + group);
        reading.committed.keySet().stream().filter(Names::isRetryTopic).forEach(retries::add);
        for (String topic : catalog.topics() == null ? Set.<String>of() : reading.topics) {
            // POP's two spellings. The first is also the plain retry topic of a group with that longer name.
            if (!catalog.listsGroup(group + "_" + topic)) {
                retries.add(Names.RETRY + group + "_" + topic);
            }
            retries.add(Names.RETRY + group + "+" + topic);
        }
        retries.removeIf(topic -> !catalog.mayHold(topic));
        String deadLetters = Names.DEAD_LETTER + group;
        return new RetryTopics(reading, retries, catalog.mayHold(deadLetters) ? deadLetters : null);
    }

    Stream<String> all() {
        return Stream.concat(retries.stream(), Stream.ofNullable(deadLetters));
    }

    /** Sets the reading's figures, leaving one unset when one of its topics was not read. */
    void fill(Map<String, List<QueueRange>> ranges) {
        if (ranges.keySet().containsAll(retries)) {
            long lag = 0;
            for (String topic : retries) {
                List<QueueRange> queues = ranges.getOrDefault(topic, List.of());
                Map<Integer, Long> committed = reading.committed(topic);
                for (int id = 0; id < queues.size(); id++) {
                    lag += new QueueSample(
                                    queues.get(id).min(),
                                    queues.get(id).max(),
                                    committed.getOrDefault(id, QueueSample.NONE),
                                    null)
                            .waiting();
                }
            }
            reading.retryLag = lag;
        }
        List<QueueRange> dead = deadLetters == null ? List.of() : ranges.get(deadLetters);
        if (dead != null) {
            reading.deadLetters = dead.stream().mapToLong(QueueRange::max).sum();
        }
    }
}
