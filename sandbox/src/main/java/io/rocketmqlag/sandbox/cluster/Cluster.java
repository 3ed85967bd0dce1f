package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Real RocketMQ servers, each in its own process. A JVM may have clients of only one cluster at a time. */
public final class Cluster implements AutoCloseable {
    /** The cluster's name, and so the value of the {@code cluster} label. */
    public static final String NAME = "sandbox";

    private final ClusterSpec spec;
    private final List<Integer> namesrvPorts;
    private final Commands commands;
    private final Clients clients;
    private final Admin admin;
    private final List<Server> nameServers = new ArrayList<>();
    private final List<Server> masters = new ArrayList<>();
    private final List<Server> all = new ArrayList<>();

    Cluster(ClusterSpec spec) {
        this.spec = spec;
        namesrvPorts = IntStream.range(0, spec.nameServers)
                .mapToObj(i -> i == 0 && spec.namesrvPort != 0 ? spec.namesrvPort : Ports.next())
                .toList();
        String namesrv = namesrvPorts.stream().map(Ports::address).collect(Collectors.joining(";"));
        commands = new Commands(spec, namesrv);
        clients = new Clients(spec, namesrv);
        admin = new Admin(clients, masters);
    }

    public static ClusterSpec of(Release release) {
        return new ClusterSpec(release);
    }

    /** Every name server's address, split by ";". */
    public String namesrv() {
        return commands.namesrv();
    }

    public Release release() {
        return spec.release;
    }

    public List<Server> nameServers() {
        return List.copyOf(nameServers);
    }

    public List<Server> masters() {
        return List.copyOf(masters);
    }

    public Clients clients() {
        return clients;
    }

    public Admin admin() {
        return admin;
    }

    /** Starts one more master, with settings of its own. Topics and groups that are created later are on it too. */
    public Server addMaster(String name, Map<String, Object> settings) {
        Server master = launchBroker(name, settings);
        master.awaitReady();
        masters.add(master);
        return master;
    }

    /** Starts a name server that no broker reports to, and that takes this node for its broker's master. */
    public Server addStaleNameServer(Server node) {
        Server nameServer = own(new Server("namesrv", Ports.next(), commands::nameServer, server -> {}));
        nameServer.awaitReady();
        admin.registerAsMaster(nameServer, node);
        return nameServer;
    }

    /** Starts a slave. It copies its master's topics, groups and offsets about 10 s later. */
    public Server addSlave(Server master) {
        Server slave = launchBroker(master.name(), Map.of("brokerId", 1, "brokerRole", "SLAVE"));
        slave.awaitReady();
        return slave;
    }

    /** Starts three nodes of one broker that elect their master by DLedger. Call {@link #awaitMaster} next. */
    public List<Server> addDledgerGroup(String name) {
        String peers = IntStream.range(0, 3)
                .mapToObj(i -> "n" + i + "-" + Ports.address(Ports.next()))
                .collect(Collectors.joining(";"));
        return IntStream.range(0, 3)
                .mapToObj(i -> launchBroker(
                        name,
                        Map.of(
                                "enableDLegerCommitLog",
                                true,
                                "dLegerGroup",
                                name,
                                "dLegerPeers",
                                peers,
                                "dLegerSelfId",
                                "n" + i)))
                .toList();
    }

    /** Starts two nodes of one broker whose master the controller chooses. Call {@link #awaitMaster} next. */
    public List<Server> addControlledPair(String name) {
        return IntStream.range(0, 2)
                .mapToObj(i -> launchBroker(
                        name,
                        Map.of(
                                "enableControllerMode",
                                true,
                                "controllerAddr",
                                Ports.address(spec.controllerPort),
                                "brokerId",
                                -1,
                                "brokerRole",
                                "SLAVE",
                                "allAckInSyncStateSet",
                                true)))
                .toList();
    }

    /** Waits until one of these nodes is registered as their master, and makes it one of {@link #masters}. */
    public Server awaitMaster(List<Server> nodes) {
        Server master = Wait.until(nodes.getFirst().name() + " has a master")
                .until(
                        () -> {
                            String address = Objects.requireNonNull(admin.tools()
                                            .examineBrokerClusterInfo()
                                            .getBrokerAddrTable()
                                            .get(nodes.getFirst().name()))
                                    .getBrokerAddrs()
                                    .get(0L);
                            return nodes.stream()
                                    .filter(node -> node.process().alive()
                                            && node.address().equals(address))
                                    .findFirst();
                        },
                        Optional::isPresent)
                .orElseThrow();
        masters.removeAll(nodes);
        masters.add(master);
        return master;
    }

    /** Starts a cluster-mode proxy. */
    public Server addProxy() {
        Server proxy = own(new Server("proxy", Ports.next(), commands::proxy, server -> {}));
        proxy.awaitReady();
        return proxy;
    }

    @Override
    public void close() {
        admin.close();
        all.forEach(Server::close);
    }

    void start() {
        for (int port : namesrvPorts) {
            nameServers.add(own(new Server("namesrv", port, commands::nameServer, server -> {})));
        }
        for (int i = 0; i < spec.masters; i++) {
            masters.add(launchBroker("broker-" + (char) ('a' + i), Map.of()));
        }
        admin.start();
        all.forEach(Server::awaitReady);
        if (spec.release == Release.V5) {
            spec.accounts.forEach(admin::createAccount);
        }
    }

    private Server launchBroker(String name, Map<String, Object> settings) {
        return own(new Server(
                name,
                Ports.next(),
                (folder, port) -> commands.broker(folder, port, name, settings),
                admin::awaitRegistered));
    }

    private Server own(Server server) {
        all.add(server);
        return server;
    }
}
