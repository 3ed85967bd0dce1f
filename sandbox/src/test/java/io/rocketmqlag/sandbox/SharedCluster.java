package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import java.util.function.Supplier;

/** Two 5.5.1 masters that run from first use until the other kind is asked for. Each class keeps to names of its own. */
public enum SharedCluster {
    /** As production runs them: a client cannot bring a group into being. */
    STRICT(() -> Cluster.of(Release.V5)
            .brokerSetting("autoCreateSubscriptionGroup", false)
            .start()),

    /** With RocketMQ's own defaults. */
    DEFAULT(() -> Cluster.of(Release.V5).start());

    private static SharedCluster kind;
    private static Cluster running;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    private final Supplier<Cluster> start;

    SharedCluster(Supplier<Cluster> start) {
        this.start = start;
    }

    public Cluster get() {
        return start(this);
    }

    static synchronized void close() {
        Closing.all(running);
        running = null;
        kind = null;
    }

    private static synchronized Cluster start(SharedCluster wanted) {
        if (kind != wanted) {
            close();
            running = wanted.start.get();
            kind = wanted;
        }
        return running;
    }
}
