package io.rocketmqlag.report;

import io.rocketmqlag.backlog.DailyHigh;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.capacity.Capacity;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.consumers.FailureRate;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Conclusion;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.forecast.Flow;
import io.rocketmqlag.forecast.Forecast;
import io.rocketmqlag.forecast.Verdict;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.GroupId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One group: how far behind it is, and why.
 *
 * @param topics all of them, abandoned ones included
 * @param unsupported the reason by topic, for those whose lag cannot be told
 * @param oldestAge of a waiting message, in seconds
 * @param worst the topic whose verdict is worst, and among those the oldest; absent while all are on time
 */
public record GroupReport(
        GroupId id,
        Evidence evidence,
        List<TopicLag> topics,
        Map<String, String> unsupported,
        @Nullable Long retryLag,
        @Nullable Long deadLetters,
        Conclusion conclusion,
        Capacity capacity,
        LagHistory history,
        DailyHigh oldestAge,
        Status status,
        @Nullable TopicLag worst) {
    /** Works out the status and the worst topic once, since every page view asks every group for them. */
    public GroupReport(
            GroupId id,
            Evidence evidence,
            List<TopicLag> topics,
            Map<String, String> unsupported,
            @Nullable Long retryLag,
            @Nullable Long deadLetters,
            Conclusion conclusion,
            Capacity capacity,
            LagHistory history,
            DailyHigh oldestAge) {
        this(
                id,
                evidence,
                topics,
                unsupported,
                retryLag,
                deadLetters,
                conclusion,
                capacity,
                history,
                oldestAge,
                Status.of(
                        evidence,
                        !topics.isEmpty(),
                        !unsupported.isEmpty(),
                        !conclusion.findings().isEmpty()),
                worst(evidence, topics));
    }

    /** A group of which nothing can be said. With no topic known, "*" stands for them all. */
    public static GroupReport unknown(GroupId id, Policy policy, Set<String> topics, long now) {
        List<TopicLag> lags = (topics.isEmpty() ? Set.of("*") : topics)
                .stream().map(TopicLag::unknown).toList();
        Evidence evidence = new Evidence(
                id.name(),
                policy,
                ClusterView.UNSEEN,
                lags,
                Map.of(),
                false,
                List.of(),
                Roster.UNKNOWN,
                Map.of(),
                Map.of(),
                null,
                null,
                FailureRate.NONE,
                now);
        return new GroupReport(
                id,
                evidence,
                lags,
                Map.of(),
                null,
                null,
                Conclusion.NONE,
                Capacity.UNKNOWN,
                LagHistory.EMPTY,
                DailyHigh.NONE);
    }

    /** It has no consumer, nothing waits, and nothing has arrived or been consumed for a while. */
    public boolean idle() {
        return evidence.roster().nobody()
                && topics.stream().allMatch(topic -> {
                    Forecast forecast = evidence.forecasts().get(topic.topic());
                    return topic.complete()
                            && topic.messages() == 0
                            && forecast != null
                            && forecast.backlog() == null
                            && new Flow(0, 0).equals(forecast.flow());
                });
    }

    /** The leading one first. */
    public List<Finding> findings() {
        return conclusion.findings();
    }

    /** What a page tells: why the group is late, or why it was a moment ago, and then whatever else holds. */
    public List<Finding> advice() {
        List<Finding> recent = conclusion.recent();
        return recent.isEmpty()
                ? findings()
                : Stream.concat(
                                recent.stream(),
                                findings().stream()
                                        .filter(finding -> recent.stream()
                                                .noneMatch(earlier -> earlier.cause() == finding.cause())))
                        .toList();
    }

    /** Absent for a topic that is abandoned, or that has never been read. */
    public @Nullable Forecast forecast(TopicLag topic) {
        return forecast(evidence, topic);
    }

    private static @Nullable Forecast forecast(Evidence evidence, TopicLag topic) {
        Forecast forecast = evidence.forecasts().get(topic.topic());
        return forecast == null || topic.status().abandoned() || (!topic.measured() && forecast.backlog() == null)
                ? null
                : forecast;
    }

    public Verdict verdict(TopicLag topic) {
        return verdict(evidence, topic);
    }

    private static Verdict verdict(Evidence evidence, @Nullable TopicLag topic) {
        Forecast forecast = topic == null ? null : forecast(evidence, topic);
        return forecast == null ? Verdict.ON_TIME : forecast.verdict();
    }

    /** The worst of its topics' verdicts. */
    public Verdict verdict() {
        return verdict(evidence, worst);
    }

    public Optional<TopicLag> worstTopic() {
        return Optional.ofNullable(worst);
    }

    private static @Nullable TopicLag worst(Evidence evidence, List<TopicLag> topics) {
        TopicLag worst = null;
        for (TopicLag topic : topics) {
            int order = verdict(evidence, topic).compareTo(verdict(evidence, worst));
            worst = order > 0 || (order == 0 && worst != null && topic.age() > worst.age()) ? topic : worst;
        }
        return worst;
    }

    /** It is late for no known reason, and a member's next answer may give one. */
    public boolean awaitsCause() {
        Roster roster = evidence.roster();
        return evidence.late()
                && findings().getFirst().cause() == Cause.UNKNOWN
                && !roster.proxied()
                && roster.members().stream().anyMatch(member -> member.untried() || evidence.awaitsPace(member));
    }

    /** Whether it has anything that a page could be about. */
    public boolean mayPage() {
        for (TopicLag topic : topics) {
            if (topic.retentionLeft() != null && !topic.status().abandoned()) {
                return true;
            }
        }
        return worst != null || evidence.failures().mostFailingFor() != null;
    }

    /** When the earliest of its open backlogs began. */
    public OptionalLong backlogStart() {
        return evidence.forecasts().values().stream()
                .map(Forecast::backlog)
                .filter(Objects::nonNull)
                .mapToLong(Forecast.Backlog::start)
                .min();
    }

    /** The stacks of the member at fault, or of one that is behind. Those of any other would mislead. */
    public @Nullable ThreadSample threads() {
        return findings().stream()
                .map(finding -> finding.scope().member())
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> evidence.threads().keySet().stream().findFirst())
                .map(evidence.threads()::get)
                .orElse(null);
    }

    public Policy policy() {
        return evidence.policy();
    }

    public @Nullable Integer threadsNeeded() {
        return findings().stream()
                .map(Finding::threadsNeeded)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The queues that are shown one by one. */
    public List<QueueLag> detail(Settings.QueueDetail wanted) {
        if (wanted.all()) {
            return topics.stream()
                    .filter(TopicLag::measured)
                    .flatMap(topic -> topic.queues().stream())
                    .toList();
        }
        return evidence.late()
                ? evidence.lateQueues().stream().limit(wanted.maxPerGroup()).toList()
                : List.of();
    }
}
