package io.rocketmqlag.consumers;

import io.rocketmqlag.backlog.Witness;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import java.util.HashMap;
import java.util.Map;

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

    private Witnesses() {}

    public static Witness of(Roster roster, String topic, long now) {
        boolean filtered = roster.filters(topic);
        Map<QueueKey, Witness.Position> positions = new HashMap<>();
        Map<String, Witness.Unacked> unacked = new HashMap<>();
        for (Member member : roster.members()) {
            ClientInfo info = member.info();
            if (info == null) {
                continue;
            }
            // Only the member itself knows what it holds. When it falls silent, it is taken to have stopped.
            boolean soleWitness = roster.mode() == Mode.BROADCAST || roster.mode() == Mode.POP;
            long at = soleWitness && member.failures() > 0
                    ? Math.max(member.heardAt(), now - PUSH_COMMIT)
                    : member.heardAt();
            long trailsBy = (info.pulls() ? PULL_COMMIT : 0) + (filtered ? FILTER_SKIP : 0);
            info.queues().forEach((queue, held) -> {
                if (queue.topic().equals(topic)) {
                    var position =
                            new Witness.Position(member.id(), held.next(), at, held.buffered() == 0 ? trailsBy : 0);
                    positions.merge(
                            queue, position, roster.mode() == Mode.BROADCAST ? Witnesses::slower : Witnesses::later);
                }
            });
            info.unacked().forEach((queue, count) -> {
                if (queue.topic().equals(topic)) {
                    unacked.merge(
                            queue.broker(),
                            new Witness.Unacked(count, at),
                            (one, other) -> new Witness.Unacked(
                                    one.messages() + other.messages(), Math.min(one.at(), other.at())));
                }
            });
        }
        return new Witness(
                roster.mode(),
                roster.interestIn(topic),
                roster.fromFirstOffset(),
                allowance(roster, filtered),
                positions,
                unacked);
    }

    private static long allowance(Roster roster, boolean filtered) {
        if (roster.nobody()) {
            return 0;
        } else if (!roster.online()) {
            return PULL_COMMIT;
        } else if (filtered && (roster.mode() == Mode.POP || roster.untried())) {
            return POP_COMMIT + POP_FILTER_SKIP;
        }
        return (filtered ? FILTER_SKIP : 0)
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
