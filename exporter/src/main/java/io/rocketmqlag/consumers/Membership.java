package io.rocketmqlag.consumers;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.rocketmqlag.backlog.ClientProgress;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges what each server says of a group's members with what the members say themselves. */
public final class Membership {
    /** Offsets that advance this recently, with nobody listed, betray consumers that send no heartbeat to a broker. */
    private static final long UNSEEN_CONSUMER_MILLIS = 120_000;

    /** A member that has just left commits one last time. */
    private static final long LAST_COMMIT_MILLIS = 20_000;

    /** A healthy member has committed an offset for each of its queues this long after it was dealt them. */
    private static final long SETTLING_MILLIS = 45_000;

    private static final long DEPARTURES_KEPT_MILLIS = 10 * 60_000;
    private static final int MOST_DEPARTURES = 100;

    private final String group;
    private final Map<String, Connections> byBroker = new TreeMap<>();
    private final Map<String, Connections> byProxy = new TreeMap<>();
    private final Map<String, Set<String>> uncommitted = new TreeMap<>();
    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, Pace> paces = new TreeMap<>();
    private final Map<String, ThreadSample> threads = new TreeMap<>();
    private final List<Long> departures = new ArrayList<>(0);
    private @Nullable Listed together;
    private Roster last = Roster.UNKNOWN;
    private MemberListing listing = MemberListing.NONE;
    private boolean grpc;
    private boolean seenOnBroker;
    private long joinedAt = Times.LONG_AGO;
    private long onlineAt = Times.LONG_AGO;
    private long movedUnseenAt = Times.LONG_AGO;
    private boolean movedUnseenTwice;

    public Membership(String group) {
        this.group = group;
    }

    public void observe(Observation.MembersListed listed, long now) {
        Map<String, Connections> servers = listed.proxy() ? byProxy : byBroker;
        Connections before = servers.get(listed.server());
        boolean same = listed.connections().equals(before);
        listing = listing.heard(listed.server(), !same);
        if (same) {
            return;
        }
        // Most servers say the same, so one copy does for all.
        servers.put(
                listed.server(),
                servers().filter(listed.connections()::equals).findFirst().orElse(listed.connections()));
        together = Listed.of(byProxy.values(), byBroker.values());
        seenOnBroker |= !listed.proxy() && listed.connections().online();
        if (before == null || !before.clientIds().equals(listed.connections().clientIds())) {
            int left = takeAttendance(now);
            departures.addAll(Collections.nCopies(Math.min(left, MOST_DEPARTURES - departures.size()), now));
        }
    }

    public void recall(Remembered past) {
        seenOnBroker |= past.seenOnBroker();
    }

    /** Whether it has had members that did not come through a proxy. */
    public boolean seenOnBroker() {
        return seenOnBroker;
    }

    public void observe(Observation.OffsetsMissing missing) {
        uncommitted.compute(
                missing.broker(),
                (broker, before) -> members.isEmpty() || missing.topics().isEmpty() ? null : missing.topics());
    }

    public void observe(Observation.ClientAsked asked) {
        members.computeIfPresent(asked.client(), (id, member) -> member.asked(asked.at()));
    }

    public void observe(Observation.ClientAnswered answer) {
        members.computeIfPresent(
                answer.client(),
                (id, member) -> new Member(
                        id,
                        answer.info(),
                        answer.askedAt(),
                        Times.UNKNOWN,
                        0,
                        paces.computeIfAbsent(id, key -> new Pace()).observe(answer.info(), answer.askedAt())));
    }

    public void observe(Observation.ClientFailed failed) {
        members.computeIfPresent(failed.client(), (id, member) -> member.failed(failed.left()));
    }

    public void observe(ThreadDump dump) {
        Member member = members.get(dump.client());
        if (member != null) {
            boolean pops = member.info() != null && !member.info().unacked().isEmpty();
            threads.compute(dump.client(), (id, before) -> ThreadSample.of(dump, group, pops));
        }
    }

    /** A server that cannot be read no longer knows who is connected. */
    public void lose(String server, long now) {
        byBroker.remove(server);
        byProxy.remove(server);
        together = Listed.of(byProxy.values(), byBroker.values());
        takeAttendance(now);
    }

    /** The broker is gone for good. */
    public void forget(String broker, long now) {
        lose(broker, now);
        uncommitted.remove(broker);
    }

    /** Returns how many have left. */
    private int takeAttendance(long now) {
        Set<String> listed =
                servers().flatMap(said -> said.clientIds().stream()).collect(Collectors.toSet());
        int before = members.size();
        members.keySet().retainAll(listed);
        paces.keySet().retainAll(listed);
        threads.keySet().retainAll(listed);
        int left = before - members.size();
        joinedAt = members.size() < listed.size() ? now : joinedAt;
        listed.forEach(id -> members.computeIfAbsent(id, key -> Member.unheard(key, now)));
        grpc = members.values().stream().allMatch(Member::grpc);
        listing = members.isEmpty() ? MemberListing.NONE : MemberListing.of(group, byBroker, listing.outdated());
        return left;
    }

