package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.TopicSample;
import io.rocketmqlag.cluster.TopicShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dates the oldest waiting message of each queue, asking the broker only where the answer can have changed. */
final class StoreTimes {
    private record Answer(Map<Integer, Long> ages, long at) {}

    private final Context context;
    private final Catalog catalog;
    private final long at;
    private final List<GroupTopic> waited = new ArrayList<>();
    private final List<GroupTopic> recent = new ArrayList<>();

    /** Made when the offsets have just been read, which is the time of its samples. */
    StoreTimes(Context context, Catalog catalog) {
        this.context = context;
        this.catalog = catalog;
        this.at = context.now();
    }

    /** Joins a group's offsets to a topic's ranges, keeping the store times of heads that have not moved. */
    TopicSample sample(
            GroupTopic pair, List<QueueRange> ranges, Map<Integer, Long> committed, @Nullable TopicSample before) {
        TopicShape shape = catalog.shape(pair.topic());
        int readQueues =
                shape.readQueues() == TopicShape.UNKNOWN ? ranges.size() : Math.min(shape.readQueues(), ranges.size());
        int datable =
                shape.writeQueues() == TopicShape.UNKNOWN ? readQueues : Math.min(readQueues, shape.writeQueues());
        List<QueueSample> queues = new ArrayList<>(ranges.size());
        boolean undated = false;
        boolean old = false;
        for (int id = 0; id < ranges.size(); id++) {
            QueueRange range = ranges.get(id);
            QueueSample queue =
                    new QueueSample(range.min(), range.max(), committed.getOrDefault(id, QueueSample.NONE), null);
            QueueSample earlier = before == null || id >= before.queues().size()
                    ? null
                    : before.queues().get(id);
            if (earlier != null
                    && earlier.storedAt() != null
                    && earlier.head() == queue.head()
                    && earlier.max() <= queue.max()) {
                queue = queue.dated(earlier.storedAt());
            } else if (queue.waiting() > 0 && id < datable) {
                undated = true;
                old |= earlier == null || queue.head() < earlier.max();
            }
            queues.add(queue);
        }
        if (undated) {
            (old ? waited : recent).add(pair);
        }
        return new TopicSample(at, readQueues, queues, old);
    }

    /**
     * Dates all that has waited since the read before. What arrived since is young in any case, and only
     * {@code spare} requests go to it.
     */
    void resolve(Pass pass, Map<String, GroupReading> groups, int spare) {
        waited.addAll(recent.subList(0, Math.min(spare, recent.size())));
        pass.gather(
                        waited,
                        (server, pair) -> server.ages(pair.group(), pair.topic())
                                .thenApply(ages -> new Answer(ages, context.now())))
                .forEach((pair, answer) -> Objects.requireNonNull(groups.get(pair.group()))
                        .samples
                        .computeIfPresent(pair.topic(), (topic, sample) -> dated(sample, answer)));
    }

    private static TopicSample dated(TopicSample sample, Answer answer) {
        List<QueueSample> queues = new ArrayList<>(sample.queues());
        answer.ages().forEach((id, age) -> {
            if (id < queues.size() && queues.get(id).waiting() > 0) {
                queues.set(id, queues.get(id).dated(answer.at() - age));
            }
        });
        return new TopicSample(sample.at(), sample.readQueues(), queues, false);
    }
}
