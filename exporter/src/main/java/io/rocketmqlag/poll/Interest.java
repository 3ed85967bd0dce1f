package io.rocketmqlag.poll;

import io.rocketmqlag.diagnosis.Evidence;
import java.util.Set;

/**
 * What the broker readers need to know of a group beyond what their own broker says.
 *
 * @param urgent late or nearly so: a member may have left
 * @param direct it has members that are connected to a broker
 */
record Interest(Set<String> topics, boolean urgent, boolean online, boolean direct) {
    static final Interest NEW = new Interest(Set.of(), true, false, false);

    /** Longer than a healthy member takes to commit. */
    private static final long STALLED_MILLIS = 15_000;

    static Interest of(Set<String> topics, Evidence evidence) {
        boolean online = evidence.roster().online();
        boolean urgent = evidence.late()
                || evidence.topics().stream().anyMatch(lag -> lag.doubtful() || (online && lag.age() > STALLED_MILLIS));
        return new Interest(
                Set.copyOf(topics), urgent, online, online && !evidence.roster().proxied());
    }
}
