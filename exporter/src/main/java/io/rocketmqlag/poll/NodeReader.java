package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads one node of a broker: what to ask about which group, and in what order. It runs on a worker, one read at a
 * time.
 */
final class NodeReader implements AutoCloseable {
    private final Context context;
    private final Server server;
    private final Inventory inventory;
    private final QueueReader queues;
    private Map<String, GroupReading> previous = Map.of();

    NodeReader(Context context, String address) {
        this.context = context;
        this.server = context.dial(address);
        this.inventory = new Inventory(context.settings());
        this.queues = new QueueReader(context, inventory);
    }

    /** Offsets are read before the queues' ends, so that lag is never negative. */
    BrokerReading readAll(Node node, Map<String, Interest> interests, long round) {
        Pass pass = new Pass(context, server);
        Map<String, GroupReading> groups = readOffsets(pass, interests.keySet());

        Turns turns = new Turns(round, groups.size());
        List<String> membersDue = new ArrayList<>();
        List<String> retriesDue = new ArrayList<>();
        groups.forEach((group, reading) -> {
            GroupReading before = previous.get(group);
            Interest interest = interests.getOrDefault(group, Interest.NEW);
            reading.expect(interest.topics());
            if (before == null || turns.calm(group) || membersMayDiffer(group, reading, before, interest)) {
                membersDue.add(group);
            }
            if (before == null
                    || (interest.online() ? turns.calm(group) : turns.offline(group))
                    || retriesInUse(reading, before)) {
                retriesDue.add(group);
            }
        });
        readConnections(pass, groups, membersDue);
        queues.readAll(pass, groups, retriesDue, round);
        previous = groups;

        Selection selection = inventory.selection();
        boolean overLimit = !groups.keySet().containsAll(selection.watched());
        return new BrokerReading(
                node, true, inventory.catalog(), selection, groups, overLimit, pass.outage(), pass.failure());
    }

    BrokerReading readSensitive(Node node, Map<String, Interest> interests) {
        Pass pass = new Pass(context, server);
        Map<String, GroupReading> groups = queues.readSensitive(pass);
        List<String> urgent = groups.keySet().stream()
                .filter(group -> interests.getOrDefault(group, Interest.NEW).urgent())
                .toList();
        readConnections(pass, groups, urgent);
        return new BrokerReading(
                node, false, inventory.catalog(), inventory.selection(), groups, false, pass.outage(), null);
    }

    /** Starts a reading for each group that is already known, and for new ones up to the limit. */
    private Map<String, GroupReading> readOffsets(Pass pass, Set<String> known) {
        Map<String, Map<String, Map<Integer, Long>>> offsets;
        try {
            offsets = pass.require(Server::offsets);
            inventory.refresh(pass, offsets);
        } catch (Failure failure) {
            // What is remembered may not outlive whatever happened to the broker.
            previous = Map.of();
            inventory.distrust();
            queues.distrust();
            throw failure;
        }
        Map<String, GroupReading> groups = new HashMap<>();
        Function<String, GroupReading> start = group -> new GroupReading(offsets.getOrDefault(group, Map.of()));
        known.forEach(group -> groups.computeIfAbsent(group, start));
        for (String group : inventory.selection().watched()) {
            if (groups.size() < context.settings().limits().groups()) {
                groups.computeIfAbsent(group, start);
            }
        }
        return groups;
    }

    /** Members that leave show as a backlog, and members that come as offsets that move. */
    private boolean membersMayDiffer(String group, GroupReading reading, GroupReading before, Interest interest) {
        return inventory.selection().sensitive().contains(group)
                || (interest.online() ? interest.urgent() : reading.movedSince(before, topic -> true));
    }

    private static boolean retriesInUse(GroupReading reading, GroupReading before) {
        return (before.retryLag != null && before.retryLag > 0) || reading.movedSince(before, Names::isRetryTopic);
    }

    private static void readConnections(Pass pass, Map<String, GroupReading> groups, Collection<String> due) {
        Map<String, Connections> answers = pass.gather(due, Server::connections);
        for (String group : due) {
            GroupReading reading = Objects.requireNonNull(groups.get(group));
            reading.askedConnections = true;
            reading.connections = answers.get(group);
            if (reading.connections != null) {
                reading.expect(reading.connections.subscriptions().keySet());
            }
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
