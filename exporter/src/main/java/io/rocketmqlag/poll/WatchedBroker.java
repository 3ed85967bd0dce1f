package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.rocketmq.Failure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One broker name: which of its nodes to read, and how the last read went. */
final class WatchedBroker implements AutoCloseable {
    final BrokerId id;
    private final Context context;
    private final Map<Node, NodeReader> readers = new LinkedHashMap<>();
    private @Nullable Node node;
    private Catalog catalog = Catalog.UNREAD;
    private Selection selection = Selection.NONE;
    private @Nullable Failure outage;
    private @Nullable Failure fault;
    private boolean overLimit;
    private @Nullable Long busySince;
    private boolean pollDue = true;

    WatchedBroker(BrokerId id, Context context) {
        this.id = id;
        this.context = context;
    }

    /** Masters come first. */
    void useNodes(List<Node> nodes) {
        Map<Node, NodeReader> before = new HashMap<>(readers);
        readers.clear();
        for (Node listed : nodes) {
            NodeReader reader = before.remove(listed);
            readers.put(listed, reader != null ? reader : new NodeReader(context, listed.address()));
            pollDue |= reader == null && !up();
        }
        before.values().forEach(NodeReader::close);
    }

    List<Node> nodes() {
        return List.copyOf(readers.keySet());
    }

    boolean pollDue() {
        return pollDue;
    }

    void requestPoll() {
        pollDue = true;
    }

    /** The read to run next on a worker, if the broker is free and has one. */
    @Nullable
    Supplier<BrokerReading> nextRead(Map<String, Interest> interests, long round, boolean sensitiveDue) {
        if (busy()) {
            return null;
        }
        Node current = node;
        NodeReader reader = readers.get(current);
        Supplier<BrokerReading> read = null;
        if (pollDue) {
            Map<Node, NodeReader> candidates = new LinkedHashMap<>(readers);
            read = () -> readFirstThatAnswers(candidates, interests, round);
        } else if (sensitiveDue
                && up()
                && current != null
                && reader != null
                && !selection.sensitive().isEmpty()) {
            read = () -> reader.readSensitive(current, interests);
        }
        pollDue = false;
        busySince = read == null ? null : context.now();
        return read;
    }

    private static BrokerReading readFirstThatAnswers(
            Map<Node, NodeReader> candidates, Map<String, Interest> interests, long round) {
        Failure first = null;
        for (var candidate : candidates.entrySet()) {
            try {
                return candidate.getValue().readAll(candidate.getKey(), interests, round);
            } catch (Failure failure) {
                first = first == null ? failure : first;
            }
        }
        throw first != null
                ? first
                : new Failure(Failure.Reason.UNREACHABLE, "its address now belongs to another broker");
    }

    void finished(BrokerReading reading) {
        busySince = null;
        node = reading.node();
        catalog = reading.catalog();
        selection = reading.selection();
        outage = reading.outage();
        if (reading.full()) {
            fault = reading.fault();
            overLimit = reading.overLimit();
        }
    }

    void failed(Failure failure) {
        busySince = null;
        outage = failure;
    }

    /** True once, when a read has run for so long that what the last one found is no longer current. */
    boolean becameOverdue() {
        long allowed = context.pollMillis()
                + context.settings().brokers().requestTimeout().toMillis();
        if (busySince == null || outage != null || context.now() - busySince <= allowed) {
            return false;
        }
        outage = new Failure(Failure.Reason.TIMEOUT, "a poll has been running for over " + allowed + " ms");
        return true;
    }

    boolean busy() {
        return busySince != null;
    }

    /** Whether any node answers. */
    boolean readable() {
        return node != null && outage == null;
    }

    boolean up() {
        return node != null && node.master() && outage == null;
    }

    String address() {
        return node != null && outage == null
                ? node.address()
                : readers.keySet().stream().map(Node::address).findFirst().orElse("");
    }

    Catalog catalog() {
        return catalog;
    }

    Selection selection() {
        return selection;
    }

    boolean overLimit() {
        return overLimit;
    }

    /** Refusals are reported by request, so they are left out here unless they stop the whole read. */
    void describeProblems(String name, Map<String, String> problems) {
        if (outage != null) {
            problems.put(name + " cannot be read", address() + ": " + outage.text());
        } else if (node != null && !node.master()) {
            problems.put(
                    name + " has no master that answers",
                    "the slave " + address() + " is read, and may be a minute behind");
        } else if (fault != null && fault.reason() != Failure.Reason.DENIED) {
            problems.put(name + " fails some requests", fault.text());
        }
    }

    @Override
    public void close() {
        readers.values().forEach(NodeReader::close);
    }
}
