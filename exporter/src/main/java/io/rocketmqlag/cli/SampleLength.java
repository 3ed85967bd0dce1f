package io.rocketmqlag.cli;

import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;

/**
 * How long a command watches the cluster.
 *
 * @param usualMillis after this long it settles for fewer {@code polls}
 * @param causes it also waits for answers on which a late group's cause depends
 */
record SampleLength(int polls, long usualMillis, boolean causes) {
    private static final int POLLS = 6;

    /** These still give the clients time to answer. */
    private static final int FEWEST_POLLS = 4;

    private static final long USUAL_MILLIS = 12_000;
    private static final long PATIENT_MILLIS = 30_000;
    private static final long LONGEST_MILLIS = 60_000;

    static final SampleLength ONE_POLL = new SampleLength(1, USUAL_MILLIS, false);

    /** One group gets longer, because its stacks come last. */
    static SampleLength of(boolean oneGroup, boolean causes) {
        return new SampleLength(POLLS, oneGroup ? PATIENT_MILLIS : USUAL_MILLIS, causes);
    }

    /** With no group to sample, the first poll says all there is to say. */
    boolean wantsMore(Report report, long elapsed) {
        long done = report.health().work().collections();
        if (done < polls && elapsed < (done < FEWEST_POLLS ? LONGEST_MILLIS : usualMillis)) {
            return !report.groups().isEmpty();
        }
        return causes && elapsed < PATIENT_MILLIS && report.groups().stream().anyMatch(GroupReport::awaitsCause);
    }
}
