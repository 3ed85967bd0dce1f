package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.trace.TraceSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the rules may look at.
 *
 * @param topics those that somebody is expected to consume
 * @param baseline the group's consume time when healthy, in seconds
 */
public record Evidence(
        Policy policy,
        List<TopicLag> topics,
        Roster roster,
        @Nullable ThreadSample threads,
        @Nullable TraceSummary trace,
        @Nullable Double baseline) {

    public boolean late() {
        for (TopicLag topic : topics) {
            if (topic.late()) {
                return true;
            }
        }
        return false;
    }

    public int mostQueues() {
        return topics.stream().mapToInt(topic -> topic.queues().size()).max().orElse(0);
    }

    /** Absent while a broker's queues may be missing from the count. */
    public @Nullable Integer idleConsumers() {
        Integer idle = roster.idle(roster.online() ? mostQueues() : 0);
        return idle != null && idle > 0 && !topics.stream().allMatch(TopicLag::complete) ? null : idle;
    }

    /** Seconds for one message: by the throughput of full pools, else by trace, else by the clients' own means. */
    public @Nullable Double consumeSeconds() {
        if (!roster.online()) {
            return trace == null ? null : trace.recentSeconds();
        }
        Double reported = trace != null && trace.recentSeconds() != null ? trace.recentSeconds() : clientsMean();
        var paced = roster.members().stream()
                .map(Member::pace)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
        if (paced.isEmpty() || !late()) {
            return reported;
        }
        // Offsets also pass the messages that a filter skips, which flatters the pace.
        boolean filtered = topics.stream().anyMatch(topic -> roster.filters(topic.topic()));
        return filtered && reported != null ? Math.max(reported, paced.getAsDouble()) : paced.getAsDouble();
    }

    private @Nullable Double clientsMean() {
        double busy = 0;
        double finished = 0;
        for (ClientInfo client : roster.heard()) {
            ClientInfo.Rates rates = client.rates();
            if (rates.consumeSeconds() != null) {
                busy += rates.consumeSeconds() * (rates.succeeded() + rates.failed());
                finished += rates.succeeded() + rates.failed();
            }
        }
        return finished > 0 ? busy / finished : null;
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
