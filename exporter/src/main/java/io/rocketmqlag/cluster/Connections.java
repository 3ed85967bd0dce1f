package io.rocketmqlag.cluster;

import java.util.List;
import java.util.Map;

/**
 * A group's members as one server sees them.
 *
 * @param clientIds one entry for each connection, so an id may repeat
 * @param subscriptions filter expression by topic, as of the latest heartbeat of any member
 */
public record Connections(
        List<String> clientIds, Mode mode, boolean fromFirstOffset, Map<String, String> subscriptions) {
    public static final Connections OFFLINE = new Connections(List.of(), Mode.PUSH, false, Map.of());

    public boolean online() {
        return !clientIds.isEmpty();
    }
}
