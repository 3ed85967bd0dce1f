package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which brokers exist. Every name server is asked, and a broker that they drop is still expected for a while. */
final class Directory {
    private final Context context;
    private final Map<String, Server> nameServers = new LinkedHashMap<>();
    private final Map<String, List<Node>> listings = new LinkedHashMap<>();
    private final Map<String, Failure> failures = new HashMap<>();
    private final Set<String> asking = new HashSet<>();
    private final Map<BrokerId, WatchedBroker> brokers = new TreeMap<>();
    private final Map<BrokerId, Long> missingSince = new HashMap<>();

    Directory(Context context) {
        this.context = context;
        context.settings().nameServers().forEach(address -> nameServers.put(address, context.dial(address)));
    }

    void refresh(Runnable afterEachAnswer) {
        nameServers.forEach((address, server) -> {
            if (asking.add(address)) {
                Runnable settled = () -> {
                    asking.remove(address);
                    merge();
                    afterEachAnswer.run();
                };
                context.whenDone(
                        server.nodes(),
                        nodes -> {
                            listings.put(address, nodes);
                            failures.remove(address);
                            settled.run();
                        },
                        failure -> {
                            listings.remove(address);
                            failures.put(address, failure);
                            settled.run();
                        });
            }
        });
    }

    private void merge() {
        Map<BrokerId, Set<Node>> listed = new HashMap<>();
        Set<String> taken = new HashSet<>();
        listings.values().stream().flatMap(List::stream).forEach(node -> {
            listed.computeIfAbsent(node.broker(), id -> new LinkedHashSet<>()).add(node);
            taken.add(node.address());
        });
        listed.keySet().forEach(id -> brokers.computeIfAbsent(id, key -> new WatchedBroker(key, context)));
        for (WatchedBroker broker : brokers.values()) {
            List<Node> nodes = new ArrayList<>(listed.getOrDefault(broker.id, Set.of()));
            if (nodes.stream().noneMatch(Node::master)) {
                broker.nodes().stream()
                        .filter(node -> !taken.contains(node.address()))
                        .forEach(nodes::add);
            }
            nodes.sort(Comparator.comparing(node -> !node.master()));
            broker.useNodes(nodes);
            if (listed.containsKey(broker.id) || broker.readable()) {
                missingSince.remove(broker.id);
            } else if (!listings.isEmpty()) {
                missingSince.putIfAbsent(broker.id, context.now());
            }
        }
    }

    /** Removes and returns the brokers that are no longer expected back. */
    List<WatchedBroker> forgetMissing() {
        long patience = context.settings().brokers().forgetAfter().toMillis();
        List<WatchedBroker> gone = brokers.values().stream()
                .filter(broker -> !listings.isEmpty()
                        && !broker.busy()
                        && context.now() - missingSince.getOrDefault(broker.id, context.now()) >= patience)
                .toList();
        for (WatchedBroker broker : gone) {
            brokers.remove(broker.id);
            missingSince.remove(broker.id);
            broker.close();
        }
        return gone;
    }

    /** Whether there is nothing to wait for: a name server has named brokers, or all have been tried. */
    boolean settled() {
        return !brokers.isEmpty() || asking.isEmpty();
    }

    Collection<WatchedBroker> brokers() {
        return brokers.values();
    }

    Map<String, Failure> failures() {
        return failures;
    }

    Map<String, Boolean> nameServersUp() {
        Map<String, Boolean> up = new TreeMap<>();
        listings.keySet().forEach(address -> up.put(address, true));
        failures.keySet().forEach(address -> up.put(address, false));
        return up;
    }
}
