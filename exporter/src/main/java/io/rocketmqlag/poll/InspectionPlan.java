package io.rocketmqlag.poll;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Times;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.diagnosis.Evidence;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When each member of one group is next asked about itself, and whether for its stacks. */
final class InspectionPlan {
    private static final int CALM_POLLS = 6;
    private static final long FIRST_BACKOFF_MILLIS = 10_000;
    private static final int MOST_DOUBLINGS = 5;
    private static final long RISKY_PAUSE_MILLIS = 30 * 60_000;

    /** Most pressing first. */
    enum Need {
        CONFIRM,
        ATTEND,
        MEET,
        ROUTINE
    }

    /** {@code proven} clients answered last time, so they are unlikely to hold a broker's thread. */
    record Visit(WatchedGroup group, String client, Need need, long lastAt, boolean proven, boolean stacks) {}

    private static final class Turn {
        final long firstSeen;
        long lastAt = Times.LONG_AGO;
        boolean inFlight;

        Turn(long firstSeen) {
            this.firstSeen = firstSeen;
        }
    }

    private final Context context;
    private final WatchedGroup group;
    private Map<String, Turn> turns = new HashMap<>();
    private long dumpedAt = Times.LONG_AGO;

    InspectionPlan(Context context, WatchedGroup group) {
        this.context = context;
        this.group = group;
    }

    void addDue(List<Visit> due, long now) {
        Evidence evidence = group.report().evidence();
        List<Member> members = evidence.roster().members();
        Need need = need(evidence);
        String dump = evidence.late() ? dumpTarget(evidence, now) : null;
        Map<String, Turn> kept = new HashMap<>();
        for (Member member : members) {
            Turn turn = Objects.requireNonNullElseGet(turns.get(member.id()), () -> new Turn(now));
            kept.put(member.id(), turn);
            // A member that may stall is asked only when the group is late anyway, and only until it has been heard.
            if (evidence.roster().risky(member)
                    && (!evidence.late() || member.info() != null || now - turn.lastAt < RISKY_PAUSE_MILLIS)) {
                continue;
            }
            boolean stacks = member.id().equals(dump);
            if (!turn.inFlight
                    && (stacks
                            || now - turn.lastAt
                                    >= pause(need, member, now - turn.firstSeen) - context.tickMillis() / 2)) {
                Need own = need == Need.ROUTINE && member.info() == null && member.failures() == 0 ? Need.MEET : need;
                due.add(new Visit(group, member.id(), own, turn.lastAt, member.current() != null, stacks));
            }
        }
        turns = kept;
    }

    void started(Visit visit, long now) {
        mark(visit, now, true);
        if (visit.stacks()) {
            dumpedAt = now;
        }
    }

    void ended(Visit visit, long at) {
        mark(visit, at, false);
    }

    private void mark(Visit visit, long at, boolean inFlight) {
        Turn turn = turns.get(visit.client());
        if (turn != null) {
            turn.lastAt = at;
            turn.inFlight = inFlight;
        }
    }

    /** POP and broadcast members are the only ones who know where they are, so they are never routine. */
    private Need need(Evidence evidence) {
        Mode mode = evidence.roster().mode();
        boolean mustAsk = mode == Mode.POP
                || mode == Mode.BROADCAST
                || evidence.topics().stream().anyMatch(TopicLag::doubtful);
        if (mustAsk && group.policy.latencySensitive()) {
            return Need.CONFIRM;
        }
        return mustAsk || evidence.late() ? Need.ATTEND : Need.ROUTINE;
    }

    private long pause(Need need, Member member, long knownFor) {
        if (member.failures() > 0) {
            return FIRST_BACKOFF_MILLIS << Math.min(MOST_DOUBLINGS, member.failures() - 1);
        }
        return switch (need) {
            case CONFIRM -> context.tickMillis();
            case ATTEND -> context.pollMillis();
            // A new member's queues and statistics are still settling.
            case MEET, ROUTINE ->
                Math.max(context.pollMillis(), Math.min(CALM_POLLS * context.pollMillis(), knownFor / 2));
        };
    }

    /** One member stands for the group: the owner of its oldest queue, else the one with a full pool. */
    private @Nullable String dumpTarget(Evidence evidence, long now) {
        Settings.Stacks stacks = context.settings().stacks();
        if (!stacks.enabled() || now - dumpedAt < stacks.interval().toMillis()) {
            return null;
        }
        String owner = evidence.lateQueues().stream()
                .map(QueueLag::owner)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        return evidence.roster().members().stream()
                .filter(member -> member.current() != null
                        && member.current().threads() > 0
                        && !evidence.roster().risky(member))
                .max(Comparator.comparing((Member member) -> member.id().equals(owner))
                        .thenComparing(Member::saturated))
                .map(Member::id)
                .orElse(null);
    }
}
