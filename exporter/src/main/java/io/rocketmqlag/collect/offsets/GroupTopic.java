package io.rocketmqlag.collect.offsets;

import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

record GroupTopic(String group, String topic) {

    @Nullable
    TopicSample sampleIn(Map<String, GroupOffsets> groups) {
        GroupOffsets offsets = groups.get(group);
        return offsets == null ? null : offsets.samples.get(topic);
    }

    ReadHints hintIn(Map<String, GroupOffsets> groups) {
        return Objects.requireNonNull(groups.get(group)).hint;
    }

    /** Replaces this pair's sample. */
    void change(Map<String, GroupOffsets> groups, UnaryOperator<TopicSample> change) {
        Objects.requireNonNull(groups.get(group))
                .samples
                .computeIfPresent(topic, (name, sample) -> change.apply(sample));
    }

    /** Replaces each of its queues, given with its id. */
    void changeQueues(Map<String, GroupOffsets> groups, BiFunction<Integer, QueueSample, QueueSample> change) {
        change(groups, sample -> {
            QueueSample[] queues = new QueueSample[sample.queues().size()];
            Arrays.setAll(queues, id -> change.apply(id, sample.queues().get(id)));
            return sample.with(List.of(queues));
        });
    }
}
