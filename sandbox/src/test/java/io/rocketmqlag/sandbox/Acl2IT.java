package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Account;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.ClusterSpec;
import io.rocketmqlag.sandbox.cluster.Release;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** ACL 2.0, on 5.5.1. */
@Order(Turn.OWN_CLUSTER)
class Acl2IT extends AclContract {
    private static final Map<String, List<String>> LEAST = Map.of(
            "Cluster:" + Cluster.NAME,
            List.of("Get"),
            "Topic:*",
            List.of("Get", "List"),
            "Group:*",
            List.of("Get", "List"),
            "Topic:RMQ_SYS_TRACE_TOPIC",
            List.of("Sub"),
            "Group:TOOLS_CONSUMER",
            List.of("Sub"));

    private static final String MISSING = "Topic:RMQ_SYS_TRACE_TOPIC";

    @Override
    Account least() {
        return new Account("exporter", SECRET, LEAST);
    }

    @Override
    ClusterSpec spec() {
        return Cluster.of(Release.V5).withoutPop().acl(least(), lackingOne());
    }

    @Test
    void aMissingPermissionIsNamedUntilItIsGranted() {
        try (Watch watch = new Watch(as(lackingOne(), SECRET))) {
            assertOneRefusalIsNamed(watch);
            cluster.stage().cluster().admin().grant(lackingOne(), MISSING, LEAST.get(MISSING));
            watch.eventually(all -> assertThat(all.value("access_denied")).isIn(null, 0.0));
        }
    }

    private static Account lackingOne() {
        Map<String, List<String>> grants = new HashMap<>(LEAST);
        grants.remove(MISSING);
        return new Account("lacking-one", SECRET, grants);
    }
}
