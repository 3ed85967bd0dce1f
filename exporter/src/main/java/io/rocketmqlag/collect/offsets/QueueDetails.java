package io.rocketmqlag.collect.offsets;

import com.google.common.base.Splitter;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import io.rocketmqlag.rocketmq.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks what only a few groups need: how far they have pulled, a queue's past, and the id of a message that is stuck. */
final class QueueDetails {
    /** A queue's past is asked for at ages that double from 2 s to six days, so an age is low by less than half. */
    private static final List<Long> AGES =
            LongStream.iterate(2000, age -> age * 2).limit(19).boxed().toList();

    private static final int MOST_HISTORIES = 64;
    private static final int MOST_SCANNED = 2000;

    private record Place(GroupTopic pair, int queue) {}

    private record Probe(Place place, long time) {}

    private final Context context;
    private final String broker;
    private final Pass pass;
    private final boolean recordsPulls;

    QueueDetails(Context context, String broker, Pass pass, boolean recordsPulls) {
        this.context = context;
        this.broker = broker;
        this.pass = pass;
        this.recordsPulls = recordsPulls;
    }

    void read(Map<String, GroupOffsets> groups, Map<String, LastPoll> previous) {
        Map<GroupTopic, String> pulled = new HashMap<>();
        Map<Place, Long> undated = new HashMap<>();
        groups.forEach((group, offsets) -> {
            ReadHints hint = offsets.hint;
            Connections said = offsets.connections;
            offsets.samples.forEach((topic, sample) -> {
                String filter = said != null
                                && said.kind().applicationPolls()
                                && hint.topics().isEmpty()
                        ? said.subscriptions().getOrDefault(topic, "*")
                        : hint.pulled().get(topic);
                if (filter != null && sample.queues().stream().anyMatch(queue -> queue.waiting() > 0)) {
                    pulled.put(new GroupTopic(group, topic), filter);
                }
            });
            hint.undated().forEach((queue, time) -> {
                if (here(queue, offsets) && undated.size() < MOST_HISTORIES) {
                    undated.put(new Place(new GroupTopic(group, queue.topic()), queue.id()), time);
                }
            });
            hint.stuck().forEach((queue, offset) -> identify(queue, offset, offsets));
        });
        if (recordsPulls) {
            readPullOffsets(pulled.keySet(), groups);
        } else {
            pulled.forEach((pair, filter) -> skipUnwanted(pair, filter, groups, previous.get(pair.group())));
        }
        readHistories(undated, groups);
    }

    private boolean here(QueueKey queue, GroupOffsets offsets) {
        TopicSample sample = offsets.samples.get(queue.topic());
        return queue.broker().equals(broker)
                && sample != null
                && queue.id() < sample.queues().size();
    }

    private void identify(QueueKey queue, long offset, GroupOffsets offsets) {
        List<Server.IndexEntry> entries = here(queue, offsets)
                ? pass.attempt(server -> server.index(queue.topic(), queue.id(), offset, 1))
                : null;
        String id =
                entries == null || entries.isEmpty() ? null : entries.getFirst().id();
        if (id != null) {
            offsets.found.add(new Observation.MessageIdentified(queue, offset, id));
        }
    }

    private void readPullOffsets(Set<GroupTopic> pairs, Map<String, GroupOffsets> groups) {
        pass.gather(pairs, (server, pair) -> server.progress(pair.group(), pair.topic()))
                .forEach((pair, progress) -> pair.changeQueues(
                        groups,
                        (id, queue) -> id < progress.size()
                                ? queue.fetchedTo(
                                        Math.min(queue.max(), progress.get(id).pulled()))
                                : queue));
    }

    /** Where the broker does not record pulls, a queue's index still shows the first message that a list of tags lets through. */
    private void skipUnwanted(
            GroupTopic pair, String filter, Map<String, GroupOffsets> groups, @Nullable LastPoll previous) {
        if (filter.equals("*") || filter.startsWith(Names.SQL_FILTER)) {
            return;
        }
        Set<Long> wanted = Splitter.on("||")
                .trimResults()
                .splitToStream(filter)
                .map(tag -> (long) tag.hashCode())
                .collect(Collectors.toSet());
        TopicSample before = previous == null ? null : previous.samples().get(pair.topic());
        pair.changeQueues(groups, (id, queue) -> {
            QueueSample earlier = before == null || id >= before.queues().size()
                    ? queue
                    : before.queues().get(id);
            long from = Math.min(
                    queue.max(),
                    Math.max(queue.head(), earlier.committed() <= queue.committed() ? earlier.fetched() : 0));
            List<Server.IndexEntry> entries = from == queue.max()
                    ? List.of()
                    : pass.attempt(server -> server.index(pair.topic(), id, from, MOST_SCANNED));
            long unwanted = entries == null
                    ? 0
                    : entries.stream()
                            .takeWhile(entry -> !wanted.contains(entry.tagHash()))
                            .count();
            return queue.fetchedTo(Math.min(queue.max(), from + unwanted));
        });
    }

    private void readHistories(Map<Place, Long> undated, Map<String, GroupOffsets> groups) {
        long now = context.now();
        Map<Place, List<Probe>> probes = new HashMap<>();
        undated.forEach((place, time) -> probes.put(
                place,
                Stream.concat(Stream.of(time), AGES.stream().map(age -> now - age))
                        .filter(at -> at < now)
                        .sorted()
                        .distinct()
                        .map(at -> new Probe(place, at))
                        .toList()));
        Map<Probe, Long> ends = pass.gather(
                probes.values().stream().flatMap(List::stream).toList(),
                (server, probe) ->
                        server.endAt(probe.place().pair().topic(), probe.place().queue(), probe.time()));
        probes.forEach((place, asked) -> {
            if (ends.keySet().containsAll(asked)) {
                place.pair().change(groups, sample -> {
                    QueueSample queue = sample.queues().get(place.queue());
                    Map<Integer, List<TopicSample.Mark>> history = new HashMap<>(sample.history());
                    // A 4.x broker never answers with the end itself, even for a time after its last message.
                    history.put(
                            place.queue(),
                            asked.stream()
                                    .map(probe -> new TopicSample.Mark(
                                            queue.newestAt() > 0 && queue.newestAt() <= probe.time()
                                                    ? queue.max()
                                                    : Math.min(queue.max(), ends.getOrDefault(probe, 0L)),
                                            probe.time()))
                                    .toList());
                    return new TopicSample(
                            sample.at(),
                            sample.readQueues(),
                            sample.queues(),
                            sample.agesMissing(),
                            Map.copyOf(history));
                });
            }
        });
    }
}
