package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import com.google.common.net.HostAndPort;
import io.rocketmqlag.sandbox.cluster.Admin;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Lag against a known truth, on two brokers. Every supported release must meet it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class LagContract {
    private Cluster cluster;
    private Stage stage;
    private Watch watch;
    private Topic quiet;
    private long backlogStored;
    private List<Admin.State> before;

    abstract Cluster cluster();

    @BeforeAll
    void stage() {
        cluster = cluster();
        stage = new Stage(cluster);

        Topic backlog = stage.topic("lag-backlog", 2);
        backlog.send(4);
        backlogStored = System.currentTimeMillis();
        backlog.send(500);
        stage.group("lag-offline").commit(backlog, 1);
        stage.group("lag-caught-up").commit(backlog, 126);

        quiet = stage.topic("lag-quiet", 1);
        quiet.send(2);
        stage.group("lag-quiet").commit(quiet, 1);

        Topic narrow = stage.topic("lag-narrow", 1);
        Group crowd = stage.group("lag-crowd").commit(narrow, 0);
        IntStream.range(0, 5).forEach(i -> crowd.member(narrow).push(Work.instant()));

        resized("lag-draining", 4, 2);
        resized("lag-stranded", 2, 4);

        Topic doomed = stage.topic("lag-doomed", 1);
        doomed.send(7);
        Group failing = stage.group("lag-failing");
        failing.member(doomed)
                .with(consumer -> consumer.setMaxReconsumeTimes(0))
                .push(Work.failing());
        failing.awaitCaughtUp(doomed);

        // Older than the tolerance, so that a wrong message's age cannot pass for the right one's.
        Wait.until("the backlog has aged").until(() -> secondsSince(backlogStored) > 8);
        before = brokerStates();
        watch = new Watch(
                Watch.spec(cluster.namesrv(), "*").config("groups.policies = [{match = \"*\", max-delay = 5s}]"));
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage);
    }

    @Test
    void anOfflineGroupReadsItsExactBacklogAndAge() {
        watch.eventually("lag-offline", group -> {
            assertThat(group.value("lag_messages")).isEqualTo(500);
            assertThat(group.value("lag_seconds")).isCloseTo(secondsSince(backlogStored), within(3.0));
            assertThat(group.value("lag_complete")).isOne();
            assertThat(group.value("consumers")).isZero();
            assertThat(group.value("queues")).isEqualTo(4);
            assertThat(group.labels("lag_messages", "cluster")).containsExactly(Cluster.NAME);
            assertThat(group.causes()).containsExactly("no_consumers");
        });
    }

    /** A port on every interface would answer at any loopback address. The next port is the one for replication. */
    @Test
    void theBrokersListenOnLoopbackAlone() throws IOException {
        int port =
                HostAndPort.fromString(cluster.masters().getFirst().address()).getPort();
        for (int each : List.of(port, port + 1)) {
            connect("127.0.0.1", each);
            assertThatIOException().isThrownBy(() -> connect("127.0.0.2", each));
        }
    }

    private static void connect(String host, int port) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.ofLiteral(host), port), 2000);
        }
    }

    @Test
    void aCaughtUpGroupReadsZeroAndZero() {
        watch.eventually("lag-caught-up", LagContract::assertCaughtUp);
    }

    @Test
    void aMessageOnAQuietTopicReadsItsOwnAge() {
        watch.eventually("lag-quiet", LagContract::assertCaughtUp);
        long sent = System.currentTimeMillis();
        quiet.send(1);
        watch.eventually("lag-quiet", group -> {
            assertThat(group.value("lag_messages")).isOne();
            assertThat(group.value("produced_messages_total")).isOne();
            assertThat(group.value("lag_seconds")).isGreaterThan(3).isCloseTo(secondsSince(sent), within(3.0));
        });
    }

    @Test
    void fiveConsumersOnTwoQueuesLeaveThreeIdle() {
        watch.eventually("lag-crowd", group -> {
            assertThat(group.value("consumers")).isEqualTo(5);
            assertThat(group.value("queues")).isEqualTo(2);
            assertThat(group.value("idle_consumers")).isEqualTo(3);
            assertThat(group.causes()).containsExactly("surplus_consumers");
        });
    }

    @Test
    void deadLettersAreCounted() {
        watch.eventually("lag-failing", group -> {
            assertThat(group.value("dead_letter_messages_total")).isEqualTo(7);
            assertThat(group.labels("lag_messages", "topic")).containsExactly("lag-doomed");
            assertCaughtUp(group);
        });
    }

    @Test
    void queuesThatAreNoLongerWrittenStillCount() {
        watch.eventually("lag-draining", group -> {
            assertThat(group.value("lag_messages")).isEqualTo(80);
            assertThat(group.value("queues")).isEqualTo(8);
            assertThat(group.named("queue_lag_seconds").samples()).hasSize(8);
            assertThat(group.value("lag_complete")).isOne();
        });
    }

    @Test
    void messagesInUnreadableQueuesAreStranded() {
        watch.eventually("lag-stranded", group -> {
            assertThat(group.value("lag_messages")).isEqualTo(40);
            assertThat(group.value("queues")).isEqualTo(4);
            assertThat(group.value("stranded_messages")).isEqualTo(40);
        });
    }

    @Test
    void everyGroupIsFoundAndNoSystemGroup() {
        watch.eventually(all -> assertThat(all.labels("info", "group"))
                .containsExactlyInAnyOrder(
                        "lag-offline",
                        "lag-caught-up",
                        "lag-quiet",
                        "lag-crowd",
                        "lag-draining",
                        "lag-stranded",
                        "lag-failing"));
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void observingChangesNothingOnTheBrokers() {
        // By the seventh poll every periodic request has been sent.
        watch.awaitPolls(7);
        assertThat(brokerStates()).isEqualTo(before);
    }

    /** Ten messages wait in each of four queues on each broker, and then the queue counts change. */
    private void resized(String name, int readQueues, int writeQueues) {
        Topic topic = stage.topic(name, 4);
        topic.send(80);
        stage.group(name).commit(topic, 0);
        topic.resize(readQueues, writeQueues);
    }

    /** Leaves out the offsets that the live consumers commit on their retry topics, at times of their own. */
    private List<Admin.State> brokerStates() {
        List<Admin.State> states =
                cluster.masters().stream().map(cluster.admin()::state).toList();
        states.forEach(
                state -> state.offsets().keySet().removeIf(key -> key.matches("%RETRY%(lag-crowd|lag-failing)@\\1")));
        return states;
    }

    private static void assertCaughtUp(Scrape group) {
        assertThat(group.value("lag_messages")).isZero();
        assertThat(group.value("lag_seconds")).isZero();
    }

    private static double secondsSince(long millis) {
        return (System.currentTimeMillis() - millis) / 1000.0;
    }
}
