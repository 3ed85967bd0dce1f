package io.rocketmqlag.poll;

import io.rocketmqlag.consumers.Membership;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the brokers of one cluster say between them, at one moment. */
final class ClusterView {
    private final List<WatchedBroker> brokers;
    private final List<String> names;

    ClusterView(String cluster, Collection<WatchedBroker> all) {
        this.brokers = all.stream()
                .filter(broker -> broker.id.cluster().equals(cluster))
                .toList();
        this.names = brokers.stream().map(broker -> broker.id.name()).toList();
    }

    List<String> brokers() {
        return names;
    }

    /** The brokers that have, or may have, the topic. */
    List<String> holders(String topic) {
        return brokers.stream()
                .filter(broker -> broker.catalog().mayHold(topic))
                .map(broker -> broker.id.name())
                .toList();
    }

    /** Why this topic's offsets would give a wrong lag, if they would. */
    @Nullable
    String unsupported(String topic) {
        return brokers.stream()
                .map(broker -> broker.catalog().unsupported(topic))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    Membership.Surroundings around(String group, Set<String> topics) {
        // Members send heartbeats to the brokers that hold their topics.
        boolean answered = topics.isEmpty()
                || brokers.stream().allMatch(WatchedBroker::readable)
                || brokers.stream()
                        .anyMatch(broker -> broker.up() && topics.stream().anyMatch(broker.catalog()::mayHold));
        return new Membership.Surroundings(
                answered,
                brokers.stream().anyMatch(broker -> broker.catalog().proxyRuns()),
                brokers.stream().anyMatch(broker -> broker.catalog().popGroups().contains(group)));
    }
}
