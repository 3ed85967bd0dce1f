package io.rocketmqlag.sandbox.process;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The sandbox's way to wait for a condition. */
public final class Wait {
    private Wait() {}

    /** Waits long enough for a busy machine. A check that throws counts as "not yet". */
    public static ConditionFactory until(String what) {
        return Awaitility.await(what)
                .atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptions();
    }
}
