package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.TopicShape;
import io.rocketmqlag.cluster.Versioned;
import io.rocketmqlag.rocketmq.Server;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What exists on one broker. A table that the broker refuses is absent, and offsets stand in for it.
 *
 * @param missing topics that the broker said it lacks, for when there is no topic table
 */
record Catalog(
        @Nullable Versioned<Map<String, TopicShape>> topics,
        @Nullable Versioned<Set<String>> groups,
        @Nullable Duration retention,
        Set<String> popGroups,
        boolean proxyRuns,
        Set<String> missing) {

    static final Catalog UNREAD = new Catalog(null, null, null, Set.of(), false, Set.of());

    Catalog refreshed(Pass pass, boolean withRetention) {
        var newTopics = pass.attempt(server -> server.topics(topics));
        var newGroups = pass.attempt(server -> server.groups(groups));
        Duration newRetention = withRetention ? pass.attempt(Server::retention) : null;
        Set<String> newPopGroups = pass.attempt(Server::popGroups);
        Connections proxies = pass.attempt(server -> server.connections(Names.PROXY_GROUP));
        // A stale table would hide what was created since, so it is kept only through an outage.
        boolean keep = pass.outage() != null;
        return new Catalog(
                newTopics == null && keep ? topics : newTopics,
                newGroups == null && keep ? groups : newGroups,
                newRetention == null ? retention : newRetention,
                newPopGroups == null ? popGroups : newPopGroups,
                proxies == null ? proxyRuns : proxies.online(),
                Set.of());
    }

    Catalog lacking(Set<String> absent) {
        Set<String> all = new HashSet<>(missing);
        return all.addAll(absent) ? new Catalog(topics, groups, retention, popGroups, proxyRuns, all) : this;
    }

    boolean mayHold(String topic) {
        return !missing.contains(topic) && (topics == null || topics.table().containsKey(topic));
    }

    TopicShape shape(String topic) {
        return topics == null ? TopicShape.UNLISTED : topics.table().getOrDefault(topic, TopicShape.UNLISTED);
    }

    boolean listsGroup(String group) {
        return groups != null && groups.table().contains(group);
    }

    /** Why this topic's offsets would give a wrong lag, if they would. */
    @Nullable
    String unsupported(String topic) {
        return topic.equals(Names.LIGHT_QUEUES) ? "lmq" : shape(topic).isStatic() ? "static_topic" : null;
    }
}
