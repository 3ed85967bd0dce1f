package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The masters of a DLedger group and of a controller's pair are killed under one exporter. */
@Order(Turn.OWN_CLUSTER)
class FailoverIT {

    @Test
    void aFailoverHidesNoBacklogAndInventsNone() {
        try (Cluster cluster = Cluster.of(Release.V5)
                        .masters(0)
                        .controller()
                        .withoutPop()
                        .start();
                Stage stage = new Stage(cluster)) {
            List<List<Server>> brokers =
                    List.of(cluster.addDledgerGroup("by-dledger"), cluster.addControlledPair("by-controller"));
            List<Server> masters = brokers.stream().map(cluster::awaitMaster).toList();
            Topic waiting = stage.topic("waiting", 1);
            Topic flowing = stage.topic("flowing", 1);
            Wait.until("both take messages")
                    .until(() -> flowing.queues().stream().allMatch(queue -> flowing.send(queue, "plain") != null));
            waiting.send(200);
            stage.group("offline").commit(waiting, 40);
            Group healthy = stage.group("healthy").establish(flowing);
            healthy.member(flowing).push(Work.instant());
            Wait.until("every node has the offsets")
                    .until(() -> brokers.stream()
                            .flatMap(List::stream)
                            .allMatch(node -> cluster.admin()
                                    .state(node)
                                    .offsets()
                                    .keySet()
                                    .containsAll(Set.of("waiting@offline", "flowing@healthy"))));
            Wait.until("the controller's slave is in sync")
                    .until(() ->
                            cluster
                                    .admin()
                                    .tools()
                                    .getBrokerHAStatus(masters.get(1).address())
                                    .getHaConnectionInfo()
                                    .stream()
                                    .anyMatch(slave -> slave.isInSync()));
            healthy.awaitCaughtUp(flowing);

            try (Watch watch = new Watch(Watch.spec(cluster.namesrv(), "*")
                    .config("groups.policies = [{ match = \"*\", tier = latency-sensitive }]"))) {
                watch.eventually(
                        "healthy",
                        group -> assertThat(group.value("lag_complete")).isOne());
                flowing.send(100);
                healthy.awaitCaughtUp(flowing);
                masters.forEach(Server::kill);
                watch.eventually(all -> assertThat(all.value("broker_up")).isLessThan(2));
                brokers.forEach(cluster::awaitMaster);

                watch.steadily("healthy", 5, group -> {
                    assertThat(group.value("lag_complete")).isOne();
                    assertThat(group.value("lag_messages")).isZero();
                    assertThat(group.value("consumed_messages_total")).isEqualTo(100);
                    assertThat(group.value("produced_messages_total")).isEqualTo(100);
                    assertThat(group.value("late_seconds_total")).isZero();
                });
                watch.always(
                        "offline",
                        group -> assertThat(group.value("lag_messages")).isIn(null, 120.0));
            }
        }
    }
}
