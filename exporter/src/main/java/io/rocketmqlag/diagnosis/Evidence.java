package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.trace.TraceSummary;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules may look at.
 *
 * @param topics those that somebody is expected to consume
 * @param consumeSeconds for one message
 * @param baseline the group's consume time when healthy, in seconds
 */
public record Evidence(
        Policy policy,
        List<TopicLag> topics,
        boolean late,
        Roster roster,
        @Nullable ThreadSample threads,
        @Nullable TraceSummary trace,
        @Nullable Double consumeSeconds,
        @Nullable Double baseline) {

    /** Leaves out abandoned topics, and the threads of a group that is on time. */
    public static Evidence of(
            Policy policy,
            List<TopicLag> lags,
            Roster roster,
            @Nullable ThreadSample threads,
            @Nullable TraceSummary trace,
            @Nullable Double baseline) {
        List<TopicLag> topics =
                lags.stream().filter(lag -> !lag.standing().abandoned()).toList();
        boolean late = topics.stream().anyMatch(TopicLag::late);
        return new Evidence(
                policy,
                topics,
                late,
                roster,
                late ? threads : null,
                trace,
                ConsumeTime.of(topics, late, roster, trace),
                baseline);
    }

    public int mostQueues() {
        return topics.stream().mapToInt(topic -> topic.queues().size()).max().orElse(0);
    }

    /** Absent while a broker's queues may be missing from the count. */
    public @Nullable Integer idleConsumers() {
        Integer idle = roster.idle(roster.online() ? mostQueues() : 0);
        return idle != null && idle > 0 && !topics.stream().allMatch(TopicLag::complete) ? null : idle;
    }

    boolean isLate(QueueLag queue) {
        return queue.age() > policy.maxDelay().toMillis();
    }

    /** Oldest first. */
    public List<QueueLag> lateQueues() {
        return topics.stream()
                .filter(TopicLag::late)
                .flatMap(topic -> topic.queues().stream())
                .filter(this::isLate)
                .sorted(Comparator.comparingLong(QueueLag::age).reversed())
                .toList();
    }
}
