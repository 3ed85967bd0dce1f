package io.rocketmqlag.observation;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the brokers of one cluster say between them, at one moment. They are keyed by name. */
public record ClusterView(Map<String, BrokerView> brokers) implements Observation {
    public static final ClusterView UNSEEN = new ClusterView(Map.of());

    /** {@code up} is for its master, and {@code readable} for any of its nodes. */
    public record BrokerView(String address, boolean up, boolean readable, Catalog catalog) {
        public static final BrokerView GONE = new BrokerView("", false, false, Catalog.UNREAD);

        /** A catalog is the same object until it changes, and its tables are too large to compare for each group. */
        @SuppressWarnings("ReferenceEquality")
        boolean unchangedSince(@Nullable BrokerView before) {
            return before != null && catalog == before.catalog && equals(before);
        }
    }

    public BrokerView broker(String name) {
        return brokers.getOrDefault(name, BrokerView.GONE);
    }

    public boolean unchangedSince(ClusterView before) {
        return brokers.size() == before.brokers.size()
                && Iterables.all(
                        brokers.entrySet(),
                        broker -> broker.getValue().unchangedSince(before.brokers.get(broker.getKey())));
    }

    /** The brokers that have, or may have, the topic. */
    public List<String> holders(String topic) {
        List<String> holders = new ArrayList<>(brokers.size());
        brokers.forEach((name, broker) -> {
            if (broker.catalog().mayHold(topic)) {
                holders.add(name);
            }
        });
        return holders;
    }

    /** Why this topic's offsets would give a wrong lag, if they would. */
    public @Nullable String unsupported(String topic) {
        for (BrokerView broker : brokers.values()) {
            String reason = broker.catalog().unsupported(topic);
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }

    /** Members send heartbeats to the brokers that hold their topics, so one of those must answer. */
    public boolean wouldSeeMembers(Set<String> topics) {
        return topics.isEmpty()
                || brokers.values().stream().allMatch(BrokerView::readable)
                || brokers.values().stream()
                        .anyMatch(broker -> broker.up() && topics.stream().anyMatch(broker.catalog()::mayHold));
    }

    /** A broker that is up and holds all these topics. Groups are spread over those that do. */
    public @Nullable String lookout(String group, Set<String> topics) {
        List<String> able = new ArrayList<>(brokers.size());
        brokers.forEach((name, broker) -> {
            Map<String, TopicShape> held = broker.catalog().topics();
            if (broker.up()
                    && held != null
                    && held.keySet().containsAll(topics)
                    && broker.catalog().listsGroup(group)) {
                able.add(name);
            }
        });
        return topics.isEmpty() || able.isEmpty() ? null : able.get(Math.floorMod(group.hashCode() >> 3, able.size()));
    }

    public boolean proxyRuns() {
        return brokers.values().stream().anyMatch(broker -> broker.catalog().proxyRuns());
    }

    public boolean tellsToPop(String group) {
        return Iterables.any(
                brokers.values(), broker -> broker.catalog().popGroups().contains(group));
    }
}
