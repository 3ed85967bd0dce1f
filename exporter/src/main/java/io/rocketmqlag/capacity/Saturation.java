package io.rocketmqlag.capacity;

import com.google.common.collect.Maps;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.Times;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Measures a group while it works flat out: what its busy queues consume, divided by their share of the traffic.
 *
 * @param since when the present window began
 * @param consumed the count at that time, for each queue that has been busy throughout
 * @param perSecond by the latest windows; absent until one has ended
 */
record Saturation(
        long since, Map<QueueKey, Long> consumed, @Nullable Double perSecond, int windows) {
    static final Saturation NONE = new Saturation(Times.UNKNOWN, Map.of(), null, 0);

    private static final long WINDOW_MILLIS = 19_000;
    private static final int WINDOWS = 4;

    /** Under any other cause, something keeps the threads from their work. */
    private static final Set<Cause> WORKING = EnumSet.of(
            Cause.SLOW_INSTANCE,
            Cause.SLOW_CONSUME,
            Cause.HOT_QUEUE,
            Cause.TOO_FEW_THREADS,
            Cause.DRAINING,
            Cause.UNKNOWN);

    Saturation after(Evidence evidence, List<Finding> findings, double[][] shares) {
        if (!evidence.behind()
                || !evidence.complete()
                || (evidence.late() && !WORKING.contains(findings.getFirst().cause()))) {
            return NONE;
        }
        Map<QueueKey, Long> busy = busy(evidence);
        long at =
                evidence.topics().stream().mapToLong(TopicLag::sampledAt).max().orElseThrow();
        Map<QueueKey, Long> throughout = busy.keySet().containsAll(consumed.keySet())
                ? consumed
                : Map.copyOf(Maps.filterKeys(consumed, busy::containsKey));
        if (throughout.isEmpty()) {
            return busy.isEmpty() ? NONE : new Saturation(at, busy, null, 0);
        } else if (at - since < WINDOW_MILLIS) {
            return new Saturation(since, throughout, perSecond, windows);
        }
        double rate = slowestOwner(evidence, throughout, shares) * 1000 / (at - since);
        if (!Double.isFinite(rate) || rate == 0) {
            return new Saturation(at, busy, null, 0);
        }
        // Windows that agree are averaged, and one that does not is a change.
        int agreeing = perSecond != null && Math.abs(rate / perSecond - 1) < 0.25 ? Math.min(WINDOWS, windows + 1) : 1;
        return new Saturation(at, busy, perSecond == null ? rate : perSecond + (rate - perSecond) / agreeing, agreeing);
    }

    /** A full pool serves all of its member's queues. Without a member's word, only a late queue is known to be busy. */
    private static Map<QueueKey, Long> busy(Evidence evidence) {
        Roster roster = evidence.roster();
        Map<String, Member> members = Maps.uniqueIndex(roster.members(), Member::id);
        boolean poppersFull = roster.kind().sharesQueues()
                && roster.allHeard()
                && roster.members().stream().allMatch(Member::saturated);
        Map<QueueKey, Long> busy = new HashMap<>();
        for (TopicLag topic : evidence.topics()) {
            long behind = Math.min(
                    Evidence.CALM_AGE_MILLIS,
                    evidence.policy().on(topic.topic()).maxDelay().toMillis());
            for (QueueLag queue : topic.queues()) {
                Member owner = queue.owner() == null ? null : members.get(queue.owner());
                ClientInfo client = owner == null ? null : owner.current();
                boolean waits = queue.age() >= behind;
                boolean full = (client == null || client.threads() == 0)
                        ? (waits && (topic.late() || poppersFull))
                        : (client.saturated() && (waits || !client.orderly()));
                if (full) {
                    busy.put(queue.queue(), queue.consumed());
                }
            }
        }
        return busy;
    }

    /** The group's messages that would have kept its slowest member just busy. */
    private static double slowestOwner(Evidence evidence, Map<QueueKey, Long> before, double[][] shares) {
        Map<String, double[]> byOwner = new HashMap<>();
        for (int t = 0; t < shares.length; t++) {
            for (int q = 0; q < shares[t].length; q++) {
                QueueLag queue = evidence.topics().get(t).queues().get(q);
                Long earlier = before.get(queue.queue());
                if (earlier != null) {
                    double[] sums = byOwner.computeIfAbsent(
                            evidence.roster().kind().dealsQueues() ? Objects.toString(queue.owner(), "") : "",
                            owner -> new double[2]);
                    sums[0] += Math.max(0, queue.consumed() - earlier);
                    sums[1] += shares[t][q];
                }
            }
        }
        return byOwner.values().stream()
                .filter(sums -> sums[1] > 0)
                .mapToDouble(sums -> sums[0] / sums[1])
                .min()
                .orElse(0);
    }
}
