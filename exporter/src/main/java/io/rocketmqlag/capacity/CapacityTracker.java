package io.rocketmqlag.capacity;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.rocketmqlag.backlog.DailyHigh;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.diagnosis.Baseline;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Conclusion;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Norm;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is remembered of one group's load. It is immutable: each evaluation gives the next one. */
public final class CapacityTracker {
    public static final CapacityTracker NEW = new CapacityTracker();

    private static final long EVERY_MILLIS = 900;
    private static final long MEASURE_KEPT_MILLIS = 7 * 24 * 3_600_000L;

    /** A consume time this much over the usual one, under load, shows that the downstream gave out. */
    private static final double STRAINED = 1.3;

    /** The causes under which more members would share the work. */
    private static final Set<Cause> MENDABLE = EnumSet.of(Cause.TOO_FEW_THREADS, Cause.DRAINING);

    private long at = Times.LONG_AGO;
    private TrafficLevel traffic = TrafficLevel.UNKNOWN;
    private DailyHigh peaks = DailyHigh.NONE;
    private Map<String, Double> passing = Map.of();
    private Saturation saturation = Saturation.NONE;
    private Remembered.@Nullable Saturated measured;
    private Scaling scaling = Scaling.UNKNOWN;
    private String shape = "";
    private Capacity capacity = Capacity.UNKNOWN;

    /** The lasting traffic when the group was last not behind. */
    private double keptUpWith = Double.POSITIVE_INFINITY;

    private CapacityTracker() {}

    public static CapacityTracker recalled(Remembered.@Nullable PastLoad past, long gap) {
        if (past == null) {
            return NEW;
        }
        CapacityTracker tracker = new CapacityTracker();
        tracker.peaks = new DailyHigh(past.peaks());
        tracker.measured = past.saturated();
        tracker.scaling = Scaling.at(gap < 3_600_000 ? past.consumersNeeded() : null);
        return tracker;
    }

    public Remembered.@Nullable PastLoad toRemember() {
        return peaks.highs().isEmpty() && measured == null && !scaling.judged()
                ? null
                : new Remembered.PastLoad(peaks.highs(), measured, scaling.judged() ? scaling.needed() : null);
    }

    public Capacity capacity() {
        return capacity;
    }

    /**
     * A group that has never had a consumer costs nothing. A latency-sensitive one is evaluated every second, and its
     * capacity is worked out twice in a {@code poll}. The traffic is followed each time, and the rest only if the group has
     * been diagnosed since.
     */
    public CapacityTracker after(Evidence evidence, Conclusion conclusion, Duration poll, long diagnosedAt) {
        long every = Math.max(EVERY_MILLIS, evidence.policy().latencySensitive() ? poll.toMillis() / 2 : 0);
        if (evidence.now() - at < every
                || evidence.topics().isEmpty()
                || (equals(NEW) && evidence.roster().nobody())) {
            return evidence.topics().isEmpty() && at != Times.LONG_AGO ? recalled(toRemember(), Long.MAX_VALUE) : this;
        }
        boolean afresh = diagnosedAt > at;
        CapacityTracker next = new CapacityTracker();
        next.at = evidence.now();
        next.shape = afresh ? shape(evidence) : shape;
        next.followTraffic(this, evidence);
        next.saturation = next.shape.equals(shape) ? saturation : Saturation.NONE;
        Workload load = capacity.workload();
        if (afresh) {
            double[][] shares = TrafficMix.shares(evidence.topics());
            load = next.workload(evidence, shares, next.shape.equals(shape) ? load : null);
            next.saturation = next.saturation.after(evidence, conclusion.findings(), shares);
        }
        Remembered.Saturated inForce = next.measure(measured, evidence, conclusion.baseline());
        Capacity.Ceiling ceiling =
                evidence.complete() && !evidence.roster().nobody() ? next.ceiling(load, inForce) : null;
        next.scaling = scaling.after(evidence, next.sizing(load, ceiling, evidence, conclusion), next.traffic.level());
        Double now = next.presentTraffic(evidence);
        Double peak = next.peaks.highest(next.at);
        next.capacity = new Capacity(
                ceiling,
                now,
                peak == null || now == null ? (peak == null ? now : peak) : Double.valueOf(Math.max(peak, now)),
                next.scaling.needed(),
                load);
        return next;
    }

    /** A quiet spell, or a member that is being replaced, does not change what the group can take. */
    private @Nullable Workload workload(Evidence evidence, double[][] shares, @Nullable Workload earlier) {
        if (!evidence.complete() || !evidence.roster().online()) {
            return null;
        }
        Workload load =
                passing.keySet().containsAll(filtered(evidence)) ? Workload.of(evidence, shares, passing) : null;
        return load == null ? earlier : load;
    }

    private void followTraffic(CapacityTracker before, Evidence evidence) {
        traffic = before.traffic.after(evidence.topics(), evidence.complete());
        Double lasting = traffic.lasting();
        peaks = lasting == null ? before.peaks : before.peaks.after(lasting, at);
        keptUpWith = evidence.behind() || traffic.steady().millis() == 0
                ? before.keptUpWith
                : traffic.steady().perSecond();
        Double recent = traffic.recent();
        // The clients' figures are up to two minutes old, so they are set against the traffic only while that is
        // steady.
        boolean steady = recent != null
                && !evidence.behind()
                && Math.abs(recent - traffic.steady().perSecond()) <= 0.15 * recent;
        Map<String, Double> shares = new HashMap<>();
        for (String topic : filtered(evidence)) {
            Double share = before.passing.get(topic);
            Double seen = share == null || steady ? passingShare(evidence, topic) : null;
            if (seen != null || share != null) {
                shares.put(topic, seen != null ? seen : Objects.requireNonNull(share));
            }
        }
        passing = Map.copyOf(shares);
    }

