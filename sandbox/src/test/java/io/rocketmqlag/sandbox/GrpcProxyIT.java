package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.rocketmq.client.apis.ClientConfiguration;
import org.apache.rocketmq.client.apis.ClientException;
import org.apache.rocketmq.client.apis.ClientServiceProvider;
import org.apache.rocketmq.client.apis.consumer.ConsumeResult;
import org.apache.rocketmq.client.apis.consumer.FilterExpression;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** gRPC clients behind a cluster-mode proxy, which the brokers do not know of. */
@Order(Turn.QUIET_CLUSTER)
class GrpcProxyIT {
    private static final String WORKING = "grpc-working";
    private static final String PAUSED = "grpc-paused";

    private final ClientServiceProvider clients = ClientServiceProvider.loadService();
    private Stage stage;
    private Server proxy;
    private Watch told;
    private Watch untold;

    @BeforeAll
    void stage() throws ClientException {
        Cluster cluster = SharedCluster.DEFAULT.get();
        stage = new Stage(cluster);
        Topic events = stage.topic("grpc-events", 1);
        Topic backlog = stage.topic("grpc-backlog", 1);
        backlog.send(50);
        stage.group(WORKING);
        stage.group(PAUSED).commit(backlog, 0);
        proxy = cluster.addProxy();

        ClientConfiguration endpoint = ClientConfiguration.newBuilder()
                .setEndpoints(proxy.grpcAddress())
                .enableSsl(false)
                .setRequestTimeout(Duration.ofSeconds(30))
                .build();
        AtomicInteger consumed = new AtomicInteger();
        for (int i = 0; i < 2; i++) {
            stage.own(clients.newPushConsumerBuilder()
                    .setClientConfiguration(endpoint)
                    .setConsumerGroup(WORKING)
                    .setSubscriptionExpressions(Map.of(events.name(), FilterExpression.SUB_ALL))
                    .setMessageListener(message -> {
                        consumed.incrementAndGet();
                        return ConsumeResult.SUCCESS;
                    })
                    .build());
        }
        stage.own(clients.newSimpleConsumerBuilder()
                .setClientConfiguration(endpoint)
                .setConsumerGroup(PAUSED)
                .setSubscriptionExpressions(Map.of(backlog.name(), FilterExpression.SUB_ALL))
                .setAwaitDuration(Duration.ofSeconds(5))
                .build());
        events.flow(10);
        Wait.until("the gRPC clients consume").until(() -> consumed.get() > 10);

        told = new Watch(Watch.spec(cluster.namesrv(), "grpc-*").config("proxies = [\"" + proxy.address() + "\"]"));
        untold = new Watch(Watch.spec(cluster.namesrv(), "grpc-*"));
    }

    @AfterAll
    void close() {
        // The proxy goes before its clients, which would otherwise wait for their long polls to end.
        Closing.all(told, untold, proxy, stage);
    }

    @Test
    void withTheProxysAddressConsumersIsTheTrueCount() {
        told.eventually(all -> {
            assertThat(all.where("address", proxy.address()).value("proxy_up")).isOne();
            assertThat(all.group(WORKING).value("consumers")).isEqualTo(2);
            assertThat(all.group(PAUSED).value("consumers")).isOne();
        });
        assertLagIsReported(told);
        told.always(WORKING, group -> assertThat(group.value("consumers")).isIn(null, 2.0));
    }

    @Test
    void withoutItConsumersIsAbsentAndNeverZero() {
        assertLagIsReported(untold);
        untold.awaitPolls(7);
        untold.always(WORKING, group -> {
            assertThat(group.value("consumers")).isNull();
            assertThat(group.causes()).isEmpty();
        });
    }

    private static void assertLagIsReported(Watch watch) {
        watch.eventually(
                PAUSED, group -> assertThat(group.value("lag_messages")).isEqualTo(50));
        watch.eventually(WORKING, group -> {
            assertThat(group.value("lag_messages")).isLessThan(10);
            assertThat(group.value("consumed_messages_total")).isPositive();
            assertThat(group.value("late_seconds_total")).isZero();
        });
    }
}
