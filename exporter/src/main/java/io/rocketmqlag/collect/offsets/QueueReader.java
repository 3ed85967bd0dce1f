package io.rocketmqlag.collect.offsets;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.collect.schedule.Rotation;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the ends of one node's queues, and joins them to the groups' offsets as samples. */
final class QueueReader {
    /** Store times are asked afresh after this many polls, in case a topic was recreated between two of them. */
    private static final int REDATE_EVERY = 30;

    /** A topic's own retention is in whole hours, so the start under a younger backlog is rarely worth asking for. */
    private static final long YOUNG_MILLIS = 30 * 60_000;

    private final Context context;
    private final Inventory inventory;
    private final TopicRanges topicRanges = new TopicRanges();
    private DatingTurns dating = new DatingTurns();

    /** By group and topic. */
    private Map<String, Map<String, TopicSample>> newest = new HashMap<>();

    /** Pairs that the broker would not give progress for. Before 5.3.2, it logs a warning each time that it is asked. */
    private final Set<GroupTopic> withheld = new HashSet<>();

    /** The last poll's ranges, each with its samples. A quiet topic's are the same objects again. */
    private IdentityHashMap<List<QueueRange>, List<QueueSample>> sampled = new IdentityHashMap<>();

    QueueReader(Context context, Inventory inventory) {
        this.context = context;
        this.inventory = inventory;
    }

    /** Reads the queues of every group's topics, and fills in the retry figures of the groups that are due. */
    Map<String, List<QueueSample>> readEnds(
            Pass pass, Map<String, GroupOffsets> groups, List<String> retriesDue, String broker, Rotation turns) {
        Catalog catalog = inventory.catalog();
        ListMultimap<String, String> readers = ArrayListMultimap.create(groups.size(), 2);
        groups.forEach((group, offsets) -> offsets.topics.forEach(topic -> readers.put(topic, group)));
        Set<String> consumed = new HashSet<>(readers.keySet());
        consumed.removeIf(topic -> !catalog.mayHold(topic) || catalog.unsupported(topic) != null);
        List<RetryTopics> retries = new ArrayList<>();
        Set<String> counted = new HashSet<>();
        for (String group : retriesDue) {
            RetryTopics topics = RetryTopics.of(group, Objects.requireNonNull(groups.get(group)), catalog);
            retries.add(topics);
            topics.retries().forEach(topic -> readers.put(topic, group));
            topics.all().filter(topic -> !consumed.contains(topic)).forEach(counted::add);
        }
        long now = context.now();
        TopicRanges.Backlogs backlogs = (topic, queues) -> {
            Leftovers all = new Leftovers.None();
            for (String group : readers.get(topic)) {
                Leftovers left = Objects.requireNonNull(groups.get(group))
                        .leftIn(
                                topic,
                                queues,
                                dating.dated(group, topic, newest(group).get(topic)));
                // At a group's turn its starts are read in any case, since tiered storage can give a topic its own
                // retention.
                boolean turn = left instanceof Leftovers.Dated dated
                        && (now - dated.since() < YOUNG_MILLIS ? turns.offline(group) : turns.calm(group));
                all = all.and(turn ? new Leftovers.Undated() : left);
            }
            return all;
        };
        Map<String, List<QueueSample>> ranges = caughtUp(topicRanges.read(pass, catalog, consumed, counted, backlogs));
        retries.forEach(topics -> topics.observe(broker, ranges));

        return ranges;
    }

    /** Fills in these groups' samples. Among many groups, what came since the last poll is dated only if it may soon be late. */
    void sample(
            Pass pass,
            Map<String, GroupOffsets> groups,
            Map<String, List<QueueSample>> ranges,
            String broker,
            Rotation turns) {
        long poll = turns.round();
        StoreTimes times = new StoreTimes(context, inventory.catalog());
        groups.forEach((group, offsets) -> {
            boolean redate = turns.comes(group, REDATE_EVERY);
            for (String topic : offsets.topics) {
                List<QueueSample> queues = ranges.getOrDefault(topic, List.of());
                if (!queues.isEmpty()) {
                    offsets.samples.put(
                            topic,
                            times.sample(
                                    new GroupTopic(group, topic),
                                    offsets.join(topic, queues),
                                    redate ? null : newest(group).get(topic)));
                }
            }
        });
        times.resolve(
                pass,
                groups,
                dating.choose(times.waited(), groups, new Rotation(poll + broker.hashCode(), turns.groups())),
                group -> turns.everyPoll() || maySoonBeLate(Objects.requireNonNull(groups.get(group)).hint));
        dating.remember(times.waited(), groups, this::watchedSince);

        if (poll % REDATE_EVERY == 0) {
            withheld.clear();
        }
    }

    /** A sample dates the messages of the poll before it, and a backlog is first due a poll after that sample. */
    private long watchedSince(GroupTopic pair) {
        TopicSample before = newest(pair.group()).get(pair.topic());
        return before == null ? context.now() : before.at() - context.pollMillis();
    }

