package io.rocketmqlag.poll;

import com.google.common.collect.Maps;
import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.TopicSample;
import io.rocketmqlag.rocketmq.Server;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads the ends of one node's queues, and joins them to the groups' offsets as samples. */
final class QueueReader {
    /** Store times are asked afresh after this many rounds, in case a topic was recreated between two polls. */
    private static final int REDATE_EVERY = 30;

    /** Requests a poll may spend on dating messages that arrived since the poll before. */
    private static final int SPARE_AGE_REQUESTS = 200;

    private final Context context;
    private final Inventory inventory;

    /** By group and topic. */
    private Map<String, Map<String, TopicSample>> newest = new HashMap<>();

    QueueReader(Context context, Inventory inventory) {
        this.context = context;
        this.inventory = inventory;
    }

    /** Fills in every reading's samples, and the retry figures of the groups that are due. */
    void readAll(Pass pass, Map<String, GroupReading> groups, List<String> retriesDue, long round) {
        Catalog catalog = inventory.catalog();
        Set<String> wanted = new HashSet<>();
        groups.values().forEach(reading -> wanted.addAll(reading.topics));
        wanted.removeIf(topic -> !catalog.mayHold(topic) || catalog.unsupported(topic) != null);
        List<RetryTopics> retries = retriesDue.stream()
                .map(group -> RetryTopics.of(group, Objects.requireNonNull(groups.get(group)), catalog))
                .toList();
        retries.forEach(topics -> topics.all().forEach(wanted::add));

        Map<String, List<QueueRange>> ranges = readRanges(pass, wanted);
        retries.forEach(topics -> topics.fill(ranges));
        StoreTimes times = new StoreTimes(context, catalog);
        groups.forEach((group, reading) -> {
            boolean redate = Math.floorMod(group.hashCode() + round, REDATE_EVERY) == 0;
            for (String topic : reading.topics) {
                List<QueueRange> queues = ranges.getOrDefault(topic, List.of());
                if (!queues.isEmpty()) {
                    TopicSample before = redate ? null : newest(group).get(topic);
                    reading.samples.put(
                            topic,
                            times.sample(new GroupTopic(group, topic), queues, reading.committed(topic), before));
                }
            }
        });
        times.resolve(pass, groups, SPARE_AGE_REQUESTS);

        newest = new HashMap<>();
        groups.forEach((group, reading) -> newest.put(group, reading.samples));
    }

    private Map<String, List<QueueRange>> readRanges(Pass pass, Set<String> topics) {
        // A broker too slow to finish must not starve the same topics at every poll.
        List<String> order = new ArrayList<>(topics);
        Collections.shuffle(order);
        Map<String, List<QueueRange>> ranges = pass.gather(
                order,
                (broker, topic) ->
                        broker.ranges(topic, inventory.catalog().shape(topic).readQueues()));
        inventory.lacks(Maps.filterValues(ranges, List::isEmpty).keySet());
        return ranges;
    }

    /** One request for each latency-sensitive group and topic gives both its offsets and the queues' ends. */
    Map<String, GroupReading> readSensitive(Pass pass) {
        List<GroupTopic> pairs = inventory.selection().sensitive().stream()
                .flatMap(group -> newest(group).keySet().stream().map(topic -> new GroupTopic(group, topic)))
                .toList();
        var answers = pass.gather(pairs, (broker, pair) -> broker.progress(pair.group(), pair.topic()));

        Map<String, GroupReading> groups = new HashMap<>();
        StoreTimes times = new StoreTimes(context, inventory.catalog());
        answers.forEach((pair, progress) -> {
            TopicSample before = Objects.requireNonNull(newest(pair.group()).get(pair.topic()));
            if (progress.size() == before.readQueues()) {
                groups.computeIfAbsent(pair.group(), group -> new GroupReading(Map.of()))
                        .samples
                        .put(pair.topic(), advanced(pair, before, progress, times));
            }
        });
        times.resolve(pass, groups, 0);

        groups.forEach((group, reading) -> {
            Map<String, TopicSample> samples = new HashMap<>(newest(group));
            samples.putAll(reading.samples);
            newest.put(group, samples);
        });
        return groups;
    }

    /**
     * Progress covers only readable queues, has no minimum, and gives 0 for a missing offset. The rest is as before.
     */
    private static TopicSample advanced(
            GroupTopic pair, TopicSample before, List<Server.Progress> progress, StoreTimes times) {
        List<QueueRange> ranges = new ArrayList<>();
        Map<Integer, Long> committed = new HashMap<>();
        for (QueueSample earlier : before.queues()) {
            int id = ranges.size();
            Server.Progress now =
                    id < progress.size() ? progress.get(id) : new Server.Progress(earlier.committed(), earlier.max());
            ranges.add(new QueueRange(Math.min(earlier.min(), now.max()), now.max()));
            if (now.committed() != 0 || earlier.committed() != QueueSample.NONE) {
                committed.put(id, now.committed());
            }
        }
        return times.sample(pair, ranges, committed, before);
    }

    /** Drops the store times that were being carried from read to read. */
    void distrust() {
        newest = new HashMap<>();
    }

    private Map<String, TopicSample> newest(String group) {
        return newest.getOrDefault(group, Map.of());
    }
}
