package io.rocketmqlag.cluster;

/** Times are milliseconds of the poller's monotonic clock. */
public final class Times {
    /** When something that has not happened last happened. The time since it does not overflow. */
    public static final long LONG_AGO = Long.MIN_VALUE / 2;

    private Times() {}
}
