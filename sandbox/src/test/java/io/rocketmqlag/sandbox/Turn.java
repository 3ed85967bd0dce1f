package io.rocketmqlag.sandbox;

/**
 * Values for a test class's {@code @Order}. Classes without one come after the quiet ones, and may use {@link
 * DemoStack}.
 */
public final class Turn {
    /** Starts a cluster and closes it again. */
    public static final int OWN_CLUSTER = 1;

    /** Needs the shared cluster before any other class has left work for its brokers. */
    public static final int UNUSED_CLUSTER = 2;

    /** Uses the shared cluster before the demo's traffic loads the machine. */
    public static final int QUIET_CLUSTER = 3;

    /** Needs the demo's incidents to have run their course, which they do while other classes use them. */
    public static final int LAST = Integer.MAX_VALUE;

    private Turn() {}
}
