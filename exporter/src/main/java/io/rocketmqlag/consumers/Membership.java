package io.rocketmqlag.consumers;

import io.rocketmqlag.cluster.ClientAnswer;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.Times;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Merges what each server says of a group's members with what the members say themselves. */
public final class Membership {
    /** Offsets that advance this recently, with nobody listed, betray consumers that send no heartbeat to a broker. */
    private static final long UNSEEN_CONSUMER_MILLIS = 120_000;
    /** A member that has just left commits one last time. */
    private static final long LAST_COMMIT_MILLIS = 20_000;

    /**
     * What the brokers say beyond the connections.
     *
     * @param holderAnswered a broker that holds the group's topics is readable
     * @param proxyRuns the cluster has a cluster-mode proxy
     * @param toldToPop a broker assigns the group to POP, which counts until a member says otherwise
     */
    public record Surroundings(boolean holderAnswered, boolean proxyRuns, boolean toldToPop) {}

    private final String group;
    private final Map<String, Connections> byBroker = new TreeMap<>();
    private final Map<String, Connections> byProxy = new TreeMap<>();
    private final Map<String, Set<String>> uncommitted = new HashMap<>(4);
    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, Pace> paces = new HashMap<>();
    private Mode mode = Mode.PUSH;
    private boolean fromFirstOffset;
    private boolean seenOnBroker;
    private @Nullable Long onlineAt;
    private long movedUnseenAt = Times.LONG_AGO;
    private boolean movedUnseenTwice;
    private @Nullable ThreadSample threads;

    public Membership(String group) {
        this.group = group;
    }

    public void brokerSays(String broker, Connections connections) {
        byBroker.put(broker, connections);
        seenOnBroker |= connections.online();
    }

    public void proxySays(String proxy, Connections connections) {
        byProxy.put(proxy, connections);
    }

    /** {@code topics} gives those in which the group has a queue without an offset there, retry topic included. */
    public void offsetsMissing(String broker, Supplier<Set<String>> topics) {
        if (byBroker.getOrDefault(broker, Connections.OFFLINE).online()) {
            uncommitted.put(broker, topics.get());
        } else {
            uncommitted.remove(broker);
        }
    }

    /** The broker is gone for good. */
    public void forget(String broker) {
        lose(broker);
        uncommitted.remove(broker);
    }

    /** A server that cannot be read no longer knows who is connected. */
    public void lose(String server) {
        byBroker.remove(server);
        byProxy.remove(server);
    }

    public void heard(String client, ClientAnswer answer, long askedAt) {
        if (!members.containsKey(client)) {
            return;
        }
        ClientInfo info = answer.info();
        Double pace = paces.computeIfAbsent(client, id -> new Pace()).observe(info, askedAt);
        members.put(client, new Member(client, info, askedAt, 0, pace));
        if (answer.stacks() != null) {
            threads = ThreadSample.of(answer.stacks(), group, !info.unacked().isEmpty(), client, askedAt);
        }
    }

    public void unanswered(String client) {
        members.computeIfPresent(
                client, (id, member) -> new Member(id, member.info(), member.heardAt(), member.failures() + 1, null));
    }

    /**
     * The client says that it has left, so it holds nothing. It stays a member while a broker lists it, since the
     * others still deal it queues, and it may come back under the same id.
     */
    public void left(String client) {
        members.computeIfPresent(
                client, (id, member) -> new Member(id, null, member.heardAt(), member.failures() + 1, null));
    }

    /** The latest thread sample, if it was taken since this time and its client is still a member. */
    public @Nullable ThreadSample threadsSince(long time) {
        if (threads != null && (threads.at() < time || !members.containsKey(threads.client()))) {
            threads = null;
        }
        return threads;
    }

    public boolean heardFromProxy(String proxy) {
        return byProxy.containsKey(proxy);
    }

