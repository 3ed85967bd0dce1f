package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.consumers.ThreadState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Consume time first, then concurrency: the two give the same stacks, and opposite advice. */
final class CapacityRules {
    private static final double DEFAULT_SECONDS = 0.1;
    /** Above what is expected by this factor, and by more than clock noise, is slow. */
    private static final double SLOW_FACTOR = 1.5;

    private static final double NOISE_SECONDS = 0.005;
    private static final double HEADROOM = 1.3;

    private record Norm(double seconds, double limit, String source) {
        static Norm of(Evidence evidence) {
            Duration expected = evidence.policy().expectedConsumeTime();
            if (expected != null) {
                return around(expected.toNanos() / 1e9, "its policy expects");
            }
            return evidence.baseline() != null
                    ? around(evidence.baseline(), "its healthy baseline is")
                    : new Norm(DEFAULT_SECONDS, DEFAULT_SECONDS, "the default limit is");
        }

        private static Norm around(double seconds, String source) {
            return new Norm(seconds, Math.max(seconds * SLOW_FACTOR, seconds + NOISE_SECONDS), source);
        }
    }

    private CapacityRules() {}

    static @Nullable Finding slowConsume(Evidence evidence, Set<Cause> found) {
        Double seconds = evidence.consumeSeconds();
        Norm norm = Norm.of(evidence);
        boolean explained =
                !found.isEmpty() && evidence.roster().members().stream().noneMatch(member -> member.pace() != null);
        if (seconds == null || seconds <= norm.limit() || explained) {
            return null;
        }
        ThreadSample threads = evidence.threads();
        ThreadSample.Site busiest = threads == null
                ? null
                : threads.sites().stream()
                        .filter(site -> site.state() != ThreadState.IDLE)
                        .findFirst()
                        .orElse(null);
        String where = threads == null || busiest == null
                ? ""
                : " " + busiest.threads() + " of " + Amounts.count(threads.total(), "sampled thread") + " "
                        + doing(busiest) + ".";
        return new Finding(
                Cause.SLOW_CONSUME,
                "A message takes " + Amounts.seconds(seconds) + "; " + norm.source() + " "
                        + Amounts.seconds(norm.seconds()) + "." + where,
                remedy(busiest) + " More threads will not help.");
    }

    private static String doing(ThreadSample.Site site) {
        return switch (site.state()) {
            case NETWORK -> "wait on " + Objects.requireNonNullElse(site.waitsOn(), "the network");
            case LOCK -> "wait for a lock or another thread";
            case SLEEPING -> "are sleeping";
            case RUNNING, IDLE -> "are running";
        };
    }

    private static String remedy(ThreadSample.@Nullable Site site) {
        return switch (site == null ? ThreadState.IDLE : site.state()) {
            case NETWORK -> "Fix the downstream that the listener calls.";
            case LOCK -> "Shorten or remove the lock that the listener waits for.";
            case SLEEPING -> "Remove the sleep or back-off from the listener.";
            case RUNNING -> "Profile the listener, and check that its host has CPU to spare.";
            case IDLE -> "Find where the listener waits, and fix that.";
        };
    }

    /** By Little's law, for the member with the most to do, since every member gets the same setting. */
    static @Nullable Finding tooFewThreads(Evidence evidence, Set<Cause> found) {
        Double seconds = evidence.consumeSeconds();
        if (seconds == null || found.contains(Cause.SLOW_CONSUME)) {
            return null;
        }
        Roster roster = evidence.roster();
        Map<String, Double> loads = loads(evidence);
        Finding worst = null;
        int most = 0;
        for (Member member : roster.members()) {
            ClientInfo client = member.current();
            // Without a pace, the client's mean may still hide a slowdown that began in the last minute.
            if (client == null || !member.saturated() || (member.pace() == null && roster.mode() != Mode.POP)) {
                continue;
            }
            double load = loads.getOrDefault(member.id(), 0.0);
            int needed = (int) Math.ceil(load * seconds * HEADROOM);
            int queues = client.ownQueues();
            boolean queueBound = client.orderly() && needed > queues;
            if (needed > most && (needed > client.threads() || queueBound)) {
                most = needed;
                worst = new Finding(
                        Cause.TOO_FEW_THREADS,
                        "Consume time is normal, " + Amounts.seconds(seconds) + ", but " + member.id() + " must handle "
                                + Amounts.number(load)
                                + " messages a second with "
                                + Amounts.count(
                                        client.orderly() ? Math.min(queues, client.threads()) : client.threads(),
                                        "thread")
                                + ". It needs " + needed + ".",
                        (queueBound
                                        ? "An orderly consumer runs one thread for each queue, so add queues to the topic. "
                                        : "")
                                + "Set consumeThreadMin and consumeThreadMax to " + Math.max(needed, client.threads())
                                + " on each instance, step by step. " + instances(evidence),
                        needed * loads.size());
            }
        }
        return worst;
    }

    /** Messages a second that each member must handle to keep up and to clear its backlog in time. */
    private static Map<String, Double> loads(Evidence evidence) {
        List<Member> members = evidence.roster().members();
        Mode mode = evidence.roster().mode();
        double drainSeconds = evidence.policy().drainWithin().toMillis() / 1000.0;
        Map<String, Double> loads = new HashMap<>();
        double shared = 0;
        for (TopicLag topic : evidence.topics()) {
            for (QueueLag queue : topic.queues()) {
                double load = queue.arrivalRate() + queue.messages() / drainSeconds;
                shared += load;
                if (queue.owner() != null) {
                    loads.merge(queue.owner(), load, Double::sum);
                }
            }
        }
        if (mode == Mode.POP || mode == Mode.BROADCAST) {
            double each = mode == Mode.POP ? shared / members.size() : shared;
            members.forEach(member -> loads.put(member.id(), each));
        }
        return loads;
    }

    private static String instances(Evidence evidence) {
        int room = evidence.mostQueues() - evidence.roster().members().size();
        return switch (evidence.roster().mode()) {
            case POP -> "More instances also help: POP is not bound by queues.";
            case BROADCAST -> "More instances will not help: each gets every message.";
            case PUSH, PULL ->
                room > 0
                        ? "Its queues can also use " + Amounts.count(room, "more instance") + "."
                        : "More instances will not help: every queue already has its own.";
        };
    }

    static @Nullable Finding draining(Evidence evidence, Set<Cause> found) {
        List<TopicLag> late = evidence.topics().stream().filter(TopicLag::late).toList();
        boolean gaining = late.stream()
                .allMatch(topic -> topic.complete() && topic.consumeRate() > HEADROOM * topic.arrivalRate());
        boolean measured = evidence.roster().members().stream().anyMatch(member -> member.pace() != null);
        if (!found.isEmpty() || !gaining || !measured) {
            return null;
        }
        return new Finding(
                Cause.DRAINING,
                "Consume time is normal. The group consumes "
                        + Amounts.number(
                                late.stream().mapToDouble(TopicLag::consumeRate).sum()) + " messages a second, and "
                        + Amounts.number(
                                late.stream().mapToDouble(TopicLag::arrivalRate).sum()) + " arrive.",
                "A burst or a pause is being worked off. If such delays matter, keep more threads in reserve.");
    }
}