    private boolean maySoonBeLate(ReadHints hint) {
        return !hint.online() || hint.urgent() || hint.maxDelay().toMillis() < 3 * context.pollMillis();
    }

    /** The next reads carry store times on from these. */
    void keep(Map<String, LastPoll> poll) {
        newest = HashMap.newHashMap(newest.size());
        poll.forEach((group, last) -> {
            if (!last.samples().isEmpty()) {
                newest.put(group, last.samples());
            }
        });
    }

    /** Each queue as a group that has caught up has it, so that all such groups share one sample. */
    private Map<String, List<QueueSample>> caughtUp(Map<String, List<QueueRange>> ranges) {
        inventory.lacks(Maps.filterValues(ranges, List::isEmpty).keySet());
        var before = sampled;
        sampled = new IdentityHashMap<>(ranges.size());
        for (List<QueueRange> queues : ranges.values()) {
            List<QueueSample> same = before.get(queues);
            sampled.put(queues, same == null ? caughtUp(queues) : same);
        }
        return Maps.transformValues(ranges, queues -> Objects.requireNonNull(sampled.get(queues)));
    }

    private static List<QueueSample> caughtUp(List<QueueRange> ranges) {
        List<QueueSample> queues = new ArrayList<>(ranges.size());
        for (QueueRange range : ranges) {
            queues.add(
                    new QueueSample(range.min(), range.max(), range.max(), null, range.newestAt(), QueueSample.NONE));
        }
        return List.copyOf(queues);
    }

    /** One request for each latency-sensitive group and topic gives both its offsets and the queues' ends. */
    Map<String, GroupOffsets> readSensitive(Pass pass, Map<String, LastPoll> lastPoll) {
        List<GroupTopic> pairs = inventory.selection().sensitive().stream()
                .flatMap(group -> newest(group).keySet().stream().map(topic -> new GroupTopic(group, topic)))
                .filter(pair -> !withheld.contains(pair) && !dropped(pair, lastPoll.get(pair.group())))
                .toList();
        Map<String, GroupOffsets> groups = new HashMap<>();
        StoreTimes times = new StoreTimes(context, inventory.catalog());
        pass.gather(pairs, (broker, pair) -> broker.progress(pair.group(), pair.topic()))
                .forEach((pair, progress) -> {
                    TopicSample before =
                            Objects.requireNonNull(newest(pair.group()).get(pair.topic()));
                    if (progress.isEmpty()) {
                        withheld.add(pair);
                    } else if (progress.size() == before.readQueues()
                            && IntStream.range(0, progress.size())
                                    .allMatch(id -> progress.get(id).max()
                                            >= before.queues().get(id).max())) {
                        groups.computeIfAbsent(pair.group(), group -> new GroupOffsets(Map.of(), ReadHints.NEW))
                                .samples
                                .put(pair.topic(), times.sample(pair, advanced(before, progress), before));
                    }
                });
        times.resolve(pass, groups, Set.of(), _ -> false);
        groups.forEach((group, offsets) -> {
            Map<String, TopicSample> samples = new HashMap<>(newest(group));
            samples.putAll(offsets.samples);
            newest.put(group, samples);
        });
        return groups;
    }

    /** The group's members name other topics only. */
    private static boolean dropped(GroupTopic pair, @Nullable LastPoll poll) {
        Connections said = poll == null ? null : poll.connections();
        return said != null
                && !said.subscriptions().isEmpty()
                && !said.subscriptions().containsKey(pair.topic());
    }

    /**
     * Progress covers only readable queues, has no minimum, and gives 0 for a missing offset. It reads the end before the
     * offset, so an offset that has newly passed the end has only caught up. The rest is as before.
     */
    private static List<QueueSample> advanced(TopicSample before, List<Server.Progress> progress) {
        List<QueueSample> queues = new ArrayList<>(before.queues());
        for (int id = 0; id < progress.size(); id++) {
            QueueSample earlier = queues.get(id);
            Server.Progress now = progress.get(id);
            long committed = now.committed() == earlier.committed()
                            || (now.committed() == 0 && earlier.committed() == QueueSample.NONE)
                    ? earlier.committed()
                    : Math.min(now.committed(), now.max());
            queues.set(
                    id,
                    new QueueSample(
                            earlier.min(),
                            now.max(),
                            committed,
                            null,
                            now.max() == earlier.max() ? earlier.newestAt() : 0,
                            now.pulled() < 0 ? earlier.fetched() : Math.min(now.max(), now.pulled())));
        }
        return queues;
    }

    /** Drops the starts and store times that were being carried from read to read. */
    void distrust() {
        topicRanges.distrust();
        dating = new DatingTurns();
        newest = new HashMap<>();
    }

    private Map<String, TopicSample> newest(String group) {
        return newest.getOrDefault(group, Map.of());
    }
}
