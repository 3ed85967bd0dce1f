package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Sets;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueSample;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The retry and dead-letter topics that one group has on one broker. */
record RetryTopics(
        GroupOffsets offsets, Set<String> retries, @Nullable String deadLetters) {

    static RetryTopics of(String group, GroupOffsets offsets, Catalog catalog) {
        Set<String> retries = new HashSet<>(4);
        retries.add(Names.RETRY + group);
        retries.addAll(Sets.filter(offsets.committedTopics(), Names::isRetryTopic));
        for (String topic : catalog.topics() == null ? Set.<String>of() : offsets.topics) {
            // POP's two spellings. The first is also the plain retry topic of a group with that longer name.
            if (!catalog.listsGroup(group + "_" + topic)) {
                retries.add(Names.RETRY + group + "_" + topic);
            }
            retries.add(Names.RETRY + group + "+" + topic);
        }
        retries.removeIf(topic -> !catalog.mayHold(topic));
        String deadLetters = Names.DEAD_LETTER + group;
        return new RetryTopics(offsets, retries, catalog.mayHold(deadLetters) ? deadLetters : null);
    }

    Stream<String> all() {
        return Stream.concat(retries.stream(), Stream.ofNullable(deadLetters));
    }

    /** Leaves a figure out when one of its topics was not read. */
    void observe(String broker, Map<String, List<QueueSample>> ranges) {
        boolean read = ranges.keySet().containsAll(retries);
        long lag = 0;
        long end = 0;
        for (String topic : retries) {
            for (QueueSample queue : offsets.join(topic, ranges.getOrDefault(topic, List.of()))) {
                lag += queue.waiting();
                end += queue.max();
            }
        }
        List<QueueSample> dead = deadLetters == null ? List.of() : ranges.get(deadLetters);
        offsets.retriesWait = lag > 0;
        offsets.found.add(new Observation.RetriesRead(
                broker,
                read ? lag : null,
                read ? end : null,
                dead == null ? null : dead.stream().mapToLong(QueueSample::max).sum()));
    }
}
