package io.rocketmqlag.consumers;

import com.google.common.collect.Sets;
import io.rocketmqlag.backlog.ClientProgress;
import io.rocketmqlag.backlog.SubscriptionStatus;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.QueueKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what members said into evidence about offsets. */
public final class MemberProgress {
    /** A member that is the only one to know its position is taken to have stopped once it has been silent this long. */
    private static final long SILENCE_MILLIS = 12_000;

    private final Roster roster;
    private final Set<String> subscribed;
    private final Set<String> filtered;

    /** Topics in which a member that still answers holds a queue, as one does by manual assignment. */
    private final Set<String> held = new HashSet<>();

    private final SubscriptionStatus inOtherTopics;
    private final boolean untried;
    private final boolean allDescribed;

    /** By topic, as are the unacknowledged messages. */
    private final Map<String, Map<QueueKey, ClientProgress.Position>> positions = new HashMap<>();

    private final Map<String, Map<String, ClientProgress.Unacked>> unacked = new HashMap<>();

    public MemberProgress(Roster roster, long now) {
        this.roster = roster;
        this.subscribed = new HashSet<>(roster.topics());
        this.filtered = roster.filteredTopics();
        this.inOtherTopics = interestInOtherTopics(roster, subscribed.isEmpty());
        this.untried = roster.untried();
        this.allDescribed = roster.members().stream().allMatch(member -> member.info() != null);
        for (Member member : roster.members()) {
            // Among members that share the queues, one that broadcasts holds none of them for the group.
            if (member.info() != null
                    && (roster.kind().copiesToEveryMember()
                            || member.info().setup().model() != ClientInfo.Model.BROADCASTING)) {
                hear(member, member.info(), now);
            }
        }
    }

    /** The topics that the members subscribe to, or hold queues of. */
    public Set<String> topics() {
        return Sets.union(subscribed, held);
    }

    /** A broker that is not among these, on which a member holds a queue of the topic. */
    public @Nullable String brokerBeyond(String topic, Set<String> known) {
        for (QueueKey queue : positions.getOrDefault(topic, Map.of()).keySet()) {
            if (!known.contains(queue.broker())) {
                return queue.broker();
            }
        }
        return null;
    }

    public ClientProgress of(String topic) {
        return new ClientProgress(
                roster.kind(),
                subscribed.contains(topic) || held.contains(topic) ? SubscriptionStatus.SUBSCRIBED : inOtherTopics,
                roster.start(),
                filtered.contains(topic),
                allowance(filtered.contains(topic)),
                allDescribed,
                positions.getOrDefault(topic, Map.of()),
                unacked.getOrDefault(topic, Map.of()));
    }

    private void hear(Member member, ClientInfo info, long now) {
        long at = roster.kind().onlyMembersKnowProgress() && member.failures() > 0
                ? Math.max(member.heardAt(), now - SILENCE_MILLIS)
                : member.heardAt();
        info.queues().forEach((queue, state) -> {
            if (Names.isRetryTopic(queue.topic())) {
                return;
            }
            long trailsBy = (info.setup().pulls() ? ConsumerKind.longestAllowance(false) : 0)
                    + (filtered.contains(queue.topic()) ? ConsumerKind.FILTER_SKIP_MILLIS : 0);
            positions
                    .computeIfAbsent(queue.topic(), topic -> new HashMap<>())
                    .merge(
                            queue,
                            new ClientProgress.Position(
                                    member.id(),
                                    state.next(),
                                    at,
                                    state.buffered() == 0,
                                    state.buffered() == 0 ? trailsBy : 0),
                            roster.kind().copiesToEveryMember() ? MemberProgress::slower : MemberProgress::later);
            if (member.current() != null) {
                held.add(queue.topic());
            }
        });
        info.unacked()
                .forEach((queue, count) -> unacked.computeIfAbsent(queue.topic(), topic -> new HashMap<>())
                        .merge(
                                queue.broker(),
                                new ClientProgress.Unacked(count, at),
                                (one, other) -> new ClientProgress.Unacked(
                                        one.messages() + other.messages(), Math.min(one.at(), other.at()))));
    }

    private static SubscriptionStatus interestInOtherTopics(Roster roster, boolean namesNone) {
        if (!roster.online()) {
            return SubscriptionStatus.NOBODY;
        } else if (namesNone) {
            return SubscriptionStatus.UNSTATED;
        }
        boolean certain = roster.allHeard()
                && Objects.equals(roster.connections(), roster.members().size());
        return certain ? SubscriptionStatus.DISOWNED : SubscriptionStatus.UNLISTED;
    }

    private long allowance(boolean filters) {
        if (roster.nobody()) {
            return 0;
        } else if (!roster.online()) {
            return ConsumerKind.longestAllowance(false);
        }
        return filters && untried
                ? ConsumerKind.longestAllowance(true)
                : roster.kind().allowance(filters);
    }

    private static ClientProgress.Position slower(ClientProgress.Position one, ClientProgress.Position other) {
        if ((one.trailsBy() == 0) != (other.trailsBy() == 0)) {
            return one.trailsBy() == 0 ? one : other;
        } else if (one.next() == other.next()) {
            return later(one, other);
        }
        return other.next() < 0 || (one.next() >= 0 && one.next() < other.next()) ? one : other;
    }

    private static ClientProgress.Position later(ClientProgress.Position one, ClientProgress.Position other) {
        return one.at() >= other.at() ? one : other;
    }
}
