package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.cluster.GroupId;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.trace.GroupTrace;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All watched groups: applies readings to them, and re-evaluates those that changed. */
final class WatchedGroups {
    private final Settings settings;
    private final Map<GroupId, WatchedGroup> groups = new TreeMap<>();
    private final Set<WatchedGroup> changed = new HashSet<>();
    private final Set<WatchedGroup> online = new HashSet<>();
    /** Read by the broker readers: by cluster, then group. */
    private final Map<String, Map<String, Interest>> interests = new HashMap<>();
    /** Read by the trace readers. */
    private final Map<String, List<WatchedGroup>> byTraceName = new ConcurrentHashMap<>();

    private List<GroupReport> reports = List.of();
    private boolean removedAny;
    private boolean refusedAny;

    WatchedGroups(Settings settings) {
        this.settings = settings;
    }

    Map<String, Interest> interests(String cluster) {
        return interests.computeIfAbsent(cluster, name -> new ConcurrentHashMap<>());
    }

    void apply(BrokerReading reading) {
        BrokerId broker = reading.node().broker();
        if (reading.outage() != null) {
            lose(broker);
        }
        reading.groups().forEach((name, said) -> {
            GroupId id = new GroupId(broker.cluster(), name);
            boolean listed = reading.selection().watched().contains(name);
            WatchedGroup group = groups.get(id);
            if (group == null && listed && reading.full()) {
                group = admit(id);
            }
            if (group != null) {
                group.observe(reading, said);
                changed.add(group);
                // A slave may not have heard of a group yet.
                if (reading.full() && (listed || reading.node().master()) && !group.listed(broker.name(), listed)) {
                    remove(group);
                }
            }
        });
    }

    void lose(BrokerId broker) {
        for (WatchedGroup group : inCluster(broker)) {
            group.lose(broker.name());
            changed.add(group);
        }
    }

    void forget(BrokerId broker) {
        for (WatchedGroup group : inCluster(broker)) {
            group.forget(broker.name());
            changed.add(group);
            if (!group.listed(broker.name(), false)) {
                remove(group);
            }
        }
    }

    void touch(WatchedGroup group) {
        if (groups.get(group.id) == group) {
            changed.add(group);
        }
    }

    List<GroupReport> evaluate(Collection<WatchedBroker> brokers, long round, long now) {
        if (changed.isEmpty() && !removedAny) {
            return reports;
        }
        Map<String, ClusterView> clusters = new HashMap<>();
        for (WatchedGroup group : changed) {
            group.evaluate(
                    clusters.computeIfAbsent(group.id.cluster(), name -> new ClusterView(name, brokers)), round, now);
            interests(group.id.cluster()).put(group.id.name(), group.interest());
            if (group.interest().direct()) {
                online.add(group);
            } else {
                online.remove(group);
            }
        }
        changed.clear();
        removedAny = false;
        reports = groups.values().stream().map(WatchedGroup::report).toList();
        return reports;
    }

    Collection<WatchedGroup> all() {
        return groups.values();
    }

    /** Those whose members can be asked through a broker. */
    Collection<WatchedGroup> reachable() {
        return online;
    }

    boolean overLimit() {
        return refusedAny;
    }

    /** Trace names neither namespace nor cluster. A name that fits several groups is left out, not guessed. */
    @Nullable
    GroupTrace traceOf(String cluster, String traceName) {
        List<WatchedGroup> named = byTraceName.getOrDefault(Names.withoutNamespace(traceName), List.of());
        List<WatchedGroup> fitting = named.size() < 2
                ? named
                : named.stream()
                        .filter(group -> group.id.cluster().equals(cluster))
                        .toList();
        return fitting.size() == 1 ? fitting.get(0).trace() : null;
    }

    private List<WatchedGroup> inCluster(BrokerId broker) {
        return groups.values().stream()
                .filter(group -> group.id.cluster().equals(broker.cluster()))
                .toList();
    }

    private @Nullable WatchedGroup admit(GroupId id) {
        if (groups.size() >= settings.limits().groups()) {
            refusedAny = true;
            return null;
        }
        WatchedGroup group = new WatchedGroup(id, settings);
        groups.put(id, group);
        byTraceName.merge(
                Names.withoutNamespace(id.name()),
                List.of(group),
                (known, added) -> Stream.concat(known.stream(), added.stream()).toList());
        return group;
    }

    private void remove(WatchedGroup group) {
        groups.remove(group.id);
        changed.remove(group);
        online.remove(group);
        interests(group.id.cluster()).remove(group.id.name());
        byTraceName.computeIfPresent(
                Names.withoutNamespace(group.id.name()),
                (name, known) -> known.size() == 1
                        ? null
                        : known.stream().filter(other -> other != group).toList());
        removedAny = true;
        refusedAny = false;
    }
}
