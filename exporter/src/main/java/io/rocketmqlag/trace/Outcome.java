package io.rocketmqlag.trace;

import java.util.Locale;

/** In the order of the client's context codes. */
public enum Outcome {
    SUCCESS,
    TIMEOUT,
    EXCEPTION,
    RETURNED_NULL,
    FAILED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
