package io.rocketmqlag.poll;

import io.rocketmqlag.backlog.Abandonment;
import io.rocketmqlag.backlog.Standing;
import io.rocketmqlag.backlog.TopicBacklog;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Times;
import io.rocketmqlag.cluster.TopicSample;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.Witnesses;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The topics of one group, each with its backlog. */
final class WatchedTopics {
    /** {@code unsupported} has the reason by topic, for those whose lag cannot be told. */
    record Measured(List<TopicLag> lags, Map<String, String> unsupported) {}

    private final Policy policy;
    private final Duration abandonedAfter;
    private final Map<String, TopicBacklog> backlogs = new TreeMap<>();

    WatchedTopics(Policy policy, Duration abandonedAfter) {
        this.policy = policy;
        this.abandonedAfter = abandonedAfter;
    }

    void observe(BrokerReading broker, GroupReading reading) {
        String name = broker.node().broker().name();
        reading.topics.forEach(this::watch);
        backlogs.forEach((topic, backlog) -> {
            TopicSample sample = reading.samples.get(topic);
            if (sample != null) {
                backlog.observe(
                        name, sample, !broker.node().master(), broker.catalog().retention());
            } else if (!broker.catalog().mayHold(topic)) {
                backlog.forget(name);
            } else if (broker.full() || broker.outage() != null) {
                backlog.lose(name);
            }
        });
    }

    void lose(String broker) {
        backlogs.values().forEach(backlog -> backlog.lose(broker));
    }

    void forget(String broker) {
        backlogs.values().forEach(backlog -> backlog.forget(broker));
    }

    Set<String> names() {
        return backlogs.keySet();
    }

    /** When the group last advanced on any topic. */
    long consumedAt() {
        return backlogs.values().stream()
                .mapToLong(TopicBacklog::consumedAt)
                .max()
                .orElse(Times.LONG_AGO);
    }

    /** Also drops a topic that is gone, or that was never more than a subscription that has ended. */
    Measured measure(Roster roster, ClusterView cluster, long now) {
        Witnesses witnesses = new Witnesses(roster, now);
        witnesses.subscribed().forEach(this::watch);
        Measured measured = new Measured(new ArrayList<>(backlogs.size()), new TreeMap<>());
        for (var each = backlogs.entrySet().iterator(); each.hasNext(); ) {
            var entry = each.next();
            String topic = entry.getKey();
            String reason = cluster.unsupported(topic);
            if (reason != null) {
                measured.unsupported().put(topic, reason);
                continue;
            }
            List<String> holders = cluster.holders(topic);
            TopicLag lag = entry.getValue().measure(witnesses.of(topic), holders, now);
            boolean hasOffsets = entry.getValue().everCommitted() && roster.mode() != Mode.BROADCAST;
            if (holders.isEmpty() || (lag.standing() == Standing.UNSUBSCRIBED && !hasOffsets)) {
                each.remove();
            } else {
                measured.lags().add(lag);
            }
        }
        return measured;
    }

    private void watch(String topic) {
        backlogs.computeIfAbsent(
                topic,
                name -> new TopicBacklog(
                        name, policy.maxDelay(), new Abandonment(policy.namesGroup(), abandonedAfter)));
    }
}
