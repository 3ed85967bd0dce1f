package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.TopicSample;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads offsets and connections from one node of a broker. It runs on a worker, one read at a time. */
final class NodeReader implements AutoCloseable {
    private static final int CATALOG_EVERY = 3;
    private static final int RETENTION_EVERY = 30;
    /** For retry and dead-letter topics, which nobody fills while their group is offline. */
    private static final int LONGEST_OFFLINE_TURN = 30;
    /** Requests a poll may spend on dating messages that arrived since the poll before. */
    private static final int SPARE_AGE_REQUESTS = 200;

    private final Context context;
    private final Server server;
    private Catalog catalog = Catalog.UNREAD;
    private Selection selection = Selection.NONE;
    private Map<String, GroupReading> previous = Map.of();
    private final Map<String, Map<String, TopicSample>> newest = new HashMap<>();
    private int offsetKeys;
    private long reads;

    NodeReader(Context context, String address) {
        this.context = context;
        this.server = context.dial(address);
    }

    /** Offsets are read before the queues' ends, so that lag is never negative. */
    BrokerReading readAll(Node node, Map<String, Interest> interests, long round) {
        Pass pass = new Pass(context, server);
        Map<String, Map<String, Map<Integer, Long>>> offsets;
        try {
            offsets = pass.require(Server::offsets);
        } catch (Failure failure) {
            // What is remembered may not outlive whatever happened to the broker.
            previous = Map.of();
            reads = 0;
            throw failure;
        }
        refreshCatalog(pass, offsets);
        Map<String, GroupReading> groups = new HashMap<>();
        interests.keySet().forEach(group -> groups.put(group, new GroupReading(offsets.getOrDefault(group, Map.of()))));
        boolean overLimit = false;
        for (String group : selection.watched()) {
            if (groups.size() < context.settings().limits().groups()) {
                groups.computeIfAbsent(group, name -> new GroupReading(offsets.getOrDefault(name, Map.of())));
            }
            overLimit |= !groups.containsKey(group);
        }
        List<String> membersDue = new ArrayList<>();
        Set<String> retriesDue = new HashSet<>();
        groups.forEach((group, reading) -> {
            GroupReading before = previous.get(group);
            Interest interest = interests.getOrDefault(group, Interest.NEW);
            if (before == null
                    || Pass.isTurn(group, groups.size(), round, Pass.LONGEST_TURN)
                    || membersMayDiffer(group, reading, before, interest)) {
                membersDue.add(group);
            }
            if (before == null
                    || Pass.isTurn(
                            group, groups.size(), round, interest.online() ? Pass.LONGEST_TURN : LONGEST_OFFLINE_TURN)
                    || (before.retryLag != null && before.retryLag > 0)
                    || reading.movedSince(before, Names::isRetryTopic)) {
                retriesDue.add(group);
            }
        });
        readConnections(pass, groups, membersDue);
        readQueues(pass, groups, interests, retriesDue);
        previous = groups;
        newest.clear();
        groups.forEach((group, reading) -> newest.put(group, reading.samples));
        return new BrokerReading(node, true, catalog, selection, groups, overLimit, pass.outage(), pass.failure());
    }

    /** One request for each latency-sensitive group and topic gives both its offsets and the queues' ends. */
    BrokerReading readSensitive(Node node, Map<String, Interest> interests) {
        Pass pass = new Pass(context, server);
        List<Map.Entry<String, String>> pairs = new ArrayList<>();
        selection
                .sensitive()
                .forEach(group -> newest.getOrDefault(group, Map.of())
                        .keySet()
                        .forEach(topic -> pairs.add(Map.entry(group, topic))));
        var answers = pass.gather(pairs, (broker, pair) -> broker.progress(pair.getKey(), pair.getValue()));
        long at = context.now();
        Map<String, GroupReading> groups = new HashMap<>();
        StoreTimes times = new StoreTimes(context);
        answers.forEach((pair, progress) -> {
            String topic = pair.getValue();
            TopicSample before = newest.getOrDefault(pair.getKey(), Map.of()).get(topic);
            if (before == null || progress.size() != before.readQueues()) {
                return;
            }
            List<QueueRange> ranges = new ArrayList<>();
            Map<Integer, Long> committed = new HashMap<>();
            for (QueueSample earlier : before.queues()) {
                int id = ranges.size();
                Server.Progress now = id < progress.size()
                        ? progress.get(id)
                        : new Server.Progress(earlier.committed(), earlier.max());
                ranges.add(new QueueRange(Math.min(earlier.min(), now.max()), now.max()));
                committed.put(
                        id,
                        now.committed() == 0 && earlier.committed() == QueueSample.NONE
                                ? QueueSample.NONE
                                : now.committed());
            }
            groups.computeIfAbsent(pair.getKey(), group -> new GroupReading(Map.of()))
                    .samples
                    .put(
                            topic,
                            times.sample(pair.getKey(), topic, catalog.shape(topic), ranges, committed, before, at));
        });
        times.resolve(pass, groups, 0);
        readConnections(
                pass,
                groups,
                groups.keySet().stream()
                        .filter(group ->
                                interests.getOrDefault(group, Interest.NEW).urgent())
                        .toList());
        groups.forEach((group, reading) -> {
            Map<String, TopicSample> samples = new HashMap<>(newest.getOrDefault(group, Map.of()));
            samples.putAll(reading.samples);
            newest.put(group, samples);
        });
        return new BrokerReading(node, false, catalog, selection, groups, false, pass.outage(), null);
    }

