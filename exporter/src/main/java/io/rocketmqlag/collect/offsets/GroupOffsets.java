package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import io.rocketmqlag.rocketmq.CommittedOffsets;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one read of a node has found of one group. It never leaves its reader: its observations do. */
final class GroupOffsets {
    /** Committed offsets by topic and queue id, retry topics included. */
    private final Map<String, CommittedOffsets> committed;

    /** A sum that changes when any of its offsets moves, and that of its retry topics alone. */
    private long offsetSum;

    private long retryOffsetSum;

    /** As it was when the read began. */
    final ReadHints hint;

    /** The topics that are to be read. One that has no sample could not be. Mostly it stays the hint's own set. */
    Set<String> topics;

    final Map<String, TopicSample> samples = new HashMap<>(4);

    /** All that was found besides the samples. */
    final List<Observation> found = new ArrayList<>(0);

    @Nullable
    Connections connections;

    boolean retriesWait;
    boolean noneMissing;

    GroupOffsets(Map<String, CommittedOffsets> committed, ReadHints hint) {
        this.committed = committed;
        this.hint = hint;
        this.topics = hint.topics();
        committed.forEach((topic, offsets) -> {
            long sum = offsets.sum();
            offsetSum += sum;
            retryOffsetSum += Names.isRetryTopic(topic) ? sum : 0;
        });
        expect(committed.keySet());
    }

    /** Adds topics to be read. Retry topics are read apart from these. */
    void expect(Set<String> more) {
        Set<String> added = Set.of();
        for (String topic : more) {
            if (!Names.isRetryTopic(topic) && !topics.contains(topic)) {
                added = with(added, Names.shared(topic));
            }
        }
        topics = added.isEmpty() ? topics : Set.copyOf(Sets.union(topics, added));
    }

    Set<String> committedTopics() {
        return committed.keySet();
    }

    /** Joins the group's offsets to a topic's queues, which are given as a group that has caught up has them. */
    List<QueueSample> join(String topic, List<QueueSample> ends) {
        CommittedOffsets offsets = committed.get(topic);
        QueueSample[] queues = null;
        for (int id = 0; id < ends.size(); id++) {
            QueueSample end = ends.get(id);
            long offset = offsets == null ? QueueSample.NONE : offsets.of(id);
            if (offset != end.committed()) {
                queues = queues == null ? ends.toArray(QueueSample[]::new) : queues;
                queues[id] = new QueueSample(end.min(), end.max(), offset, null, end.newestAt(), QueueSample.NONE);
            }
        }
        return queues == null ? ends : List.of(queues);
    }

    /** What it has left in these queues, dated by its last sample. */
    Leftovers leftIn(String topic, List<QueueRange> queues, @Nullable TopicSample sample) {
        CommittedOffsets offsets = committed.get(topic);
        Leftovers left = hint.pastEnd() ? new Leftovers.Undated() : new Leftovers.None();
        for (int id = 0; id < queues.size(); id++) {
            long offset = offsets == null ? QueueSample.NONE : offsets.of(id);
            if (Math.max(0, offset) < queues.get(id).max()) {
                QueueSample earlier = sample == null || id >= sample.queues().size()
                        ? null
                        : sample.queues().get(id);
                Long storedAt = earlier == null || offset < earlier.committed() ? null : earlier.storedAt();
                left = left.and(
                        storedAt == null
                                ? new Leftovers.Undated()
                                : new Leftovers.Dated(
                                        storedAt,
                                        Math.max(0, offset) < queues.get(id).min()));
            }
        }
        return left;
    }

    /** Whether its topics, their queues and its offsets in them are all as they were. */
    boolean repeats(LastPoll before, Map<String, List<QueueSample>> ends, Catalog catalog) {
        for (String topic : topics) {
            TopicSample sample = before.samples().get(topic);
            if (sample == null
                    ? catalog.mayHold(topic)
                    : !sample.queues().equals(join(topic, ends.getOrDefault(topic, List.of())))) {
                return false;
            }
        }
        return topics.equals(before.topics());
    }

    boolean saidOffline() {
        return connections != null && !connections.online();
    }

    boolean movedSince(LastPoll before) {
        return offsetSum != before.offsets();
    }

    boolean retriedSince(LastPoll before) {
        return retryOffsetSum != before.retryOffsets();
    }

    /** Whether the broker has no offset of the group's and none of its topics. */
    boolean elsewhere(Catalog catalog) {
        return committed.isEmpty() && !Iterables.any(topics, catalog::mayHold);
    }

    LastPoll toKeep(boolean elsewhere) {
        return new LastPoll(
                offsetSum,
                retryOffsetSum,
                retriesWait,
                noneMissing,
                elsewhere,
                connections,
                Map.copyOf(samples),
                topics);
    }

    /** The topics in which a queue has no offset. */
    Set<String> uncommitted(String group, boolean hasRetryTopic) {
        Set<String> lacking = Set.of();
        for (Map.Entry<String, TopicSample> sample : samples.entrySet()) {
            lacking = sample.getValue().lacksAnOffset() ? with(lacking, sample.getKey()) : lacking;
        }
        String retries = Names.RETRY + group;
        return Set.copyOf(hasRetryTopic && !committed.containsKey(retries) ? with(lacking, retries) : lacking);
    }

    /** A node that trails may not have heard of a topic yet, so only a master can say that it has none. */
    List<Observation> observations(Observation.Source source) {
        Set<String> absent = Set.of();
        Set<String> unread = Set.of();
        for (String topic : topics) {
            if (samples.containsKey(topic)) {
                continue;
            }
            if (source.trails()
                    || source.catalog().mayHold(topic)
                    || source.catalog().unsupported(topic) != null) {
                unread = with(unread, topic);
            } else {
                absent = with(absent, topic);
            }
        }
        found.add(new Observation.OffsetsRead(source, Map.copyOf(samples), unread, absent));
        return List.copyOf(found);
    }

    private static Set<String> with(Set<String> some, String another) {
        Set<String> all = some.isEmpty() ? new HashSet<>(2) : some;
        all.add(another);
        return all;
    }
}
