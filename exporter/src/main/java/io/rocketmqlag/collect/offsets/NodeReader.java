package io.rocketmqlag.collect.offsets;

import com.google.common.collect.Maps;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Pass;
import io.rocketmqlag.collect.schedule.Rotation;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.rocketmq.CommittedOffsets;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Node;
import io.rocketmqlag.rocketmq.Server;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one node of a broker: what to ask about which group, and in what order. It runs on a worker, one read at a time. */
public final class NodeReader implements AutoCloseable {
    private static final int CONFIG_EVERY = 30;

    private final Context context;
    private final Node node;
    private final Server server;
    private final Inventory inventory;
    private final QueueReader queues;
    private Map<String, LastPoll> previous = Map.of();
    private Server.@Nullable BrokerConfig config;

    /** The server's count of hang-ups when it last said who it is. */
    private volatile int identifiedAt = -1;

    private long identifiedInPoll;
    private boolean reconnected;

    public NodeReader(Context context, Node node) {
        this.context = context;
        this.node = node;
        this.server = context.dial(node.address());
        this.inventory = new Inventory(context.inForce());
        this.queues = new QueueReader(context, inventory);
    }

    public Node node() {
        return node;
    }

    /** Whether the connection is still the one on which the node said who it is. */
    public boolean identified() {
        return identifiedAt == server.hangups();
    }

    /**
     * Whether the node is its broker's master, by its own word where it gives that. An address can pass to another broker
     * before any name server knows, so each new connection is asked whose it is.
     */
    public boolean isMaster(long poll, boolean afresh) {
        if (afresh || !identified() || poll - identifiedInPoll >= CONFIG_EVERY) {
            if (!identified()) {
                distrust();
            }
            int hangups = server.hangups();
            Pass pass = new Pass(context, server);
            Server.BrokerConfig said = pass.attempt(Server::config);
            if (pass.outage() != null) {
                throw pass.outage();
            } else if (said != null && !said.id().equals(node.broker())) {
                throw new Failure(
                        Failure.Reason.UNREACHABLE,
                        "its address now belongs to " + said.id().cluster() + "/"
                                + said.id().name());
            }
            config = said;
            identifiedAt = hangups;
            identifiedInPoll = poll;
        }
        return config == null ? node.master() : config.master();
    }

    /** What is remembered may not outlive whatever happened to the broker. */
    private void distrust() {
        reconnected = true;
        previous = Map.of();
        inventory.distrust();
        queues.distrust();
    }

    /** Offsets are read before the queues' ends, so that lag is never negative. */
    @SuppressWarnings("ReferenceEquality") // The catalog and the selection are the same objects until they change.
    public BrokerReading readAll(boolean trails, Map<String, ReadHints> hints, long poll) {
        Pass pass = new Pass(context, server);
        Catalog earlier = inventory.catalog();
        Selection selected = inventory.selection();
        Map<String, Map<String, CommittedOffsets>> committed = readOffsets(pass);
        Map<String, ReadHints> watched = withNewGroups(hints);
        boolean overLimit = watched.size() >= context.settings().limits().groups()
                && !watched.keySet().containsAll(inventory.selection().watched());
        boolean steady = !trails && !reconnected && earlier == inventory.catalog() && selected == inventory.selection();
        String broker = node.broker().name();
        Rotation turns = new Rotation(poll, watched.size());
        Map<String, GroupOffsets> groups = new HashMap<>();
        Map<String, LastPoll> kept = HashMap.newHashMap(watched.size());
        Consumer<String> passOver = group -> {
            groups.remove(group);
            kept.put(group, Objects.requireNonNull(previous.get(group)));
        };
        Agenda agenda = new Agenda(broker, inventory, turns, steady);
        watched.forEach((group, hint) -> {
            LastPoll before = previous.get(group);
            Map<String, CommittedOffsets> own = committed.getOrDefault(group, Map.of());
            if (before != null && own.isEmpty() && agenda.stillElsewhere(group, hint, before)) {
                kept.put(group, before);
            } else {
                GroupOffsets offsets = new GroupOffsets(own, hint);
                groups.put(group, offsets);
                agenda.add(group, offsets, before);
            }
        });

        readConnections(pass, groups, agenda.members);
        agenda.members.stream()
                .filter(group -> !Objects.requireNonNull(groups.get(group)).saidOffline())
                .forEach(agenda.idle::remove);
        // A slave's copy trails the master's, and a counter must not take the catching up for growth.
        Map<String, List<QueueSample>> ends =
                queues.readEnds(pass, groups, trails ? List.of() : agenda.retries, broker, turns);
        agenda.idle.forEach((group, before) -> {
            if (Objects.requireNonNull(groups.get(group)).repeats(before, ends, inventory.catalog())) {
                passOver.accept(group);
            }
        });

        queues.sample(pass, groups, ends, broker, turns);
        new QueueDetails(context, broker, pass, server.recordsPulls()).read(groups, previous);
        groups.forEach((group, offsets) -> {
            if (!trails) {
                noteUncommitted(group, offsets, steady ? previous.get(group) : null);
            }
            kept.put(group, offsets.toKeep(agenda.elsewhere(group, offsets)));
        });
        previous = kept;
        queues.keep(previous);
        BrokerReading reading = reading(pass, groups, true, trails, overLimit);
        reconnected = trails || pass.outage() != null;
        return reading;
    }