    private void refreshCatalog(Pass pass, Map<String, Map<String, Map<Integer, Long>>> offsets) {
        int keys = offsets.entrySet().stream()
                .mapToInt(group -> group.getKey().hashCode()
                        * (31 + group.getValue().keySet().hashCode()))
                .sum();
        if (reads % CATALOG_EVERY == 0 || keys != offsetKeys) {
            catalog = catalog.refreshed(pass, reads % RETENTION_EVERY == 0);
            if (pass.outage() != null) {
                reads = 0;
                throw pass.outage();
            }
            Set<String> listed = new HashSet<>(
                    catalog.groups() == null
                            ? offsets.keySet()
                            : catalog.groups().table());
            if (offsets.containsKey(Names.LIGHT_QUEUES)) {
                listed.add(Names.LIGHT_QUEUES);
            }
            if (!listed.equals(selection.listed())) {
                selection = Selection.of(listed, context.settings());
            }
        }
        offsetKeys = keys;
        reads++;
    }

    /** Members that leave show as a backlog, and members that come as offsets that move. */
    private boolean membersMayDiffer(String group, GroupReading reading, GroupReading before, Interest interest) {
        return selection.sensitive().contains(group)
                || (interest.online() ? interest.urgent() : reading.movedSince(before, topic -> true));
    }

    private static void readConnections(Pass pass, Map<String, GroupReading> groups, Collection<String> due) {
        Map<String, Connections> answers = pass.gather(due, Server::connections);
        for (String group : due) {
            GroupReading reading = Objects.requireNonNull(groups.get(group));
            reading.askedConnections = true;
            reading.connections = answers.get(group);
        }
    }

    private void readQueues(
            Pass pass, Map<String, GroupReading> groups, Map<String, Interest> interests, Set<String> due) {
        Set<String> wanted = new HashSet<>();
        Map<String, RetryTopics> retries = new HashMap<>();
        groups.forEach((group, reading) -> {
            reading.topics.addAll(reading.committed.keySet());
            reading.topics.addAll(interests.getOrDefault(group, Interest.NEW).topics());
            if (reading.connections != null) {
                reading.topics.addAll(reading.connections.subscriptions().keySet());
            }
            reading.topics.removeIf(Names::isRetryTopic);
            reading.topics.stream()
                    .filter(topic -> catalog.mayHold(topic) && catalog.unsupported(topic) == null)
                    .forEach(wanted::add);
            if (due.contains(group)) {
                retries.put(group, RetryTopics.of(group, reading, catalog));
            }
        });
        retries.values().forEach(topics -> topics.all().forEach(wanted::add));
        // A broker too slow to finish must not starve the same topics at every poll.
        List<String> order = new ArrayList<>(wanted);
        Collections.shuffle(order);
        Map<String, List<QueueRange>> ranges = pass.gather(
                order,
                (broker, topic) -> broker.ranges(topic, catalog.shape(topic).readQueues()));
        long at = context.now();
        catalog = catalog.lacking(ranges.keySet().stream()
                .filter(topic -> List.of().equals(ranges.get(topic)))
                .collect(Collectors.toSet()));
        retries.forEach((group, topics) -> topics.fill(Objects.requireNonNull(groups.get(group)), ranges));
        StoreTimes times = new StoreTimes(context);
        groups.forEach((group, reading) -> {
            // Store times are asked afresh now and then, in case a topic was recreated between two polls.
            boolean afresh =
                    !previous.containsKey(group) || Math.floorMod(group.hashCode() + reads, RETENTION_EVERY) == 0;
            for (String topic : reading.topics) {
                List<QueueRange> queues = ranges.getOrDefault(topic, List.of());
                if (!queues.isEmpty()) {
                    TopicSample before =
                            afresh ? null : newest.getOrDefault(group, Map.of()).get(topic);
                    reading.samples.put(
                            topic,
                            times.sample(
                                    group,
                                    topic,
                                    catalog.shape(topic),
                                    queues,
                                    reading.committed.getOrDefault(topic, Map.of()),
                                    before,
                                    at));
                }
            }
        });
        times.resolve(pass, groups, SPARE_AGE_REQUESTS);
    }

    @Override
    public void close() {
        server.close();
    }
}
