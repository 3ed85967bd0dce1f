package io.rocketmqlag.consumers;

import com.google.common.collect.HashMultiset;
import io.rocketmqlag.observation.Connections;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the servers say of a group's members, taken together.
 *
 * @param connections one member may hold several, by mistake
 * @param subscriptions filter expression by topic
 * @param latest the word that counts where servers differ in the group's settings
 * @param direct some member is connected to a broker
 */
record Listed(int connections, Map<String, String> subscriptions, Connections latest, long assignedAt, boolean direct) {

    /** The answers that list a member. */
    static Stream<Connections> online(Collection<Connections> proxies, Collection<Connections> brokers) {
        return Stream.concat(proxies.stream(), brokers.stream()).filter(Connections::online);
    }

    /** Absent when no server lists a member. */
    static @Nullable Listed of(Collection<Connections> proxies, Collection<Connections> brokers) {
        List<Connections> servers = online(proxies, brokers).toList();
        if (servers.isEmpty()) {
            return null;
        }
        Map<String, Integer> connections = new HashMap<>();
        // A proxy lists a client once for each proxy that it has reached.
        proxies.forEach(said -> said.clientIds().forEach(id -> connections.put(id, 1)));
        brokers.stream()
                .map(Connections::clientIds)
                .distinct()
                .forEach(ids ->
                        HashMultiset.create(ids).forEachEntry((id, count) -> connections.merge(id, count, Math::max)));
        Map<String, String> subscriptions = new HashMap<>();
        servers.forEach(said -> subscriptions.putAll(said.subscriptions()));
        return new Listed(
                connections.values().stream().mapToInt(Integer::intValue).sum(),
                subscriptions,
                servers.getLast(),
                servers.stream().mapToLong(Connections::assignedAt).max().orElseThrow(),
                brokers.stream().anyMatch(Connections::online));
    }
}
