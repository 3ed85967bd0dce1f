package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Lists;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads where one node's queues start and end, in few requests. The ends of many topics come in one. A start takes a
 * request for its topic, but expiry can only matter to a group that has messages left from the poll before.
 */
final class TopicRanges {
    private static final int TOPICS_A_REQUEST = 100;

    /** Says whether every group of a topic has committed all that these queues hold. */
    interface Consumption {
        boolean passed(String topic, List<QueueRange> queues);
    }

    private Map<String, List<QueueRange>> last = Map.of();

    /**
     * A topic that could not be read is left out, and one that has not moved has the same list again. {@code counted} are
     * retry and dead-letter topics, whose start is not needed even once while nothing waits in them.
     */
    Map<String, List<QueueRange>> read(
            Pass pass, Catalog catalog, Set<String> consumed, Set<String> counted, Consumption consumption) {
        List<String> together = new ArrayList<>();
        List<String> singly = new ArrayList<>();
        for (String topic : consumed) {
            List<QueueRange> before = last.get(topic);
            (before != null && consumption.passed(topic, before) ? together : singly).add(topic);
        }
        together.addAll(counted);

        Map<String, long[]> ends = readEnds(pass, catalog, together);
        Map<String, List<QueueRange>> ranges = HashMap.newHashMap(together.size() + singly.size());
        for (String topic : together) {
            long[] now = ends.get(topic);
            boolean fromZero = counted.contains(topic);
            List<QueueRange> queues = now == null
                            || now.length < catalog.shape(topic).writeQueues()
                    ? null
                    : moved(fromZero ? Collections.nCopies(now.length, new QueueRange(0, 0, 0)) : last.get(topic), now);
            if (queues == null || (fromZero && !consumption.passed(topic, queues))) {
                singly.add(topic);
            } else {
                ranges.put(topic, queues);
            }
        }
        // A broker too slow to finish must not starve the same topics at every poll.
        Collections.shuffle(singly);
        ranges.putAll(pass.gather(
                singly,
                (server, topic) -> server.ranges(topic, catalog.shape(topic).readQueues())));
        last = ranges;
        return ranges;
    }

    /** A broker logs a warning for each topic that it lacks, so only those in its table are asked for. */
    private static Map<String, long[]> readEnds(Pass pass, Catalog catalog, List<String> topics) {
        Map<String, long[]> ends = HashMap.newHashMap(topics.size());
        if (catalog.topics() != null) {
            pass.gather(Lists.partition(topics, TOPICS_A_REQUEST), Server::ends)
                    .values()
                    .forEach(ends::putAll);
        }
        return ends;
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
