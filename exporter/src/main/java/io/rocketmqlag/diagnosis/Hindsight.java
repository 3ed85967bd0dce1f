package io.rocketmqlag.diagnosis;

import io.rocketmqlag.cluster.Times;
import java.util.List;

/**
 * Remembers why a group was late. A short spike is over before Prometheus scrapes it, and its page still needs a cause.
 */
public final class Hindsight {
    /** A spike's page lasts three minutes. */
    private static final long KEPT_MILLIS = 200_000;

    private List<Cause> causes = List.of();
    private long lateAt = Times.LONG_AGO;

    /** Empty while the group is late. What it was doing as it caught up does not replace why it fell behind. */
    public List<Cause> update(boolean late, List<Finding> findings, long now) {
        if (now - lateAt > KEPT_MILLIS) {
            causes = List.of();
        }
        if (!late) {
            return causes;
        }
        lateAt = now;
        List<Cause> current = findings.stream()
                .map(Finding::cause)
                .filter(cause -> cause != Cause.UNKNOWN)
                .toList();
        if (causes.isEmpty() || !(current.isEmpty() || current.contains(Cause.DRAINING))) {
            causes = current;
        }
        return List.of();
    }
}
