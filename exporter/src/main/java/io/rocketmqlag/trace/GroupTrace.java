package io.rocketmqlag.trace;

import io.rocketmqlag.backlog.Rate;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One group's trace observations. Trace readers add to it while the poller summarises it. */
public final class GroupTrace {
    private static final double RECENT_MILLIS = 20_000;
    /** Long, since a message is traced some seconds before its offset is committed. */
    private static final double COVERAGE_MILLIS = 600_000;
    /** Below this many messages a second, the recent mean is only an echo of older ones. */
    private static final double QUIET = 0.01;

    private final Histogram duration =
            new Histogram(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000);
    private final Histogram delay =
            new Histogram(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 1_800_000);
    private final long[] outcomes = new long[Outcome.values().length];
    private final Rate recentSeconds = new Rate(RECENT_MILLIS);
    private final Rate recentMessages = new Rate(RECENT_MILLIS);
    private final Rate traced = new Rate(COVERAGE_MILLIS);
    private final Rate consumed = new Rate(COVERAGE_MILLIS);
    private long newMessages;
    private long newMillis;
    private long consumedBefore;
    private @Nullable Long summarisedAt;

    synchronized void consumed(long costMillis, Outcome outcome, Supplier<String> messageId) {
        duration.observe(costMillis, messageId);
        outcomes[outcome.code()]++;
        newMessages++;
        newMillis += costMillis;
    }

    /** A negative delay is skew between two clocks, and no observation. */
    synchronized void delivered(long delayMillis, Supplier<String> messageId) {
        if (delayMillis >= 0) {
            delay.observe(delayMillis, messageId);
        }
    }

    /**
     * Each message is consumed {@code copies} times. A client that pulls fires both trace hooks back to back, so it has
     * no consume time to report.
     */
    public synchronized TraceSummary summarise(long consumedTotal, int copies, boolean pulls, long now) {
        long elapsed = summarisedAt == null ? 1000 : now - summarisedAt;
        recentSeconds.add(newMillis / 1000.0, elapsed);
        recentMessages.add((double) newMessages, elapsed);
        traced.add((double) newMessages, elapsed);
        consumed.add(summarisedAt == null ? 0 : (double) Math.max(0, consumedTotal - consumedBefore) * copies, elapsed);
        newMessages = 0;
        newMillis = 0;
        consumedBefore = consumedTotal;
        summarisedAt = now;
        Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
        Arrays.stream(Outcome.values())
                .filter(outcome -> !pulls && outcomes[outcome.code()] > 0)
                .forEach(outcome -> counts.put(outcome, outcomes[outcome.code()]));
        return new TraceSummary(
                pulls ? null : duration.snapshot(),
                delay.snapshot(),
                counts,
                pulls || recentMessages.perSecond() < QUIET
                        ? null
                        : recentSeconds.perSecond() / recentMessages.perSecond(),
                consumed.perSecond() < QUIET ? null : Math.min(1, traced.perSecond() / consumed.perSecond()));
    }
}
