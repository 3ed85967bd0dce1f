package io.rocketmqlag.backlog;

import io.rocketmqlag.observation.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How long a group usually leaves messages uncommitted on one broker. A stream job may commit every ten minutes. */
record CommitRhythm(List<Long> waits, long latestAt) {
    static final CommitRhythm UNKNOWN = new CommitRhythm(List.of(), Times.LONG_AGO);

    private static final int KEPT = 5;

    /** A commit this soon after a message is on a client's own timer. */
    private static final long PROMPT_MILLIS = 30_000;

    /** Allowed until a first commit has been seen. */
    private static final long UNKNOWN_MILLIS = 15 * 60_000;

    private static final long LONGEST_MILLIS = 60 * 60_000;

    /** A commit came, when the oldest message that it covers had waited this long. */
    CommitRhythm after(long waited, long now) {
        // On a quiet topic the wait is only a part of the period, and the gap may be several periods.
        long period = waited <= PROMPT_MILLIS ? 0 : known() ? Math.min(now - latestAt, 2 * waited) : waited;
        if (waits.size() == KEPT && Collections.frequency(waits, period) == KEPT) {
            return new CommitRhythm(waits, now);
        }
        List<Long> kept = new ArrayList<>(waits.subList(Math.max(0, waits.size() - KEPT + 1), waits.size()));
        kept.add(period);
        return new CommitRhythm(List.copyOf(kept), now);
    }

    boolean known() {
        return !waits.isEmpty();
    }

    /** How long a finished message may go uncommitted. One slow commit among prompt ones was an outage. */
    long allowance(long usual, boolean mayCommitRarely) {
        if (!known()) {
            return mayCommitRarely ? UNKNOWN_MILLIS : usual;
        }
        boolean rare = 2 * waits.stream().filter(wait -> wait > 0).count() > waits.size();
        return rare ? Math.min(LONGEST_MILLIS, usual + Collections.max(waits) * 3 / 2) : usual;
    }
}