    /** The brokers through which a member can be asked. */
    public List<String> routesTo(String client) {
        return byBroker.entrySet().stream()
                .filter(entry -> entry.getValue().clientIds().contains(client))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Brings the members up to date with what the servers last said. */
    public Roster roster(Surroundings cluster, long consumedAt, long now) {
        Map<String, Integer> connections = new HashMap<>();
        Map<String, String> listed = new HashMap<>();
        // A proxy lists a client once for each proxy that it has reached.
        byProxy.values().forEach(said -> merge(said, Set.copyOf(said.clientIds()), connections, listed));
        byBroker.values().forEach(said -> merge(said, said.clientIds(), connections, listed));
        members.keySet().retainAll(connections.keySet());
        paces.keySet().retainAll(connections.keySet());
        connections.keySet().forEach(id -> members.computeIfAbsent(id, key -> new Member(key, null, now, 0, null)));
        if (members.isEmpty()) {
            return emptyRoster(cluster, consumedAt, now);
        }

        onlineAt = now;
        boolean grpc = members.keySet().stream().allMatch(Member::isGrpc);
        if (grpc || pops(cluster)) {
            mode = Mode.POP;
        }
        boolean proxied = grpc || byBroker.values().stream().noneMatch(Connections::online);
        int count = connections.values().stream().mapToInt(Integer::intValue).sum();
        return new Roster(
                count,
                mode,
                fromFirstOffset,
                proxied,
                delicate(listed.keySet()),
                listed,
                List.copyOf(members.values()));
    }

    private void merge(
            Connections said, Collection<String> ids, Map<String, Integer> connections, Map<String, String> listed) {
        if (said.online()) {
            Map<String, Integer> here = new HashMap<>();
            ids.forEach(id -> here.merge(id, 1, Integer::sum));
            here.forEach((id, count) -> connections.merge(id, count, Math::max));
            listed.putAll(said.subscriptions());
            mode = said.mode();
            fromFirstOffset = said.fromFirstOffset();
        }
    }

    private Roster emptyRoster(Surroundings cluster, long consumedAt, long now) {
        boolean certain = !byBroker.isEmpty()
                && cluster.holderAnswered()
                && !consumesUnseen(consumedAt, now)
                && (!cluster.proxyRuns() || seenOnBroker || !byProxy.isEmpty());
        // A group that ran and left no offset in a queue left before that queue's messages came.
        boolean fromFirst = fromFirstOffset || (certain && onlineAt == null);
        return new Roster(certain ? Integer.valueOf(0) : null, mode, fromFirst, false, false, Map.of(), List.of());
    }

    /** A Java client that pops still registers as a push consumer. */
    private boolean pops(Surroundings cluster) {
        List<ClientInfo> heard = members.values().stream()
                .map(Member::info)
                .filter(Objects::nonNull)
                .toList();
        return heard.stream().anyMatch(info -> !info.unacked().isEmpty())
                || (mode == Mode.PUSH && cluster.toldToPop() && heard.stream().allMatch(info -> info.ownQueues() == 0));
    }

    /** Whether a 5.x Java member may hold a queue that has no offset; see {@link Roster#risky}. */
    private boolean delicate(Set<String> subscribed) {
        return mode != Mode.BROADCAST
                && byBroker.values().stream().anyMatch(Connections::java5)
                && uncommitted.values().stream()
                        .flatMap(Set::stream)
                        .anyMatch(topic -> Names.isRetryTopic(topic)
                                ? mode != Mode.PULL
                                : mode != Mode.POP && subscribed.contains(topic));
    }

    /** One jump is an operator's reset; a second is somebody consuming. */
    private boolean consumesUnseen(long consumedAt, long now) {
        if (consumedAt > movedUnseenAt && (onlineAt == null || consumedAt > onlineAt + LAST_COMMIT_MILLIS)) {
            movedUnseenTwice = consumedAt - movedUnseenAt < UNSEEN_CONSUMER_MILLIS;
            movedUnseenAt = consumedAt;
        }
        return movedUnseenTwice && now - movedUnseenAt < UNSEEN_CONSUMER_MILLIS;
    }
}
