package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.process.Workspace;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Real backlogs that must not read "ok", and healthy groups that must not be late, on two brokers of one release. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class FieldContract {
    private static final String POLICY = "groups.policies = [{ match = \"*\", max-delay = 5s }]";

    Stage stage;
    Watch watch;
    Topic busy;
    private Cluster cluster;
    private Server first;
    private Server second;
    private Topic remade;
    private Topic onFirst;
    private Topic onSecond;
    private Topic rolled;
    private ExporterSpec exporter;

    abstract Release release();

    /** Starts what only this release can run. */
    abstract void stageMore();

    @BeforeAll
    void stage() {
        cluster = Cluster.of(release())
                .brokerSetting("autoCreateSubscriptionGroup", false)
                .brokerSetting("flushConsumerOffsetInterval", 500)
                .brokerSetting("flushDiskType", "SYNC_FLUSH")
                .start();
        first = cluster.masters().get(0);
        second = cluster.masters().get(1);
        stage = new Stage(cluster);
        busy = stage.topic("busy", 2);
        stageMore();
        hideATopic();

        stage.group("mixed").establish(busy).member(busy).push(Work.instant());
        stage.group("mixed").member(busy).broadcast().push(Work.instant());

        Group grown = stage.group("grown");
        Unchecked.run(() -> cluster.admin().tools().deleteSubscriptionGroup(second.address(), "grown", true));
        grown.member(busy).with(FieldContract::fromLast).push(Work.instant());
        busy.flow(8);

        remade = stage.topic("remade", 1, List.of(first));
        remade.send(500);
        stage.group("remade").commit(remade, 500);

        Topic draining = stage.topic("draining", 1);
        draining.send(draining.queues().get(0), 100);
        draining.send(draining.queues().get(1), 20);
        stage.group("draining").commit(draining, 0);
        draining.configure(first, 1, 0, 6);

        onFirst = backlog("on-first", first, 100);
        onSecond = backlog("on-second", second, 30);
        rolled = stage.topic("rolled", 1, List.of(first));
        stage.group("rolled")
                .establish(rolled)
                .member(rolled)
                .instance("rolled")
                .push(Work.instant());
        exporter = Watch.spec(cluster.namesrv(), "*").config(POLICY).keepingItsFolder();
        watch = new Watch(exporter);
    }

    private static void fromLast(DefaultMQPushConsumer consumer) {
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_LAST_OFFSET);
    }

    private Topic backlog(String name, Server broker, int messages) {
        Topic topic = stage.topic(name, 1, List.of(broker));
        topic.send(messages);
        stage.group(name).commit(topic, 0);
        return topic;
    }

    /** One member's heartbeats always come last, so the brokers list only its topic, and refuse the other's pulls. */
    private void hideATopic() {
        Topic hidden = stage.topic("hidden", 1);
        Topic shown = stage.topic("shown", 1);
        Group group = stage.group("hiding");
        group.member(hidden)
                .instance("hidden")
                .with(FieldContract::fromLast)
                .with(consumer -> {
                    consumer.setHeartbeatBrokerInterval(100_000);
                    consumer.setPersistConsumerOffsetInterval(1_000_000);
                    consumer.setClientCallbackExecutorThreads(1);
                })
                .push(Work.instant());
        group.member(shown)
                .instance("shown")
                .with(consumer -> consumer.setHeartbeatBrokerInterval(300))
                .push(Work.instant());
        Wait.until("the brokers list only one topic")
                .until(() -> !cluster.admin()
                        .tools()
                        .examineConsumerConnectionInfo("hiding")
                        .getSubscriptionTable()
                        .containsKey("hidden"));
        hidden.flow(4);
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage, cluster);
    }

    static void assertLate(Scrape group) {
        assertThat(group.value("lag_seconds")).isGreaterThan(5);
        assertThat(group.value("lag_complete")).isOne();
    }

    void awaitLate(String name, int messages) {
        watch.eventually(name, group -> {
            assertThat(group.value("lag_messages")).isEqualTo(messages);
            assertLate(group);
        });
    }

    @Test
    @Order(1)
    void aTopicThatIsMadeAgainUnderAnOfflineGroup() {
        watch.eventually(
                "remade", group -> assertThat(group.value("lag_messages")).isZero());
        Unchecked.run(() -> cluster.admin().tools().deleteTopicInBroker(Set.of(first.address()), remade.name()));
        watch.awaitPolls(watch.polls() + 2);
        remade.resize(1, 1);
        remade.send(20);
        awaitLate("remade", 20);
        watch.always(
                "remade",
                group -> assertThat(group.value("consumed_messages_total")).isIn(null, 0.0));
    }

    @Test
    @Order(2)
    void aBrokerWithNoWriteQueuesKeepsItsShare() {
        awaitLate("draining", 120);
    }

    @Test
    @Order(2)
    void aBroadcastMemberAmongOthers() {
        watch.steadily("mixed", 8, group -> {
            assertLate(group);
            assertThat(group.causes()).containsExactly("mixed_model");
        });
    }

    @Test
    @Order(3)
    void aTopicThatTheBrokersTableHides() {
        watch.eventually("hiding", group -> {
            assertLate(group.where("topic", "hidden"));
            assertThat(group.where("topic", "hidden").value("lag_messages")).isGreaterThan(40);
            assertThat(group.causes()).contains("subscription_mismatch");
        });
    }

    @Test
    @Order(4)
    void diagnoseDatesTheMessagesOnABrokerThatLacksTheGroup() {
        Wait.until("the first of them is well over 20 s old")
                .until(() -> busy.maxOffset(busy.queues().getLast()) > 45);
        Child diagnose = Exporter.of(cluster.namesrv())
                .config("groups.policies = [{ match = \"*\", max-delay = 20s }]")
                .command("diagnose", "grown");
        assertThat(diagnose.exitCode()).as(diagnose::log).isOne();
        assertThat(diagnose.stdout()).contains(": late", "group_missing", "updateSubGroup -b " + second.address());
    }

    @Test
    @Order(6)
    void aMasterThatReturnsWithOlderOffsetsMakesNobodyLate() throws IOException {
        Path offsets = first.store().resolve("config/consumerOffset.json");
        String older = Files.readString(offsets);
        assertThat(older).contains("rolled@rolled");
        rolled.send(50);
        stage.group("rolled").awaitCaughtUp(rolled);
        watch.eventually(
                "rolled",
                group -> assertThat(group.value("consumed_messages_total")).isEqualTo(50));
        first.kill();
        Files.writeString(offsets, older);
        watch.awaitPolls(watch.polls() + 6);
        first.restart();
        watch.steadily("rolled", 3, group -> {
            assertThat(group.value("lag_complete")).isOne();
            assertThat(group.value("lag_messages")).isZero();
            assertThat(group.value("offset_faults")).isNull();
        });
        watch.always("rolled", group -> {
            assertThat(group.value("late_seconds_total")).isIn(null, 0.0);
            assertThat(Objects.requireNonNullElse(group.value("consumed_messages_total"), 0.0))
                    .isLessThanOrEqualTo(50);
        });
    }

    @Test
    @Order(7)
    void aBrokerThatLostItsMessagesAndKeptItsOffsets() {
        stage.group("on-second").commit(onSecond, 30);
        Wait.until("the offset is on disk")
                .until(() -> Files.readString(second.store().resolve("config/consumerOffset.json"))
                        .matches("(?s).*on-second@on-second\":\\s*\\{\\s*\"?0\"?:\\s*30.*"));
        awaitLate(onFirst.name(), 100);
        Double consumed = watch.eventually(
                        "on-second",
                        group -> assertThat(group.value("lag_messages")).isZero())
                .value("consumed_messages_total");
        first.kill();
        second.kill();
        Stream.of("commitlog", "consumequeue", "index", "checkpoint")
                .forEach(part -> Workspace.delete(second.store().resolve(part)));
        moveSecondToTheAddressOfFirst();
        Wait.until("the producer has found it")
                .until(() -> onSecond.send(onSecond.queues().get(0), "plain") != null);
        onSecond.send(11);

        awaitLate("on-second", 12);
        Scrape all =
                watch.eventually(scrape -> assertThat(scrape.group("on-second").labels("offset_faults", "fault"))
                        .containsExactly("past_end"));
        assertThat(all.group("on-second").value("consumed_messages_total")).isEqualTo(consumed);
    }

    /** It is polled there before any name server has heard of the move. */
    private void moveSecondToTheAddressOfFirst() {
        Server nameServer = cluster.nameServers().getFirst();
        nameServer.freeze();
        var restart = CompletableFuture.runAsync(() -> second.restartAtAddressOf(first));
        try {
            Wait.until("it answers").until(() -> cluster.admin().state(first) != null);
            watch.awaitPolls(watch.polls() + 2);
        } finally {
            nameServer.thaw();
        }
        restart.join();
    }

    /** The test before has left the second broker on the dead first one's address. */
    @Test
    @Order(8)
    void aBrokerOnAnothersAddressIsNotTakenForIt() {
        watch.always(
                onFirst.name(), group -> assertThat(group.value("lag_messages")).isIn(null, 100.0));
        watch.eventually(onFirst.name(), group -> {
            assertThat(group.value("lag_messages")).isEqualTo(100);
            assertThat(group.value("lag_complete")).isZero();
        });
    }

    @Test
    @Order(9)
    void aDeadBrokersShareIsStillMissingAfterTheExporterRestarts() {
        cluster.admin().awaitDropped(first);
        watch.close();
        watch = new Watch(exporter);

        watch.eventually(
                "draining", group -> assertThat(group.value("lag_complete")).isNotNull());
        watch.awaitPolls(2);
        watch.always(
                "draining", group -> assertThat(group.value("lag_complete")).isIn(null, 0.0));
    }
}
