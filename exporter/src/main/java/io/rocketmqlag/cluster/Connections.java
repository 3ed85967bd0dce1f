package io.rocketmqlag.cluster;

import java.util.List;
import java.util.Map;

/**
 * A group's members as one server sees them.
 *
 * @param clientIds one entry for each connection, so an id may repeat
 * @param java5 some member is a Java client of RocketMQ 5
 * @param subscriptions filter expression by topic, as of the latest heartbeat of any member
 */
public record Connections(
        List<String> clientIds, boolean java5, Mode mode, boolean fromFirstOffset, Map<String, String> subscriptions) {
    public static final Connections OFFLINE = new Connections(List.of(), false, Mode.PUSH, false, Map.of());

    public boolean online() {
        return !clientIds.isEmpty();
    }
}
