package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;

@Order(Turn.OWN_CLUSTER)
class LagOnRocketMq4IT extends LagContract {
    @AutoClose
    private Cluster cluster;

    @Override
    Cluster cluster() {
        cluster = Cluster.of(Release.V4).start();
        return cluster;
    }
}
