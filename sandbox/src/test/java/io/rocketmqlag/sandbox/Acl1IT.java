package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Account;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.ClusterSpec;
import io.rocketmqlag.sandbox.cluster.Release;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** ACL 1.0, on 4.9.7. Any valid account may make the admin reads; only pulling needs a grant. */
@Order(Turn.OWN_CLUSTER)
class Acl1IT extends AclContract {
    private static final Account WITHOUT_GRANTS = new Account("without-grants", SECRET, Map.of());

    @Override
    Account least() {
        return new Account(
                "exporter",
                SECRET,
                Map.of("Topic:RMQ_SYS_TRACE_TOPIC", List.of("Sub"), "Group:TOOLS_CONSUMER", List.of("Sub")));
    }

    @Override
    ClusterSpec spec() {
        return Cluster.of(Release.V4).acl(least(), WITHOUT_GRANTS);
    }

    @Test
    void withoutTheRightToPullTraceIsRefusedAndLagStillWorks() {
        try (Watch watch = new Watch(as(WITHOUT_GRANTS, SECRET))) {
            assertOneRefusalIsNamed(watch);
        }
    }
}