    private static List<String> filtered(Evidence evidence) {
        Set<String> filtered = evidence.roster().filteredTopics();
        return filtered.isEmpty()
                ? List.of()
                : evidence.topics().stream()
                        .map(TopicLag::topic)
                        .filter(filtered::contains)
                        .toList();
    }

    private static @Nullable Double passingShare(Evidence evidence, String topic) {
        Roster roster = evidence.roster();
        double finished = roster.heard().stream()
                .map(client -> client.rates().get(topic))
                .filter(Objects::nonNull)
                .mapToDouble(ClientInfo.Rates::finished)
                .sum();
        double offered = evidence.flow(topic).consumed()
                * (roster.kind().copiesToEveryMember() ? roster.members().size() : 1);
        if (!roster.allHeard()
                || (finished == 0
                        && roster.heard().stream()
                                .allMatch(client -> client.allRates().finished() == 0))) {
            return null;
        }
        return offered == 0 ? 1 : Math.min(1, finished / offered);
    }

    private @Nullable Double presentTraffic(Evidence evidence) {
        Double level = traffic.level();
        if (!evidence.complete()
                || evidence.forecasts().values().stream().allMatch(forecast -> forecast.flow() == null)) {
            return null;
        }
        return level != null
                ? level
                : evidence.topics().stream()
                        .mapToDouble(topic -> evidence.flow(topic.topic()).arriving())
                        .sum();
    }

    /** All that is seen of what decides the group's capacity, apart from its consume time. */
    private static String shape(Evidence evidence) {
        Multiset<String> members = TreeMultiset.create();
        evidence.roster().members().stream()
                .map(Member::info)
                .forEach(client -> members.add(
                        client == null || client.threads() == 0
                                ? "?"
                                : client.threads() + "*" + client.fullBatch() + (client.orderly() ? " orderly" : "")));
        return members + " "
                + evidence.topics().stream()
                        .map(topic -> topic.topic() + ":" + topic.queues().size())
                        .toList();
    }

    /** Sets what is remembered, and returns the measurement that holds now. */
    private Remembered.@Nullable Saturated measure(
            Remembered.@Nullable Saturated earlier, Evidence evidence, Baseline baseline) {
        Double usual = baseline.seconds();
        Double seconds = evidence.consumeSeconds();
        boolean applies = earlier != null && earlier.shape().equals(shape);
        boolean disproved = applies
                && earlier != null
                && saturation.perSecond() == null
                && (evidence.topics().stream()
                                        .mapToDouble(topic ->
                                                evidence.flow(topic.topic()).consumed())
                                        .sum()
                                > 1.2 * earlier.perSecond()
                        || (usual != null && earlier.calmSeconds() != null && usual < earlier.calmSeconds() / 1.5));
        measured = earlier == null || disproved || at - earlier.at() > MEASURE_KEPT_MILLIS ? null : earlier;
        if (saturation.perSecond() == null) {
            return applies ? measured : null;
        }
        var latest = new Remembered.Saturated(
                saturation.perSecond(),
                shape,
                usual != null && seconds != null && seconds > STRAINED * usual + 0.001,
                usual,
                at);
        // Less than it was keeping up with before is a fault, and passes with it.
        if (latest.perSecond()
                >= 0.9 * Math.min(keptUpWith, Objects.requireNonNullElse(traffic.recent(), keptUpWith))) {
            measured = latest;
        }
        return latest;
    }

    /** The measurement wins, unless the consume time has since risen so far that it is out of reach. */
    private Capacity.@Nullable Ceiling ceiling(@Nullable Workload load, Remembered.@Nullable Saturated inForce) {
        Capacity.Ceiling estimate = load == null ? null : load.ceiling();
        if (inForce == null
                || (estimate != null
                        && saturation.perSecond() == null
                        && estimate.perSecond() < 0.75 * inForce.perSecond())) {
            return estimate;
        }
        Limit limit = estimate == null
                ? Limit.UNKNOWN
                : inForce.downstream() && estimate.limit() != Limit.MEMBER ? Limit.DOWNSTREAM : estimate.limit();
        return new Capacity.Ceiling(inForce.perSecond(), limit, true);
    }

    /** A consume time that has risen never adds members: they would only press harder on whatever is slow. */
    private Scaling.@Nullable Sizing sizing(
            @Nullable Workload load, Capacity.@Nullable Ceiling ceiling, Evidence evidence, Conclusion conclusion) {
        Cause cause = evidence.late() ? conclusion.findings().getFirst().cause() : null;
        if (ceiling == null || ceiling.limit() == Limit.DOWNSTREAM) {
            return null;
        } else if (load == null) {
            boolean asAble = measured != null && measured.perSecond() == ceiling.perSecond();
            int members = evidence.roster().members().size();
            return asAble && (cause == null || cause == Cause.UNKNOWN || MENDABLE.contains(cause))
                    ? demand -> Math.max(1, Needs.up(members * demand / ceiling.perSecond() / Needs.TARGET))
                    : null;
        }
        Norm norm = Norm.of(evidence, conclusion.baseline());
        Double seconds = evidence.consumeSeconds();
        if (cause != null ? !MENDABLE.contains(cause) : norm.guessed() || (seconds != null && seconds > norm.limit())) {
            return null;
        }
        Double usual = conclusion.baseline().seconds();
        double risen = cause == null && usual != null && seconds != null && seconds > usual ? usual / seconds : 1;
        return demand -> Needs.members(load, demand * risen);
    }
}
