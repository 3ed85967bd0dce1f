package io.rocketmqlag.consumers;

import io.rocketmqlag.backlog.Abandonment;
import io.rocketmqlag.backlog.Witness;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns what members said into evidence about offsets. The spans follow from the clients' default timers. */
public final class Witnesses {
    /** A push consumer commits every 5 s, and first after 10 s. */
    private static final long PUSH_COMMIT = 12_000;
    /** A lite-pull consumer notes its offset inside poll every 5 s, and sends it on a 5 s timer. */
    private static final long PULL_COMMIT = 20_000;
    /** The broker commits for a POP consumer on delivery. */
    private static final long POP_COMMIT = 5_000;
    /** Messages that a filter rejects are skipped when a held pull is rechecked, every 5 s. */
    private static final long FILTER_SKIP = 8_000;
    /** A POP request skips them only when its long poll ends. */
    private static final long POP_FILTER_SKIP = 30_000;

    private final Roster roster;
    private final Set<String> subscribed;
    private final Set<String> filtered;

    /** Topics in which a member that still answers holds a queue, as one does by manual assignment. */
    private final Set<String> held = new HashSet<>();

    private final Abandonment.Interest inOtherTopics;
    private final boolean untried;
    private final boolean allDescribed;

    /** By topic, as are the unacknowledged messages. */
    private final Map<String, Map<QueueKey, Witness.Position>> positions = new HashMap<>();

    private final Map<String, Map<String, Witness.Unacked>> unacked = new HashMap<>();

    public Witnesses(Roster roster, long now) {
        this.roster = roster;
        this.subscribed = roster.topics();
        this.filtered = roster.filteredTopics();
        this.inOtherTopics = interestInOtherTopics(roster, subscribed.isEmpty());
        this.untried = roster.untried();
        this.allDescribed = roster.members().stream().allMatch(member -> member.info() != null);
        for (Member member : roster.members()) {
            if (member.info() != null) {
                hear(member, member.info(), now);
            }
        }
    }

    /** The topics that the members subscribe to. */
    public Set<String> subscribed() {
        return subscribed;
    }

    public Witness of(String topic) {
        return new Witness(
                roster.mode(),
                subscribed.contains(topic) || held.contains(topic) ? Abandonment.Interest.SUBSCRIBED : inOtherTopics,
                roster.fromFirstOffset(),
                allowance(filtered.contains(topic)),
                allDescribed,
                positions.getOrDefault(topic, Map.of()),
                unacked.getOrDefault(topic, Map.of()));
    }

    private void hear(Member member, ClientInfo info, long now) {
        // Only the member itself knows what it holds. When it falls silent, it is taken to have stopped.
        boolean soleWitness = roster.mode() == Mode.BROADCAST || roster.mode() == Mode.POP;
        long at =
                soleWitness && member.failures() > 0 ? Math.max(member.heardAt(), now - PUSH_COMMIT) : member.heardAt();
        info.queues().forEach((queue, state) -> {
            long trailsBy = (info.pulls() ? PULL_COMMIT : 0) + (filtered.contains(queue.topic()) ? FILTER_SKIP : 0);
            positions
                    .computeIfAbsent(queue.topic(), topic -> new HashMap<>())
                    .merge(
                            queue,
                            new Witness.Position(member.id(), state.next(), at, state.buffered() == 0 ? trailsBy : 0),
                            roster.mode() == Mode.BROADCAST ? Witnesses::slower : Witnesses::later);
            if (member.current() != null) {
                held.add(queue.topic());
            }
        });
        info.unacked()
                .forEach((queue, count) -> unacked.computeIfAbsent(queue.topic(), topic -> new HashMap<>())
                        .merge(
                                queue.broker(),
                                new Witness.Unacked(count, at),
                                (one, other) -> new Witness.Unacked(
                                        one.messages() + other.messages(), Math.min(one.at(), other.at()))));
    }

    private static Abandonment.Interest interestInOtherTopics(Roster roster, boolean namesNone) {
        if (!roster.online()) {
            return Abandonment.Interest.NOBODY;
        } else if (namesNone) {
            return Abandonment.Interest.UNSTATED;
        }
        boolean certain = roster.allHeard()
                && Objects.equals(roster.connections(), roster.members().size());
        return certain ? Abandonment.Interest.DISOWNED : Abandonment.Interest.UNLISTED;
    }

    private long allowance(boolean filters) {
        if (roster.nobody()) {
            return 0;
        } else if (!roster.online()) {
            return PULL_COMMIT;
        } else if (filters && (roster.mode() == Mode.POP || untried)) {
            return POP_COMMIT + POP_FILTER_SKIP;
        }
        return (filters ? FILTER_SKIP : 0)
                + switch (roster.mode()) {
                    case PULL -> PULL_COMMIT;
                    case POP -> POP_COMMIT;
                    case PUSH, BROADCAST -> PUSH_COMMIT;
                };
    }

    private static Witness.Position slower(Witness.Position one, Witness.Position other) {
        if ((one.trailsBy() == 0) != (other.trailsBy() == 0)) {
            return one.trailsBy() == 0 ? one : other;
        } else if (one.next() == other.next()) {
            return later(one, other);
        }
        return other.next() < 0 || (one.next() >= 0 && one.next() < other.next()) ? one : other;
    }

    private static Witness.Position later(Witness.Position one, Witness.Position other) {
        return one.at() >= other.at() ? one : other;
    }
}
