package io.rocketmqlag.diagnosis;

import java.util.Locale;

public enum Cause {
    NO_CONSUMERS,
    SLOW_CONSUME,
    TOO_FEW_THREADS,
    STUCK_QUEUE,
    HOT_QUEUE,
    UNOWNED_QUEUE,
    FAILING,
    SUBSCRIPTION_MISMATCH,
    DUPLICATE_CLIENT_ID,
    SURPLUS_CONSUMERS,
    DRAINING,
    UNKNOWN;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
