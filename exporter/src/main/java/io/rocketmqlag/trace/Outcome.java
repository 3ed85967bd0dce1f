package io.rocketmqlag.trace;

import java.util.Locale;

/** In the order of the client's context codes. */
public enum Outcome {
    SUCCESS,
    TIMEOUT,
    EXCEPTION,
    RETURNED_NULL,
    FAILED;

    @SuppressWarnings("EnumOrdinal") // The order is that of the wire.
    int code() {
        return ordinal();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
