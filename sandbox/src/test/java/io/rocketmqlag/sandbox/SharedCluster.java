package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;

/** Two 5.5.1 masters that run from first use until the other kind is asked for. Each class keeps to names of its own. */
public enum SharedCluster {
    /** As production runs them: a client cannot bring a group into being. */
    STRICT,
    /** With RocketMQ's own defaults. */
    DEFAULT;

    private static SharedCluster kind;
    private static Cluster running;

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
            running = Cluster.of(Release.V5)
                    .brokerSetting("autoCreateSubscriptionGroup", wanted == DEFAULT)
                    .start();
            kind = wanted;
        }
        return running;
    }
}
