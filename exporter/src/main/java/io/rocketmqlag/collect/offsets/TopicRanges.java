package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads where one node's queues start and end, in few requests. The ends of many topics come in one. A start takes a
 * request for its topic, but only matters to messages that are left from the poll before. Brokers delete the oldest
 * messages first, so while the topic with the oldest such message keeps its start, the others keep theirs.
 */
final class TopicRanges {
    private static final int TOPICS_A_REQUEST = 100;

    /** A broker moves its queues' starts one after the other, so some may move after they were read. */
    private static final int POLLS_AFTER_EXPIRY = 3;

    interface Backlogs {
        Leftovers in(String topic, List<QueueRange> queues);
    }

    private Map<String, List<QueueRange>> last = Map.of();
    private int pollsOfExpiry;

    /**
     * A topic that could not be read is left out, and one that has not moved has the same list again. {@code counted} are
     * retry and dead-letter topics, whose start is not needed even once while nothing waits in them.
     */
    Map<String, List<QueueRange>> read(
            Pass pass, Catalog catalog, Set<String> consumed, Set<String> counted, Backlogs backlogs) {
        Map<String, Leftovers> together = HashMap.newHashMap(consumed.size());
        for (String topic : consumed) {
            List<QueueRange> before = last.get(topic);
            together.put(topic, before == null ? new Leftovers.Undated() : backlogs.in(topic, before));
        }
        List<String> singly = takeOut(together, Leftovers.Undated.class);
        oldest(together).ifPresent(topic -> {
            together.remove(topic);
            singly.add(topic);
        });
        Map<String, List<QueueRange>> ranges = readWhole(pass, catalog, singly);
        boolean expired = singly.stream().anyMatch(topic -> !sameStarts(last.get(topic), ranges.get(topic)));
        pollsOfExpiry = expired ? POLLS_AFTER_EXPIRY : Math.max(0, pollsOfExpiry - 1);

        List<String> rest = pollsOfExpiry > 0 ? takeOut(together, Leftovers.Dated.class) : new ArrayList<>();
        List<String> asked = List.copyOf(Sets.union(together.keySet(), counted));
        Map<String, long[]> ends = readEnds(pass, catalog, asked);
        for (String topic : asked) {
            long[] now = ends.get(topic);
            List<QueueRange> queues = null;
            if (now != null && now.length >= catalog.shape(topic).writeQueues()) {
                queues = together.containsKey(topic)
                        ? carriedOn(last.get(topic), now, together.get(topic))
                        : spent(topic, now, backlogs);
            }
            if (queues == null) {
                rest.add(topic);
            } else {
                ranges.put(topic, queues);
            }
        }
        ranges.putAll(readWhole(pass, catalog, rest));
        last = ranges;
        return ranges;
    }

    private static List<String> takeOut(Map<String, Leftovers> topics, Class<? extends Leftovers> kind) {
        List<String> taken =
                new ArrayList<>(Maps.filterValues(topics, kind::isInstance).keySet());
        taken.forEach(topics::remove);
        return taken;
    }

    private static Optional<String> oldest(Map<String, Leftovers> topics) {
        return topics.entrySet().stream()
                .filter(topic -> topic.getValue() instanceof Leftovers.Dated)
                .min(Comparator.comparingLong(topic -> ((Leftovers.Dated) topic.getValue()).since()))
                .map(Map.Entry::getKey);
    }

    /** For a retry or dead-letter topic. Absent if something waits in its queues. */
    private static @Nullable List<QueueRange> spent(String topic, long[] ends, Backlogs backlogs) {
        List<QueueRange> queues = moved(Collections.nCopies(ends.length, new QueueRange(0, 0, 0)), ends);
        return queues != null && backlogs.in(topic, queues) instanceof Leftovers.None ? queues : null;
    }

    /** Absent if a lag rests on the old starts while an end has moved, since the topic may have been made again. */
    private static @Nullable List<QueueRange> carriedOn(
            @Nullable List<QueueRange> before, long[] ends, Leftovers left) {
        List<QueueRange> queues = moved(before, ends);
        return left instanceof Leftovers.Dated dated && dated.fromStart() && !Objects.equals(queues, before)
                ? null
                : queues;
    }

    private static Map<String, List<QueueRange>> readWhole(Pass pass, Catalog catalog, Collection<String> topics) {
        // A broker too slow to finish must not starve the same topics at every poll.
        List<String> order = new ArrayList<>(topics);
        Collections.shuffle(order);
        return pass.gather(
                order,
                (server, topic) -> server.ranges(topic, catalog.shape(topic).readQueues()));
    }

    /** A broker logs a warning for each topic that it lacks, so this needs its table of topics. */
    private static Map<String, long[]> readEnds(Pass pass, Catalog catalog, List<String> topics) {
        Map<String, long[]> ends = HashMap.newHashMap(topics.size());
        if (catalog.topics() != null) {
            pass.gather(Lists.partition(topics, TOPICS_A_REQUEST), Server::ends)
                    .values()
                    .forEach(ends::putAll);
        }
        return ends;
    }

    /** A topic that could be read before and cannot now vouches for nothing. */
    private static boolean sameStarts(@Nullable List<QueueRange> before, @Nullable List<QueueRange> now) {
        return before == null
                || (now != null
                        && now.size() == before.size()
                        && IntStream.range(0, now.size())
                                .allMatch(id -> now.get(id).min()
                                                == before.get(id).min()
                                        && now.get(id).max() >= before.get(id).max()));
    }

    /** Absent unless the queues are the same ones, and have at most grown. */
    private static @Nullable List<QueueRange> moved(@Nullable List<QueueRange> before, long[] ends) {
        if (before == null || before.size() != ends.length) {
            return null;
        }
        QueueRange[] queues = null;
        for (int id = 0; id < ends.length; id++) {
            QueueRange queue = before.get(id);
            if (ends[id] < queue.max()) {
                return null;
            } else if (ends[id] > queue.max()) {
                queues = queues == null ? before.toArray(QueueRange[]::new) : queues;
                queues[id] = new QueueRange(queue.min(), ends[id], 0);
            }
        }
        return queues == null ? before : List.of(queues);
    }

    void distrust() {
        last = Map.of();
    }
}
