package io.rocketmqlag.sandbox;

/**
 * Values for a test class's {@code @Order}. Classes without one come after the quiet ones, and may use {@link
 * DemoStack}.
 */
public final class Turn {
    /** Starts a cluster and closes it again. */
    public static final int OWN_CLUSTER = 1;

    /** Starts {@link TroubleStack}, whose groups then need a calm minute. */
    public static final int BEFORE_THE_TROUBLES = 2;

    /** Needs no real broker, and so can use that minute. */
    public static final int NO_CLUSTER = 3;

    /** Mostly waits, and so can share {@link SharedCluster#STRICT} with the troubles as they play out. */
    public static final int DURING_THE_TROUBLES = 4;

    /** Ends {@link TroubleStack} and its cluster. */
    public static final int AFTER_THE_TROUBLES = 5;

    /** Needs {@link SharedCluster#DEFAULT} before any other class has left work for its brokers. */
    public static final int UNUSED_CLUSTER = 6;

    /** Uses that cluster before the demo's traffic loads the machine. */
    public static final int QUIET_CLUSTER = 7;

    /** Needs the demo's incidents to have run their course, which they do while other classes use them. */
    public static final int AFTER_THE_DEMO = Integer.MAX_VALUE - 1;

    /** Kills a broker of the shared cluster. */
    public static final int LAST = Integer.MAX_VALUE;

    private Turn() {}
}