    /** That no offset is missing is said once, and not again at each poll. */
    private void noteUncommitted(String group, GroupOffsets offsets, @Nullable LastPoll before) {
        ReadHints hint = offsets.hint;
        String broker = node.broker().name();
        boolean listedHere = offsets.connections != null
                ? offsets.connections.online()
                : hint.listing().all().contains(broker);
        if (hint.online() || listedHere) {
            // A member's first heartbeat creates the retry topic, but only on the brokers that it has reason to come
            // to.
            boolean hasRetries = listedHere
                    || !offsets.samples.isEmpty()
                    || inventory.catalog().mayHold(Names.RETRY + group);
            Set<String> lacking = offsets.uncommitted(group, hasRetries);
            offsets.noneMissing = lacking.isEmpty();
            if (!offsets.noneMissing || before == null || !before.noneMissing()) {
                offsets.found.add(new Observation.OffsetsMissing(broker, lacking));
            }
        }
    }

    public BrokerReading readSensitive(Map<String, ReadHints> hints) {
        Pass pass = new Pass(context, server);
        Map<String, GroupOffsets> groups = queues.readSensitive(pass, previous);
        readConnections(
                pass,
                groups,
                groups.keySet().stream()
                        .filter(group ->
                                hints.getOrDefault(group, ReadHints.NEW).urgent())
                        .toList());
        return reading(pass, groups, false, false, false);
    }

    private BrokerReading reading(
            Pass pass, Map<String, GroupOffsets> groups, boolean full, boolean trails, boolean overLimit) {
        if (pass.outage() == null && !identified()) {
            throw new Failure(Failure.Reason.UNREACHABLE, "the connection ended during a poll");
        }
        var source = new Observation.Source(node.broker().name(), trails, reconnected, inventory.catalog());
        Selection selection = inventory.selection();
        return new BrokerReading(
                source,
                full,
                selection,
                new HashMap<>(Maps.transformValues(groups, offsets -> offsets.observations(source))),
                overLimit,
                pass.outage(),
                full ? pass.failure() : null);
    }

    private Map<String, Map<String, CommittedOffsets>> readOffsets(Pass pass) {
        try {
            Map<String, Map<String, CommittedOffsets>> offsets = pass.require(Server::offsets);
            inventory.refresh(pass, offsets, config);
            return offsets;
        } catch (Failure failure) {
            distrust();
            throw failure;
        }
    }

    /** Each group that is already known, and new ones up to the limit. */
    private Map<String, ReadHints> withNewGroups(Map<String, ReadHints> known) {
        if (known.keySet().containsAll(inventory.selection().watched())) {
            return known;
        }
        Map<String, ReadHints> all = new HashMap<>(known);
        for (String group : inventory.selection().watched()) {
            if (all.size() < context.settings().limits().groups()) {
                all.putIfAbsent(group, ReadHints.NEW);
            }
        }
        return all;
    }

    private void readConnections(Pass pass, Map<String, GroupOffsets> groups, Collection<String> due) {
        String broker = node.broker().name();
        Map<String, Connections> answers = pass.gather(due, Server::connections);
        for (String group : due) {
            GroupOffsets offsets = Objects.requireNonNull(groups.get(group));
            Connections said = answers.get(group);
            offsets.connections = said;
            offsets.found.add(
                    said == null
                            ? new Observation.MembersUnknown(broker)
                            : new Observation.MembersListed(broker, false, said));
            if (said != null) {
                offsets.expect(said.subscriptions().keySet());
            }
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
