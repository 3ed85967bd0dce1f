package io.rocketmqlag.diagnosis;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.consumers.FailureRate;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.forecast.Flow;
import io.rocketmqlag.forecast.Forecast;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.trace.TraceSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules may look at.
 *
 * @param topics those that somebody is expected to consume
 * @param forecasts by topic
 * @param lateQueues oldest first
 * @param threads the samples taken during this backlog, by client
 * @param messageIds of the messages at which queues stand still
 * @param consumeSeconds for one message
 */
public record Evidence(
        String group,
        Policy policy,
        ClusterView cluster,
        List<TopicLag> topics,
        Map<String, Forecast> forecasts,
        boolean late,
        List<QueueLag> lateQueues,
        Roster roster,
        Map<String, ThreadSample> threads,
        Map<QueueKey, String> messageIds,
        @Nullable TraceSummary trace,
        @Nullable Double consumeSeconds,
        FailureRate failures,
        long now) {

    /** A younger backlog may be nothing but commit delay. */
    public static final long CALM_AGE_MILLIS = 15_000;

    public int mostQueues() {
        int most = 0;
        for (TopicLag topic : topics) {
            most = Math.max(most, topic.queues().size());
        }
        return most;
    }

    public boolean complete() {
        return Iterables.all(topics, TopicLag::complete);
    }

    /** Absent while a broker's queues may be missing from the count. */
    public @Nullable Integer idleConsumers() {
        Integer idle = roster.idle(roster.online() ? mostQueues() : 0);
        return idle != null && idle > 0 && !complete() ? null : idle;
    }

    boolean isLate(QueueLag queue) {
        return isLate(queue, policy);
    }

    private static boolean isLate(QueueLag queue, Policy policy) {
        return queue.age() > policy.on(queue.queue().topic()).maxDelay().toMillis();
    }

    /** By the policy of a late topic, else by the group's. */
    public @Nullable Duration expectedConsumeTime() {
        return topics.stream()
                .filter(topic -> topic.late() || topics.size() == 1)
                .map(topic -> policy.on(topic.topic()).expectedConsumeTime())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(policy.expectedConsumeTime());
    }

    /** A backlog is building, although it may not be late yet. */
    public boolean behind() {
        return late || Iterables.any(topics, topic -> topic.age() >= CALM_AGE_MILLIS);
    }

    /** Whether only its amounts have moved since then: no topic has turned late, and no broker or member has changed. */
    public boolean resembles(Evidence before) {
        return complete()
                && before.complete()
                && behind() == before.behind()
                && !failures.rising()
                && threads.isEmpty() == before.threads.isEmpty()
                && messageIds.equals(before.messageIds)
                && policy.equals(before.policy)
                && cluster.unchangedSince(before.cluster)
                && roster.resembles(before.roster, now)
                && Iterables.elementsEqual(outline(topics), outline(before.topics));
    }

    private static List<?> outline(List<TopicLag> topics) {
        return Lists.transform(
                topics,
                topic -> List.of(topic.topic(), topic.late(), topic.queues().size()));
    }

    /** Oldest first. */
    public static List<QueueLag> lateQueues(List<TopicLag> topics, Policy policy) {
        List<QueueLag> late = new ArrayList<>();
        for (TopicLag topic : topics) {
            for (QueueLag queue : topic.late() ? topic.queues() : List.<QueueLag>of()) {
                if (isLate(queue, policy)) {
                    late.add(queue);
                }
            }
        }
        late.sort((one, other) -> Long.compare(other.age(), one.age()));
        return List.copyOf(late);
    }

    /** The group is late and this member's pool is full, so another answer from it will give its pace. */
    public boolean awaitsPace(Member member) {
        return late
                && member.saturated()
                && member.pace() == null
                && !roster.kind().sharesQueues();
    }

    /** Nothing arrives and nothing is consumed, until two polls have been compared. */
    public Flow flow(String topic) {
        Forecast forecast = forecasts.get(topic);
        return forecast == null || forecast.flow() == null ? new Flow(0, 0) : forecast.flow();
    }

    /** The backlogs of the late topics. */
    Stream<Forecast.Backlog> backlogs() {
        return topics.stream()
                .filter(TopicLag::late)
                .map(topic -> forecasts.get(topic.topic()))
                .filter(Objects::nonNull)
                .map(Forecast::backlog)
                .filter(Objects::nonNull);
    }

    /** Whether every late topic is clearly being worked off, and fast enough. */
    boolean recovering() {
        return topics.stream().filter(TopicLag::late).allMatch(topic -> {
            Forecast forecast = forecasts.get(topic.topic());
            Forecast.Backlog backlog = forecast == null ? null : forecast.backlog();
            Flow flow = flow(topic.topic());
            return topic.complete()
                    && backlog != null
                    && backlog.drainSeconds() != null
                    && flow.consumed() > 1.2 * flow.arriving()
                    && (backlog.untilDeadline() < 0
                                    ? policy.on(topic.topic()).drainWithin().toMillis()
                                    : backlog.untilDeadline())
                            >= backlog.drainSeconds() * 1000;
        });
    }
}
