package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One outage after another under one exporter, which must never show less lag than there is. */
@Order(Turn.OWN_CLUSTER)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsIT {
    private static final String GROUP = "orders";
    private static final int MEGABYTE = 1 << 20;

    private Cluster cluster;
    private Stage stage;
    private Watch watch;
    private Server first;
    private Server second;
    private Server slave;
    private Topic topic;
    private Topic bulky;
    private Topic overtaken;
    private int lag = 400;

    @BeforeAll
    void stage() {
        cluster = Cluster.of(Release.V5)
                .withoutPop()
                .nameServers(2)
                .brokerSetting("mappedFileSizeCommitLog", 4 * MEGABYTE)
                .brokerSetting("flushConsumerOffsetInterval", 500)
                .brokerSetting("cleanResourceInterval", 500)
                .start();
        first = cluster.masters().get(0);
        second = cluster.masters().get(1);
        stage = new Stage(cluster);
        fillTheFirstLogFile();
        topic = stage.topic("orders", 2);
        topic.send(lag);
        stage.group(GROUP).commit(topic, 0);
        overtaken = stage.topic("overtaken", 1, List.of(first));
        overtaken.send(10);
        stage.group("overtaken").commit(overtaken, 0);
        slave = cluster.addSlave(first);
        watch = new Watch(exporter());
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage, cluster);
    }

    @Test
    @Order(1)
    void aFrozenBrokerKeepsItsLastKnownLagWhileTheOtherStaysFresh() {
        awaitTruth(watch);
        second.freeze();
        try {
            awaitTruth(watch, second);
            sendTenTo(first);
            awaitTruth(watch, second);
        } finally {
            second.thaw();
        }
        awaitTruth(watch);
    }

    @Test
    @Order(2)
    void aKilledBrokerIsStillExpectedAndLoggedOnce() {
        second.kill();
        cluster.admin().awaitDropped(second);
        sendTenTo(first);
        awaitTruth(watch, second);
        long lines = watch.log().lines().count();
        watch.awaitPolls(watch.polls() + 4);
        awaitTruth(watch, second);
        assertThat(watch.log()).contains(second.name());
        assertThat(watch.log().lines().skip(lines))
                .as("lines logged in four polls with nothing new")
                .hasSizeLessThan(4);
    }

    @Test
    @Order(3)
    void aBrokerIsFoundAgainAtANewAddress() {
        second.restartAtNewAddress();
        awaitTruth(watch);
    }

    @Test
    @Order(4)
    void knownBrokersAreStillPolledWhenSomeAndThenAllNameServersAreDown() {
        for (Server nameServer : cluster.nameServers()) {
            nameServer.kill();
            watch.eventually(
                    all -> assertThat(all.where("address", nameServer.address()).value("nameserver_up"))
                            .isZero());
            sendTenTo(first);
            awaitTruth(watch);
        }
    }

    @Test
    @Order(5)
    void anExporterStartedWithoutANameServerSaysSoAndRecoversAlone() {
        Server nameServer = cluster.nameServers().get(1);
        try (Watch newcomer = new Watch(exporter())) {
            newcomer.eventually(all -> {
                assertThat(all.value("nameserver_up")).isZero();
                assertThat(newcomer.log()).contains(nameServer.address());
            });
            newcomer.always(GROUP, group -> assertThat(group.samples()).isEmpty());
            assertThat(newcomer.exporter().http().ok("/-/healthy")).isTrue();
            nameServer.restart();
            awaitTruth(newcomer);
        }
        watch.eventually(all -> assertThat(all.value("nameserver_up")).isOne());
    }

    /** This and the next come late: a broker first deletes files, and a slave copies offsets, after a minute. */
    @Test
    @Order(6)
    void messagesThatTheBrokerDeletesAreReportedAsExpired() {
        MessageQueue queue = bulky.queues().get(0);
        watch.eventually(
                "too-late", group -> assertThat(group.value("lag_messages")).isEqualTo(5));

        cluster.admin().set(first, "fileReservedTime", 0);
        Unchecked.run(() -> cluster.admin().tools().deleteExpiredCommitLogByAddr(first.address()));
        Wait.until("the broker has deleted its first file").until(() -> bulky.minOffset(queue) > 0);
        double lost = (double) bulky.minOffset(queue);
        watch.eventually("too-late", group -> {
            assertThat(group.value("lag_messages")).isEqualTo(5 - lost);
            assertThat(group.value("expired_messages_total")).isEqualTo(lost);
            assertThat(group.value("consumed_messages_total")).isZero();
            assertThat(group.value("lag_seconds")).isBetween(0.1, 300.0);
        });
    }

    @Test
    @Order(7)
    void aNameServerThatTakesTheSlaveForTheMasterIsNotBelieved() {
        try (Server stale = cluster.addStaleNameServer(slave)) {
            Wait.until("the slave has its master's offsets")
                    .until(() -> cluster.admin().state(slave).offsets().containsKey("orders@" + GROUP));
            stage.group("overtaken").commit(overtaken, 10);

            // The stale one is heard first.
            Server current = cluster.nameServers().get(1);
            current.freeze();
            try (Watch misled = new Watch(Watch.spec(stale.address() + ";" + current.address(), "overtaken"))) {
                misled.eventually(
                        "overtaken",
                        group -> assertThat(group.value("lag_complete")).isNotNull());
                current.thaw();
                misled.eventually("overtaken", group -> {
                    assertThat(group.value("lag_complete")).isOne();
                    assertThat(group.value("lag_messages")).isZero();
                });
                assertThat(misled.history())
                        .filteredOn(all -> Objects.equals(all.value("lag_complete"), 1.0))
                        .allSatisfy(all -> assertThat(all.value("lag_messages")).isZero());
                misled.eventually(_ -> assertThat(misled.log()).contains("name servers disagree"));
            } finally {
                current.thaw();
            }
        }
        assertThat(cluster.admin().state(slave).offsets().get("overtaken@overtaken"))
                .as("what the slave would have said")
                .containsEntry(0, 0L);
    }

    @Test
    @Order(8)
    void aSlaveStandsInForItsMasterAndDoublesNothing() {
        awaitTruth(watch);
        first.kill();
        awaitTruth(watch, first);
        // An exporter that never saw the master can have its lag from the slave only.
        try (Watch newcomer = new Watch(exporter())) {
            awaitTruth(newcomer, first);
        }
    }

    @Test
    @Order(9)
    void throughoutLagNeverShrankAndNeverClaimedToBeCompleteWithoutABroker() {
        List<Scrape> scrapes = watch.history().stream()
                .map(all -> all.filter(sample -> GROUP.equals(sample.labels().getOrDefault("group", GROUP))))
                .dropWhile(all -> !Objects.equals(all.value("lag_complete"), 1.0))
                .toList();
        assertThat(scrapes.stream().map(all -> all.value("lag_messages")))
                .doesNotContainNull()
                .isSorted()
                .startsWith(400.0)
                .endsWith((double) lag);
        assertThat(scrapes)
                .filteredOn(all -> all.value("broker_up") < 2)
                .isNotEmpty()
                .allSatisfy(all -> assertThat(all.value("lag_complete")).isZero());
        assertThat(scrapes)
                .allSatisfy(all ->
                        assertThat(all.labels("broker_up", "broker")).containsExactly(first.name(), second.name()));
    }

    /** So that deleting it takes none of the orders. */
    private void fillTheFirstLogFile() {
        bulky = stage.topic("bulky", 1, List.of(first));
        MessageQueue queue = bulky.queues().get(0);
        stage.group("too-late").commit(bulky, 0);
        byte[] incompressible = new byte[MEGABYTE];
        new Random(1).nextBytes(incompressible);
        IntStream.range(0, 5).forEach(i -> bulky.send(queue, new Message(bulky.name(), incompressible)));
    }

    private ExporterSpec exporter() {
        return Watch.spec(cluster.namesrv(), "*").config("brokers.request-timeout = 3s");
    }

    private void sendTenTo(Server broker) {
        topic.send(new MessageQueue(topic.name(), broker.name(), 0), 10);
        lag += 10;
    }

    private void awaitTruth(Watch exporter, Server... down) {
        exporter.eventually(all -> {
            assertThat(all.group(GROUP).value("lag_messages")).isEqualTo(lag);
            assertThat(all.group(GROUP).value("lag_complete")).isEqualTo(down.length == 0 ? 1 : 0);
            for (Server master : cluster.masters()) {
                assertThat(all.where("broker", master.name()).value("broker_up"))
                        .as(master.name())
                        .isEqualTo(List.of(down).contains(master) ? 0 : 1);
            }
        });
    }
}
