package io.rocketmqlag.collect.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.ServerList;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.rocketmq.Node;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which brokers exist. Every name server is asked, and a broker that they drop is still expected for a while. */
public final class Directory {
    private final Context context;
    private final ServerList nameServers;
    private final Map<String, List<Node>> listings = new LinkedHashMap<>();
    private final Map<BrokerId, WatchedBroker> brokers = new TreeMap<>();
    private final Map<BrokerId, Long> missingSince = new HashMap<>();

    /** The brokers of an earlier run. They join the others once a name server has been tried. */
    private List<Memory.KnownBroker> recalled;

    public Directory(Context context, Memory memory) {
        this.recalled = memory.currentBrokers(context.settings().brokers().forgetAfter(), context.now());
        this.context = context;
        this.nameServers = new ServerList(context, context.settings().nameServers());
    }

    public void refresh(Runnable afterEachAnswer) {
        for (String address : nameServers.free()) {
            nameServers.ask(address, Server::nodes, nodes -> {
                listings.compute(address, (key, before) -> nodes);
                merge();
                afterEachAnswer.run();
            });
        }
    }

    private void expectRecalled() {
        for (Memory.KnownBroker known : recalled) {
            BrokerId id = new BrokerId(known.cluster(), known.name());
            WatchedBroker broker = brokers.computeIfAbsent(id, key -> new WatchedBroker(key, context));
            broker.assumeTopics(known.topics());
            broker.useNodes(Stream.concat(
                            known.masters().stream().map(address -> new Node(id, address, true)),
                            known.slaves().stream().map(address -> new Node(id, address, false)))
                    .toList());
            missingSince.put(id, known.seenAt());
        }
        recalled = List.of();
    }

    public List<Memory.KnownBroker> toRemember() {
        return Stream.concat(
                        recalled.stream(),
                        brokers.values().stream()
                                .map(broker ->
                                        broker.toRemember(missingSince.getOrDefault(broker.id(), context.now()))))
                .toList();
    }

    private void merge() {
        expectRecalled();
        Map<BrokerId, Set<Node>> listed = new HashMap<>();
        Set<String> taken = new HashSet<>();
        listings.values().stream().flatMap(List::stream).forEach(node -> {
            listed.computeIfAbsent(node.broker(), id -> new LinkedHashSet<>()).add(node);
            taken.add(node.address());
        });
        listed.keySet().forEach(id -> brokers.computeIfAbsent(id, key -> new WatchedBroker(key, context)));
        for (WatchedBroker broker : brokers.values()) {
            List<Node> nodes = new ArrayList<>(listed.getOrDefault(broker.id(), Set.of()));
            if (nodes.stream().noneMatch(Node::master)) {
                broker.nodes().stream()
                        .filter(node -> !taken.contains(node.address()))
                        .forEach(nodes::add);
            }
            nodes.sort(Comparator.comparing(node -> !node.master()));
            broker.useNodes(nodes);
            if (listed.containsKey(broker.id()) || broker.readable()) {
                missingSince.remove(broker.id());
            } else if (!listings.isEmpty()) {
                missingSince.putIfAbsent(broker.id(), context.now());
            }
        }
    }

    /** Removes and returns the brokers that are no longer expected back. */
    public List<WatchedBroker> forgetMissing() {
        long patience = context.settings().brokers().forgetAfter().toMillis();
        List<WatchedBroker> gone = brokers.values().stream()
                .filter(broker -> !listings.isEmpty()
                        && !broker.busy()
                        && context.now() - missingSince.getOrDefault(broker.id(), context.now()) >= patience)
                .toList();
        for (WatchedBroker broker : gone) {
            brokers.remove(broker.id());
            missingSince.remove(broker.id());
            broker.close();
        }
        return gone;
    }

    /** Whether there is nothing to wait for: a name server has named brokers, or all have been tried. */
    public boolean settled() {
        return nameServers.idle() || listings.values().stream().anyMatch(nodes -> !nodes.isEmpty());
    }

    /** Tells two deployments of one name apart, by where the name servers say that the cluster's masters are. */
    public @Nullable String fingerprint(String cluster) {
        String masters = listings.values().stream()
                .flatMap(List::stream)
                .filter(node -> node.master() && node.broker().cluster().equals(cluster))
                .map(Node::address)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" "));
        return masters.isEmpty()
                ? null
                : Hashing.murmur3_32_fixed().hashString(masters, UTF_8).toString();
    }

    public Collection<WatchedBroker> brokers() {
        return brokers.values();
    }

    public ServerList nameServers() {
        return nameServers;
    }

    /** What the brokers of a cluster say between them. */
    public ClusterView view(String cluster) {
        Map<String, ClusterView.BrokerView> views = new TreeMap<>();
        brokers.values().stream()
                .filter(broker -> broker.id().cluster().equals(cluster))
                .forEach(broker -> views.put(broker.id().name(), broker.view()));
        return new ClusterView(ImmutableMap.copyOf(views));
    }
}
