package io.rocketmqlag.capacity;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ConsumerKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work that one message of a group's traffic makes, in seconds of a thread, and how that falls on its queues and
 * members. Each member is limited by its threads, and for an orderly consumer each queue by its one thread.
 */
public final class Workload {
    /** Clients time their calls in whole milliseconds, and handing a message over is never free. */
    private static final double SHORTEST_SECONDS = 0.0001;

    /** A member is the limit when the group could take this much more if its work were spread evenly. */
    private static final double UNEVEN = 1.25;

    private final ConsumerKind kind;
    private final boolean orderly;
    private final int members;

    /** By topic and queue, at the members' mean consume time. */
    private final double[][] work;

    private double total;
    private int threadsEach;

    private double byThreads = Double.POSITIVE_INFINITY;
    private double byQueues = Double.POSITIVE_INFINITY;
    private double ifEven;
    private int threadsOfBusiest;

    private Workload(ConsumerKind kind, boolean orderly, int members, int topics) {
        this.kind = kind;
        this.orderly = orderly;
        this.members = members;
        this.work = new double[topics][];
    }

    /**
     * Absent unless every member has given its pool size, every queue has an owner, and some message has been timed.
     *
     * @param passing for each filtered topic, the share of its messages that reach the listener
     */
    static @Nullable Workload of(Evidence evidence, double[][] shares, Map<String, Double> passing) {
        Roster roster = evidence.roster();
        Map<String, ClientInfo> clients = new HashMap<>();
        for (Member member : roster.members()) {
            if (member.info() == null || member.info().threads() == 0) {
                return null;
            }
            clients.put(member.id(), member.info());
        }
        ListenerTimes times = new ListenerTimes(clients.values(), evidence.trace());
        if (!times.known()
                || (roster.kind().dealsQueues()
                        && evidence.topics().stream()
                                .flatMap(topic -> topic.queues().stream())
                                .anyMatch(queue -> !clients.containsKey(queue.owner())))) {
            return null;
        }
        Workload load = new Workload(
                roster.kind(), clients.values().stream().anyMatch(ClientInfo::orderly), clients.size(), shares.length);
        Map<String, Double> busy = new HashMap<>();

        for (int t = 0; t < shares.length; t++) {
            TopicLag topic = evidence.topics().get(t);
            double passes = passing.getOrDefault(topic.topic(), 1.0);
            double usual = Math.max(SHORTEST_SECONDS, times.ofGroup(topic.topic()));
            Map<String, Double> own = ImmutableMap.copyOf(Maps.transformValues(
                    clients, client -> Math.max(SHORTEST_SECONDS, times.of(client, topic.topic()))));
            load.work[t] = new double[shares[t].length];
            for (int q = 0; q < shares[t].length; q++) {
                double share = shares[t][q] * passes;
                String owner = topic.queues().get(q).owner();

                load.work[t][q] = share * usual;
                for (String id : roster.kind().dealsQueues() && owner != null ? Set.of(owner) : clients.keySet()) {
                    ClientInfo client = Objects.requireNonNull(clients.get(id));
                    double seconds = Objects.requireNonNull(own.get(id));
                    busy.merge(id, share * seconds, Double::sum);
                    load.byQueues = Math.min(
                            load.byQueues,
                            1 / (share * Math.max(client.orderly() ? seconds : 0, client.pullSeconds())));
                }
            }
        }

        load.total = Stream.of(load.work).flatMapToDouble(Arrays::stream).sum();
        load.spread(clients, busy);
        return Double.isFinite(load.byThreads) ? load : null;
    }

    /** {@code busy} is each member's work: for its own queues, or for all where queues are not dealt out. */
    private void spread(Map<String, ClientInfo> clients, Map<String, Double> busy) {
        double together = 0;
        int threads = 0;
        for (Map.Entry<String, Double> member : busy.entrySet()) {
            int own = Objects.requireNonNull(clients.get(member.getKey())).threads();
            double rate = own / member.getValue();
            together += rate;
            threads += own;
            if (rate < byThreads) {
                byThreads = rate;
                threadsOfBusiest = own;
            }
        }
        threadsEach = Math.max(1, Math.round((float) threads / busy.size()));
        byThreads = kind.sharesQueues() ? together : byThreads;
        ifEven = kind.dealsQueues() ? threads / total : kind.sharesQueues() ? together : together / busy.size();
    }

    Capacity.Ceiling ceiling() {
        Limit limit = byQueues <= byThreads * 1.001
                ? Limit.QUEUES
                : ifEven > UNEVEN * byThreads ? Limit.MEMBER : Limit.THREADS;
        return new Capacity.Ceiling(Math.min(byThreads, byQueues), limit, false);
    }

    /** Members beyond this many would get no queue, or only copies. */
    int usefulMembers() {
        return kind.dealsQueues() ? queues() : kind.copiesToEveryMember() ? members : Integer.MAX_VALUE;
    }

    int queues() {
        int most = 0;
        for (double[] topic : work) {
            most = Math.max(most, topic.length);
        }
        return most;
    }

    /** The members whose threads this traffic would just fill, if it could be spread evenly. */
    double membersFilled(double traffic) {
        return traffic * total / threadsEach;
    }

    /** The utilization of the busiest of this many members, with queues dealt out in the clients' default way. */
    double busiest(double traffic, int count) {
        if (!kind.dealsQueues()) {
            return membersFilled(traffic) / (kind.sharesQueues() ? count : 1);
        }
        double[] busy = new double[count];
        for (double[] topic : work) {
            for (int member = 0, queue = 0; queue < topic.length; member++) {
                for (int end = queue + topic.length / count + (member < topic.length % count ? 1 : 0);
                        queue < end;
                        queue++) {
                    // An orderly queue cannot use more than its one thread, wherever it is.
                    busy[member] += orderly ? Math.min(1, traffic * topic[queue]) : traffic * topic[queue];
                }
            }
        }
        return Doubles.max(busy) / threadsEach;
    }

    /** The utilization of the busiest member's threads as the group is now. */
    double threadUse(double traffic) {
        return traffic / byThreads;
    }

    /** The same for its busiest queue, where a queue has a limit of its own. */
    double queueUse(double traffic) {
        return traffic / byQueues;
    }

    int threadsOfBusiest() {
        return threadsOfBusiest;
    }
}
