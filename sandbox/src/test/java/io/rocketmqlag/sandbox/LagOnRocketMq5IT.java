package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Cluster;
import org.junit.jupiter.api.Order;

@Order(Turn.UNUSED_CLUSTER)
class LagOnRocketMq5IT extends LagContract {
    @Override
    Cluster cluster() {
        return SharedCluster.get();
    }
}
