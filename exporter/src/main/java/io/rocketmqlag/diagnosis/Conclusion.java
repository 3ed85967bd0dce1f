package io.rocketmqlag.diagnosis;

import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A group's findings, the leading one first, and what the next diagnosis needs to remember.
 *
 * @param leadingSince since when the leading cause has stood; {@link Times#UNKNOWN} while the group is on time
 * @param contestedSince since when the rules have said something else, or {@link Times#UNKNOWN}
 * @param whileLate why it was last late, for a few minutes after: a short spike is over before Prometheus scrapes it
 */
public record Conclusion(
        List<Finding> findings,
        long leadingSince,
        long contestedSince,
        List<Finding> whileLate,
        long lateAt,
        Baseline baseline,
        ThreadTrial trial) {
    public static final Conclusion NONE = new Conclusion(
            List.of(), Times.UNKNOWN, Times.UNKNOWN, List.of(), Times.LONG_AGO, Baseline.NONE, ThreadTrial.NONE);

    /** A spike's page lasts three minutes. */
    private static final long KEPT_MILLIS = 200_000;

    /** Another cause or number takes over when a second poll agrees, and having no cause only after a third. */
    private static final long SECOND_POLL_MILLIS = 8_000;

    private static final long THIRD_POLL_MILLIS = 25_000;

    /** These are stated by a broker, not inferred, so they come and go at once. */
    private static final Set<Cause> STATED = EnumSet.range(Cause.BROKER_UNREADABLE, Cause.NO_CONSUMERS);

    /** A trial of more threads belongs to one backlog, so it outlasts only a short break. */
    public static Conclusion recalled(Remembered past, long now) {
        return new Conclusion(
                List.of(),
                Times.UNKNOWN,
                Times.UNKNOWN,
                List.of(),
                Times.LONG_AGO,
                Baseline.recalled(past.calm(), now),
                now - past.at() > KEPT_MILLIS ? ThreadTrial.NONE : ThreadTrial.recalled(past.pools()));
    }

    /** The group is on time, or its cause is known and has stood for some polls. */
    public boolean settled(long now) {
        return leadingSince == Times.UNKNOWN
                || (now - leadingSince >= THIRD_POLL_MILLIS
                        && contestedSince == Times.UNKNOWN
                        && findings.getFirst().cause() != Cause.UNKNOWN);
    }

    /** Unless it is to look {@code afresh}, the rules are not run and the findings stand. */
    public Conclusion after(Evidence evidence, boolean afresh) {
        long now = evidence.now();
        Conclusion informed = new Conclusion(
                findings,
                leadingSince,
                contestedSince,
                whileLate,
                lateAt,
                baseline.after(evidence),
                trial.after(evidence));
        List<Finding> fresh = afresh ? Diagnosis.of(evidence, informed) : findings;
        List<Finding> earlier = now - lateAt > KEPT_MILLIS ? List.of() : whileLate;
        if (!evidence.late()) {
            return new Conclusion(
                    fresh, Times.UNKNOWN, Times.UNKNOWN, earlier, lateAt, informed.baseline, informed.trial);
        }
        boolean same = leadingSince != Times.UNKNOWN && agree(findings.getFirst(), fresh.getFirst());
        long contested = same ? Times.UNKNOWN : Math.min(contestedSince, now);
        if (!same && standsAgainst(fresh.getFirst().cause(), contested, now)) {
            return new Conclusion(findings, leadingSince, contested, earlier, now, informed.baseline, informed.trial);
        }
        // What it was doing as it caught up does not replace why it fell behind.
        Cause leading = fresh.getFirst().cause();
        boolean keep = leading == Cause.UNKNOWN || (leading == Cause.DRAINING && !earlier.isEmpty());
        return new Conclusion(
                fresh,
                same ? leadingSince : now,
                Times.UNKNOWN,
                keep ? earlier : fresh,
                now,
                informed.baseline,
                informed.trial);
    }

    private static boolean agree(Finding one, Finding other) {
        return one.cause() == other.cause() && Objects.equals(one.threadsNeeded(), other.threadsNeeded());
    }

    private boolean standsAgainst(Cause other, long contested, long now) {
        if (contested - leadingSince < SECOND_POLL_MILLIS) {
            return false;
        }
        Cause leading = findings.getFirst().cause();
        return leading != Cause.UNKNOWN
                && !STATED.contains(leading)
                && !STATED.contains(other)
                && now - contested < (other == Cause.UNKNOWN ? THIRD_POLL_MILLIS : SECOND_POLL_MILLIS);
    }

    /** Empty while the group is late. */
    public List<Finding> recent() {
        return leadingSince == Times.UNKNOWN ? whileLate : List.of();
    }
}
