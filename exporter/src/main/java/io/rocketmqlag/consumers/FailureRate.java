package io.rocketmqlag.consumers;

import io.rocketmqlag.backlog.Rate;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many of a group's messages fail at their first delivery. Failed messages advance the offset, so no lag shows it.
 *
 * @param share from 0 to 1; absent while nothing is known to fail
 * @param mostSince since when over half have failed, or {@link Times#UNKNOWN}
 * @param failed how many messages that has been
 * @param background retries for each new message before that
 */
public record FailureRate(
        @Nullable Double share,
        long mostSince,
        double failed,
        double background,
        Tally tally,
        Rate consumed,
        Rate retries,
        Rate deadLetters) {
    public static final FailureRate NONE = new FailureRate(
            null, Times.UNKNOWN, 0, 0, new Tally(0, 0, 0, Times.LONG_AGO), Rate.NONE, Rate.NONE, Rate.NONE);

    private static final double MOST = 0.5;
    /** An estimate from retries wavers, and must not start the count again each time. */
    private static final double STILL_MOST = 0.4;

    private static final long POLL_MILLIS = 12_000;
    private static final double MEMORY_MILLIS = 20_000;
    private static final double BACKGROUND_MILLIS = 600_000;
    private static final double QUIET = 0.002;

    /** Fewer are a few poison messages, however quiet the topic. */
    private static final int FEWEST = 10;

    /** Seconds from a message's first failure to each of its retries, by the broker's default delays. */
    private static final List<Integer> RETRY_SECONDS =
            List.of(10, 40, 100, 220, 400, 640, 940, 1300, 1720, 2200, 2740, 3340, 4540, 6340, 9940, 17_140);

    /** Running counts. */
    public record Tally(long consumed, long retries, long deadLetters, long at) {}

    public FailureRate after(Tally next, Roster roster) {
        if (tally.at() == Times.LONG_AGO || next.consumed() == 0) {
            return new FailureRate(null, mostSince, 0, 0, next, Rate.NONE, Rate.NONE, Rate.NONE);
        }
        long elapsed = next.at() - tally.at();
        Double stated = byClients(roster);
        // Retries are read once a poll, and a latency-sensitive group's progress every second.
        if (stated == null
                && elapsed < POLL_MILLIS
                && next.retries() == tally.retries()
                && next.deadLetters() == tally.deadLetters()) {
            return this;
        }
        long newlyConsumed = Math.max(0, next.consumed() - tally.consumed());
        Rate taken = consumed.plus((double) newlyConsumed, elapsed, MEMORY_MILLIS);
        Rate retried = retries.plus((double) (next.retries() - tally.retries()), elapsed, MEMORY_MILLIS);
        Rate dead = deadLetters.plus((double) (next.deadLetters() - tally.deadLetters()), elapsed, MEMORY_MILLIS);
        if (taken.perSecond() < QUIET) {
            return new FailureRate(null, Times.UNKNOWN, 0, background, next, taken, retried, dead);
        }
        double ratio = retried.perSecond() / taken.perSecond();
        // Retries that were already coming when watching began are background, since their age is unknown.
        double usual = consumed.millis() < MEMORY_MILLIS / 2 ? ratio : background;
        double estimate = stated != null
                ? stated
                : Math.min(1, Math.max(dead.perSecond() / taken.perSecond(), byRetries(ratio, usual, next.at())));
        if (estimate > (stated == null && mostSince != Times.UNKNOWN ? STILL_MOST : MOST)) {
            return new FailureRate(
                    estimate,
                    Math.min(mostSince, next.at()),
                    failed + estimate * newlyConsumed,
                    usual,
                    next,
                    taken,
                    retried,
                    dead);
        }
        double settled = mostSince != Times.UNKNOWN
                ? ratio
                : usual + (ratio - usual) * (1 - Math.exp(-elapsed / BACKGROUND_MILLIS));
        return new FailureRate(
                stated != null && stated > 0 ? stated : null, Times.UNKNOWN, 0, settled, next, taken, retried, dead);
    }

    /** An orderly listener's failures block their queue, which is a backlog. */
    private static @Nullable Double byClients(Roster roster) {
        double failed = 0;
        double finished = 0;
        for (ClientInfo client : roster.heard()) {
            for (var topic : client.rates().entrySet()) {
                if (!client.orderly()
                        && !Names.isRetryTopic(topic.getKey())
                        && topic.getValue().finished() > 0) {
                    failed += topic.getValue().failed();
                    finished += topic.getValue().finished();
                }
            }
        }
        return roster.allHeard() && finished > 0 ? failed / finished : null;
    }

    /** A message that keeps failing comes back again and again, so the fewest that could cause these retries are counted. */
    private double byRetries(double ratio, double usual, long now) {
        long tries = RETRY_SECONDS.stream()
                .filter(seconds -> seconds * 1000L <= now - mostSince)
                .count();
        return Math.max(ratio / RETRY_SECONDS.size(), (ratio - usual) / Math.max(1, tries));
    }

    /** For how many milliseconds most messages have failed; 0 while they are few, and absent while most succeed. */
    public @Nullable Long mostFailingFor() {
        return mostSince == Times.UNKNOWN ? null : failed < FEWEST ? 0 : tally.at() - mostSince;
    }

    /** Whether failed messages are reaching the brokers. */
    public boolean sentBack() {
        return retries.perSecond() + deadLetters.perSecond() > QUIET;
    }

    /** Whether enough may be failing that the members should be asked at every poll. */
    public boolean rising() {
        return (share != null && share > MOST / 2)
                || retries.perSecond() > QUIET + consumed.perSecond() * (background + MOST / 2);
    }
}
