package io.rocketmqlag.diagnosis;

import org.jspecify.annotations.Nullable;

/** A cause that holds, what shows it, and what to do. Its text never holds a stack frame. */
public record Finding(
        Cause cause,
        String evidence,
        String advice,
        @Nullable Integer threadsNeeded) {
    Finding(Cause cause, String evidence, String advice) {
        this(cause, evidence, advice, null);
    }
}
