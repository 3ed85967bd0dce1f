package io.rocketmqlag.group;

import io.rocketmqlag.backlog.DailyHigh;
import io.rocketmqlag.backlog.RetryBacklog;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.capacity.CapacityTracker;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.consumers.FailureRate;
import io.rocketmqlag.consumers.Membership;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadDump;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.diagnosis.Conclusion;
import io.rocketmqlag.diagnosis.ConsumeTime;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.forecast.Forecast;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.LagHistory;
import io.rocketmqlag.trace.TraceRates;
import io.rocketmqlag.trace.TraceSummary;
import io.rocketmqlag.trace.TraceTotals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is known of one group. {@link #apply} is the only thing that changes it. */
public final class GroupState {
    /** In a crowd, a steady group is diagnosed at every third poll of the default length. */
    private static final long REST_MILLIS = 25_000;

    private final GroupId id;
    private final Settings settings;
    private final Membership membership;
    private final GroupTopics topics = new GroupTopics();
    private final RetryBacklog retries = new RetryBacklog();
    private ClusterView cluster = ClusterView.UNSEEN;
    private Observation.@Nullable MessageIdentified identified;
    private @Nullable TraceTotals trace;
    private TraceRates traceRates = TraceRates.NONE;
    private @Nullable GroupReport last;
    private Conclusion conclusion = Conclusion.NONE;
    private CapacityTracker load = CapacityTracker.NEW;
    private DailyHigh oldestAge = DailyHigh.NONE;
    private long diagnosedAt = Times.LONG_AGO;

    public GroupState(GroupId id, Settings settings) {
        this.id = id;
        this.settings = settings;
        this.membership = new Membership(id.name());
    }

    public void apply(Observation observation, long now) {
        switch (observation) {
            case ClusterView view -> cluster = view;
            case Evaluation evaluation -> remember(evaluation, now);
            case Remembered past -> recall(past, now);
            case Observation.OffsetsRead read -> topics.observe(read, now);
            case Observation.RetriesRead read -> retries.observe(read);
            case Observation.MessageIdentified message -> identified = message;
            case TraceTotals totals -> trace = totals;
            case Observation.BrokerLost(String broker) -> {
                topics.lose(broker);
                membership.lose(broker, now);
            }
            case Observation.BrokerForgotten(String broker) -> {
                topics.forget(broker);
                retries.forget(broker);
                membership.forget(broker, now);
            }
            case Observation.MembersListed listed -> membership.observe(listed, now);
            case Observation.MembersUnknown(String server) -> membership.lose(server, now);
            case Observation.OffsetsMissing missing -> membership.observe(missing);
            case Observation.ClientAsked asked -> membership.observe(asked);
            case Observation.ClientAnswered answer -> membership.observe(answer);
            case Observation.ClientFailed failed -> membership.observe(failed);
            case ThreadDump dump -> membership.observe(dump);
            default -> throw new IllegalArgumentException("Not about a group: " + observation.getClass());
        }
    }

    private void recall(Remembered past, long now) {
        topics.recall(past, now);
        membership.recall(past);
        conclusion = Conclusion.recalled(past, now);
        load = CapacityTracker.recalled(past.load(), now - past.at());
        oldestAge = new DailyHigh(past.oldestAges());
    }

    private void remember(Evaluation evaluation, long now) {
        membership.remember(evaluation.report().evidence().roster(), topics.consumedAt(), now);
        topics.remember(evaluation.topics, now);
        traceRates = evaluation.traceRates;
        last = evaluation.report();
        conclusion = last.conclusion();
        oldestAge = last.oldestAge();
        load = evaluation.load;
        diagnosedAt = evaluation.diagnosedAt;
    }

    /**
     * Changes nothing. To carry on from the result, apply it before any other observation.
     *
     * @param crowded so many members are watched that steady groups take turns to be diagnosed
     */
    public Evaluation evaluate(Policy policy, boolean crowded, long now) {
        Roster roster = membership.roster(cluster, topics.names(), topics.consumedAt(), now);
        GroupTopics.Assessment assessed =
                topics.assess(roster, cluster, policy, settings.groups().abandonedAfter(), now);
        List<TopicLag> lags = assessed.lags();
        long consumed =
                lags.stream().mapToLong(lag -> lag.counters().consumed()).sum();
        TraceRates rates = trace == null
                ? traceRates
                : traceRates.after(
                        trace,
                        consumed,
                        roster.kind().copiesToEveryMember() ? roster.members().size() : 1,
                        now);
        TraceSummary traced = trace == null
                ? null
                : rates.summary(roster.kind().applicationPolls()
                        || roster.heard().stream()
                                .anyMatch(client -> client.setup().pulls()));
        FailureRate failures = (last == null
                        ? FailureRate.NONE
                        : last.evidence().failures())
                .after(new FailureRate.Tally(consumed, retries.retriesSeen(), retries.deadLettersSeen(), now), roster);

        List<TopicLag> watched =
                lags.stream().filter(lag -> !lag.status().abandoned()).toList();
        Map<String, Forecast> forecasts = assessed.forecasts();
        boolean late = watched.stream().anyMatch(TopicLag::late);
        Evidence evidence = new Evidence(
                id.name(),
                policy,
                cluster,
                watched,
                forecasts,
                late,
                Evidence.lateQueues(watched, policy),
                roster,
                late ? threads(forecasts, now) : Map.of(),
                messageIds(watched),
                traced,
                ConsumeTime.of(watched, late, roster, traced),
                failures,
                now);
        boolean afresh = !crowded || !rests(evidence);
        Conclusion concluded = conclusion.after(evidence, afresh);
        long diagnosed = afresh ? now : diagnosedAt;
        CapacityTracker loaded = load.after(evidence, concluded, settings.pollInterval(), diagnosed);
        OptionalLong oldest = watched.stream()
                .filter(TopicLag::measured)
                .mapToLong(TopicLag::age)
                .max();
        Set<String> brokers = cluster.brokers().keySet();
        GroupReport report = new GroupReport(
                id,
                evidence,
                lags,
                assessed.unsupported().isEmpty() ? Map.of() : assessed.unsupported(),
                retries.retryLag(brokers),
                retries.deadLetters(brokers),
                concluded,
                loaded.capacity(),
                (last == null ? LagHistory.EMPTY : last.history())
                        .after(
                                watched.isEmpty() ? lags : watched,
                                settings.pollInterval().toMillis(),
                                now),
                oldest.isPresent() ? oldestAge.after(oldest.getAsLong() / 1000.0, now) : oldestAge);
        return new Evaluation(
                report, ReadHints.of(assessed.kept(), report, membership), assessed, rates, loaded, diagnosed);
    }

    private boolean rests(Evidence evidence) {
        return last != null
                && evidence.now() - diagnosedAt < REST_MILLIS
                && !evidence.policy().latencySensitive()
                && conclusion.settled(evidence.now())
                && evidence.resembles(last.evidence());
    }

    /** A dump from before the backlog, or from two intervals ago, says nothing of it. */
    private Map<String, ThreadSample> threads(Map<String, Forecast> forecasts, long now) {
        long start = forecasts.values().stream()
                .map(Forecast::backlog)
                .filter(Objects::nonNull)
                .mapToLong(Forecast.Backlog::start)
                .min()
                .orElse(now);
        return membership.threadsSince(Math.max(
                start,
                now
                        - 2
                                * settings.stacks()
                                        .interval()
                                        .plus(settings.pollInterval())
                                        .toMillis()));
    }

    private Map<QueueKey, String> messageIds(List<TopicLag> lags) {
        Observation.MessageIdentified message = identified;
        boolean current = message != null
                && lags.stream()
                        .flatMap(lag -> lag.queues().stream())
                        .anyMatch(
                                queue -> queue.queue().equals(message.queue()) && queue.position() == message.offset());
        return message != null && current ? Map.of(message.queue(), message.id()) : Map.of();
    }

    /** What a later run should know. {@code cluster} is RocketMQ's name for it, and {@code brokers} list the group. */
    Remembered toRemember(String cluster, List<String> brokers, long now) {
        Roster roster = last == null ? Roster.UNKNOWN : last.evidence().roster();
        return new Remembered(
                cluster,
                id.name(),
                now,
                brokers,
                membership.seenOnBroker(),
                conclusion.baseline().toRemember(),
                conclusion.trial().toRemember(),
                oldestAge.highs(),
                load.toRemember(),
                topics.toRemember(roster.kind().applicationPolls() || !roster.online()));
    }

    /** The report of a group that could not be evaluated. */
    GroupReport unknown(Policy policy, long now) {
        return GroupReport.unknown(id, policy, topics.names(), now);
    }
}
