package io.rocketmqlag.backlog;

/**
 * A per-second rate over the last four to eight seconds, or the last poll if that is longer. It has no tail after a
 * burst.
 */
final class RecentRate {
    private static final long SPAN_MILLIS = 4000;

    private long earlier;
    private long earlierSince;
    private long current;
    private long currentSince;
    private long at;

    RecentRate(long since) {
        earlierSince = since;
        currentSince = since;
        at = since;
    }

    void add(long amount, long now) {
        current += amount;
        at = now;
        if (now - currentSince >= SPAN_MILLIS) {
            earlier = current;
            earlierSince = currentSince;
            current = 0;
            currentSince = now;
        }
    }

    double perSecond() {
        return at > earlierSince ? (earlier + current) * 1000.0 / (at - earlierSince) : 0;
    }
}
