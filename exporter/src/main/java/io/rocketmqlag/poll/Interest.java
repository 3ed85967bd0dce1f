package io.rocketmqlag.poll;

import java.util.Set;

/**
 * What the broker readers need to know of a group beyond what their own broker says.
 *
 * @param urgent late or nearly so: a member may have left
 * @param direct it has members that are connected to a broker
 */
record Interest(Set<String> topics, boolean urgent, boolean online, boolean direct) {
    static final Interest NEW = new Interest(Set.of(), true, false, false);
}