    private Stream<Connections> servers() {
        return Listed.online(byProxy.values(), byBroker.values());
    }

    /** The thread samples taken since this time, by client. */
    public Map<String, ThreadSample> threadsSince(long time) {
        return ImmutableMap.copyOf(Maps.filterValues(threads, sample -> sample.at() >= time));
    }

    public MemberListing listing() {
        return listing;
    }

    public Set<String> proxiesHeard() {
        return Set.copyOf(byProxy.keySet());
    }

    /** The brokers through which a member can be asked. */
    public List<String> routesTo(String client) {
        return byBroker.entrySet().stream()
                .filter(entry -> entry.getValue().clientIds().contains(client))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** {@code topics} are the group's, and {@code consumedAt} is when it last advanced on any. */
    public Roster roster(ClusterView cluster, Set<String> topics, long consumedAt, long now) {
        Listed said = together;
        if (said == null) {
            return emptyRoster(cluster, topics, consumedAt, now);
        }
        Map<String, String> listed = said.subscriptions();
        Connections latest = said.latest();
        long assignedAt = Math.min(joinedAt, said.assignedAt());
        long since = assignedAt;
        List<ClientInfo> described = new ArrayList<>(members.size());
        for (Member member : members.values()) {
            if (member.info() != null) {
                described.add(member.info());
                since = Math.min(since, member.info().setup().startedAt());
            }
        }
        ConsumerKind kind = latest.kind().inViewOf(described, grpc, cluster.tellsToPop(group));
        boolean settled = now - assignedAt >= SETTLING_MILLIS;
        boolean byHand = kind.applicationPolls() && listed.isEmpty();
        return new Roster(
                said.connections(),
                kind,
                new ClientProgress.Start(latest.fromFirstOffset(), byHand, settled ? since : Times.UNKNOWN),
                grpc || !said.direct(),
                caution(kind, listed.keySet(), settled),
                departures.isEmpty()
                        ? 0
                        : (int) departures.stream()
                                .filter(at -> now - at < DEPARTURES_KEPT_MILLIS)
                                .count(),
                listed,
                List.copyOf(members.values()));
    }

    private Roster emptyRoster(ClusterView cluster, Set<String> topics, long consumedAt, long now) {
        boolean unseen = movedAgain(consumedAt)
                ? consumedAt - movedUnseenAt < UNSEEN_CONSUMER_MILLIS
                : movedUnseenTwice && now - movedUnseenAt < UNSEEN_CONSUMER_MILLIS;
        boolean certain = !byBroker.isEmpty()
                && cluster.wouldSeeMembers(topics)
                && !unseen
                && (!cluster.proxyRuns() || seenOnBroker || !byProxy.isEmpty());
        // A group that ran and left no offset in a queue left before that queue's messages came.
        boolean fromFirst =
                onlineAt == Times.LONG_AGO ? !byBroker.isEmpty() : last.start().fromFirstOffset();
        return new Roster(
                certain ? Integer.valueOf(0) : null,
                last.kind(),
                new ClientProgress.Start(fromFirst, last.start().byHand(), Times.UNKNOWN),
                false,
                Roster.Caution.NONE,
                0,
                Map.of(),
                List.of());
    }

    private Roster.Caution caution(ConsumerKind kind, Set<String> subscribed, boolean settled) {
        if (uncommitted.isEmpty() || byBroker.values().stream().noneMatch(Connections::java5)) {
            return Roster.Caution.NONE;
        }
        List<String> lacking = uncommitted.values().stream()
                .flatMap(Set::stream)
                .filter(topic -> kind.looksUpOffsets(Names.isRetryTopic(topic))
                        && (Names.isRetryTopic(topic) || subscribed.contains(topic)))
                .toList();
        if (lacking.isEmpty()) {
            return Roster.Caution.NONE;
        }
        return settled && members.size() > 1 && !lacking.stream().allMatch(Names::isRetryTopic)
                ? Roster.Caution.ASK_ONCE
                : Roster.Caution.ASK_ONCE_IF_LATE;
    }

    private boolean movedAgain(long consumedAt) {
        return consumedAt > movedUnseenAt && consumedAt > onlineAt + LAST_COMMIT_MILLIS;
    }

    /** One jump of the offsets with nobody listed is an operator's reset; a second is somebody consuming. */
    public void remember(Roster roster, long consumedAt, long now) {
        if (roster.online()) {
            onlineAt = now;
        } else if (movedAgain(consumedAt)) {
            movedUnseenTwice = consumedAt - movedUnseenAt < UNSEEN_CONSUMER_MILLIS;
            movedUnseenAt = consumedAt;
        }
        departures.removeIf(at -> now - at >= DEPARTURES_KEPT_MILLIS);
        last = roster;
    }
}
