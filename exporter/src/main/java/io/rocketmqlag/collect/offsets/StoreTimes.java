package io.rocketmqlag.collect.offsets;

import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import io.rocketmqlag.observation.TopicShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates the oldest waiting message of each queue, asking the broker only where the answer can have changed. */
final class StoreTimes {
    /** Requests a poll may spend on dating messages that arrived since the poll before. */
    private static final int SPARE_REQUESTS = 200;

    private record Ages(Map<Integer, Long> byQueue, long at) {}

    private final Context context;
    private final Catalog catalog;
    private final long at;
    private final List<GroupTopic> waited = new ArrayList<>();
    private final List<GroupTopic> recent = new ArrayList<>();
    private final List<GroupTopic> pastEnd = new ArrayList<>(0);

    /** Made when the offsets have just been read, which is the time of its samples. */
    StoreTimes(Context context, Catalog catalog) {
        this.context = context;
        this.catalog = catalog;
        this.at = context.now();
    }

    /** Keeps the store times of heads that have not moved. */
    TopicSample sample(GroupTopic pair, List<QueueSample> fresh, @Nullable TopicSample before) {
        TopicShape listed = catalog.shape(pair.topic());
        // A topic that has grown since the catalog was read has more queues than it lists.
        TopicShape shape =
                fresh.size() > Math.max(listed.readQueues(), listed.writeQueues()) ? TopicShape.UNLISTED : listed;
        int readQueues =
                shape.readQueues() == TopicShape.UNKNOWN ? fresh.size() : Math.min(shape.readQueues(), fresh.size());
        int datable =
                shape.writeQueues() == TopicShape.UNKNOWN ? readQueues : Math.min(readQueues, shape.writeQueues());

        QueueSample[] queues = null;
        boolean undated = false;
        boolean old = false;
        boolean disowned = false;
        for (int id = 0; id < fresh.size(); id++) {
            QueueSample queue = fresh.get(id);
            QueueSample earlier = before == null || id >= before.queues().size()
                    ? null
                    : before.queues().get(id);
            if (earlier != null
                    && earlier.storedAt() != null
                    && earlier.head() == queue.head()
                    && earlier.committed() == queue.committed()
                    && earlier.max() <= queue.max()) {
                queues = queues == null ? fresh.toArray(QueueSample[]::new) : queues;
                queues[id] = queue.dated(earlier.storedAt());
            } else if (queue.waiting() > 0 && queue.pastEnd()) {
                disowned = true;
            } else if (queue.waiting() > 0 && id < datable) {
                undated = true;
                old |= earlier == null || queue.head() < earlier.max();
            }
        }
        if (undated) {
            (old ? waited : recent).add(pair);
        }
        if (disowned) {
            pastEnd.add(pair);
        }
        return new TopicSample(at, readQueues, queues == null ? List.copyOf(fresh) : List.of(queues), old, Map.of());
    }

    /** The backlogs that have waited since the read before, and need a new date. */
    List<GroupTopic> waited() {
        return waited;
    }

    /** Dates those, unless they are {@code resting}. What arrived since is young in any case, and gets only spare requests. */
    void resolve(
            Pass pass, Map<String, GroupOffsets> groups, Set<GroupTopic> resting, Predicate<String> watchedClosely) {
        resting.forEach(pair -> pair.change(groups, StoreTimes::settled));
        pass.gather(
                        Stream.concat(
                                        waited.stream().filter(pair -> !resting.contains(pair)),
                                        recent.stream()
                                                .filter(pair -> watchedClosely.test(pair.group()))
                                                .limit(SPARE_REQUESTS))
                                .toList(),
                        (server, pair) -> server.ages(pair.group(), pair.topic())
                                .thenApply(ages -> new Ages(ages, context.now())))
                .forEach((pair, ages) -> {
                    pair.changeQueues(groups, (id, queue) -> {
                        Long age = ages.byQueue().get(id);
                        return age == null || queue.waiting() == 0 || queue.pastEnd()
                                ? queue
                                : queue.dated(ages.at() - age);
                    });
                    pair.change(groups, StoreTimes::settled);
                });
        // To a broker, a group whose offset is past the end has caught up.
        pastEnd.forEach(pair -> pair.changeQueues(groups, (id, queue) -> {
            Long oldest = queue.pastEnd() && queue.waiting() > 0 && queue.storedAt() == null
                    ? pass.attempt(server -> server.oldestStoredAt(pair.topic(), id))
                    : null;
            return oldest == null || oldest <= 0 ? queue : queue.dated(oldest);
        }));
    }

    private static TopicSample settled(TopicSample sample) {
        return new TopicSample(sample.at(), sample.readQueues(), sample.queues(), false, sample.history());
    }
}
