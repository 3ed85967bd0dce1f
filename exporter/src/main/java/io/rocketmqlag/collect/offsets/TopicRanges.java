package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Lists;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads where one node's queues start and end, in few requests. The ends of many topics come in one. A start takes a
 * request for its topic, but only matters to messages that are left from the poll before. Brokers delete the oldest
 * messages first, so while the topic with the oldest such message keeps its start, the others keep theirs.
 */
final class TopicRanges {
    /** Every group of the topic has committed all that these queues hold. */
    static final long NOTHING_WAITS = Long.MAX_VALUE;

    /** The topic's start must be read. */
    static final long UNDATED = Long.MIN_VALUE;

    private static final int TOPICS_A_REQUEST = 100;

    /** A broker moves its queues' starts one after the other, so some may move after they were read. */
    private static final int POLLS_AFTER_EXPIRY = 3;

    interface Backlogs {
        /** No message in these queues that a group has yet to commit was stored before this time. */
        long since(String topic, List<QueueRange> queues);
    }

    private Map<String, List<QueueRange>> last = Map.of();
    private int pollsOfExpiry;

    /**
     * A topic that could not be read is left out, and one that has not moved has the same list again. {@code counted} are
     * retry and dead-letter topics, whose start is not needed even once while nothing waits in them.
     */
    Map<String, List<QueueRange>> read(
            Pass pass, Catalog catalog, Set<String> consumed, Set<String> counted, Backlogs backlogs) {
        List<String> together = new ArrayList<>(counted);
        List<String> singly = new ArrayList<>();
        Map<String, Long> waiting = new HashMap<>();
        for (String topic : consumed) {
            List<QueueRange> before = last.get(topic);
            long since = before == null ? UNDATED : backlogs.since(topic, before);
            if (since == NOTHING_WAITS) {
                together.add(topic);
            } else if (since == UNDATED) {
                singly.add(topic);
            } else {
                waiting.put(topic, since);
            }
        }
        waiting.entrySet().stream().min(Map.Entry.comparingByValue()).ifPresent(oldest -> singly.add(oldest.getKey()));
        singly.forEach(waiting::remove);

        Map<String, List<QueueRange>> ranges = readWhole(pass, catalog, singly);
        boolean expired = singly.stream().anyMatch(topic -> !sameStarts(last.get(topic), ranges.get(topic)));
        pollsOfExpiry = expired ? POLLS_AFTER_EXPIRY : Math.max(0, pollsOfExpiry - 1);
        singly.clear();
        (pollsOfExpiry > 0 ? singly : together).addAll(waiting.keySet());

        Map<String, long[]> ends = readEnds(pass, catalog, together);
        for (String topic : together) {
            long[] now = ends.get(topic);
            boolean fromZero = counted.contains(topic);
            List<QueueRange> queues = now == null
                            || now.length < catalog.shape(topic).writeQueues()
                    ? null
                    : moved(fromZero ? Collections.nCopies(now.length, new QueueRange(0, 0, 0)) : last.get(topic), now);
            if (queues == null || (fromZero && backlogs.since(topic, queues) != NOTHING_WAITS)) {
                singly.add(topic);
            } else {
                ranges.put(topic, queues);
            }
        }
        ranges.putAll(readWhole(pass, catalog, singly));
        last = ranges;
        return ranges;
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
