package io.rocketmqlag.group;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.rocketmqlag.backlog.TopicBacklog;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.backlog.WatchStatus;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.consumers.MemberProgress;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.forecast.Forecast;
import io.rocketmqlag.forecast.Forecaster;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The topics of one group, each with its backlog and its forecast. */
final class GroupTopics {
    /** A deleted topic may be made again, and its deletion may have taken the group's offsets with it. */
    private static final long EXPECTED_BACK_MILLIS = 24 * 3_600_000L;

    private static final class Followed {
        final TopicBacklog backlog;
        Forecaster forecaster = Forecaster.NEW;
        long heldAt;

        Followed(String topic, long now) {
            backlog = new TopicBacklog(topic);
            heldAt = now;
        }
    }

    record Assessed(TopicBacklog.Measurement measurement, Forecaster forecaster) {}

    /**
     * @param unsupported the reason by topic, for those whose lag cannot be told
     * @param kept the topics to go on reading, which include deleted ones and those that a member has just named
     */
    record Assessment(Map<String, Assessed> topics, Map<String, String> unsupported, Set<String> kept) {
        List<TopicLag> lags() {
            return topics.values().stream()
                    .map(topic -> topic.measurement().lag())
                    .toList();
        }

        Map<String, Forecast> forecasts() {
            return Map.copyOf(
                    Maps.transformValues(topics, topic -> topic.forecaster().forecast()));
        }
    }

    private final Map<String, Followed> followed = new TreeMap<>();

    void observe(Observation.OffsetsRead read, long now) {
        String broker = read.source().broker();
        read.samples().forEach((topic, sample) -> follow(topic, now).backlog.observe(sample, read.source()));
        read.unread().forEach(topic -> follow(topic, now).backlog.lose(broker));
        for (String name : read.absent()) {
            Followed topic = followed.get(name);
            if (topic != null) {
                topic.backlog.lack(broker);
            }
        }
    }

    void recall(Remembered group, long now) {
        for (Remembered.PastTopic past : group.topics()) {
            Followed topic = follow(past.name(), now);
            topic.backlog.recall(past);
            topic.forecaster = Forecaster.recalled(past, now - group.at(), now);
        }
    }

    /** A commit rhythm matters only to a group that polls. */
    List<Remembered.PastTopic> toRemember(boolean withCommits) {
        List<Remembered.PastTopic> past = new ArrayList<>(followed.size());
        followed.forEach((name, topic) -> past.add(new Remembered.PastTopic(
                name,
                topic.backlog.statusToRemember(),
                topic.backlog.everCommitted(),
                topic.forecaster.trafficToRemember(),
                withCommits ? topic.backlog.commitsToRemember() : null,
                topic.forecaster.backlogToRemember(),
                topic.forecaster.queuesToRemember())));
        return past;
    }

    private Followed follow(String topic, long now) {
        return followed.computeIfAbsent(topic, name -> new Followed(name, now));
    }

    void lose(String broker) {
        followed.values().forEach(topic -> topic.backlog.lose(broker));
    }

    void forget(String broker) {
        followed.values().forEach(topic -> topic.backlog.forget(broker));
    }

    Set<String> names() {
        return followed.keySet();
    }

    /** When the group last advanced on any topic. */
    long consumedAt() {
        long latest = Times.LONG_AGO;
        for (Followed topic : followed.values()) {
            latest = Math.max(latest, topic.backlog.consumedAt());
        }
        return latest;
    }

    /** Leaves out a topic that is gone, or that was never more than a subscription that has ended. */
    Assessment assess(Roster roster, ClusterView cluster, Policy ofGroup, Duration abandonedAfter, long now) {
        MemberProgress members = new MemberProgress(roster, now);
        Assessment result = new Assessment(new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        for (String name : Sets.union(followed.keySet(), members.topics())) {
            Followed topic = Objects.requireNonNullElseGet(followed.get(name), () -> new Followed(name, now));
            String reason =
                    roster.kind().unsupported() != null ? roster.kind().unsupported() : cluster.unsupported(name);
            List<String> holders = cluster.holders(name);
            boolean hasOffsets = topic.backlog.everCommitted() && !roster.kind().copiesToEveryMember();
            if (reason != null) {
                result.unsupported().put(name, reason);
                result.kept().add(name);
            } else if (holders.isEmpty()) {
                if (members.topics().contains(name) || (hasOffsets && now - topic.heldAt < EXPECTED_BACK_MILLIS)) {
                    result.kept().add(name);
                }
            } else {
                Policy policy = ofGroup.on(name);
                var limits = new TopicBacklog.AgeLimits(
                        policy.maxDelay().toMillis(), policy.namesGroup() ? Long.MAX_VALUE : abandonedAfter.toMillis());
                // A member may still hold queues on a broker that died before the exporter started.
                String unknown = members.brokerBeyond(name, cluster.brokers().keySet());
                TopicBacklog.Measurement measurement = topic.backlog.measure(
                        members.of(name),
                        unknown == null
                                ? holders
                                : Stream.concat(holders.stream(), Stream.of(unknown))
                                        .toList(),
                        limits,
                        now);
                if (measurement.lag().status() != WatchStatus.UNSUBSCRIBED || hasOffsets) {
                    result.topics()
                            .put(
                                    name,
                                    new Assessed(measurement, topic.forecaster.after(measurement.lag(), policy, now)));
                    result.kept().add(name);
                }
            }
        }
        return result;
    }

    void remember(Assessment assessment, long now) {
        followed.keySet().retainAll(assessment.kept());
        for (String name : assessment.kept()) {
            Followed topic = follow(name, now);
            Assessed assessed = assessment.topics().get(name);
            if (assessed != null) {
                topic.backlog.remember(assessed.measurement());
                topic.forecaster = assessed.forecaster();
                topic.heldAt = now;
            }
        }
    }
}
