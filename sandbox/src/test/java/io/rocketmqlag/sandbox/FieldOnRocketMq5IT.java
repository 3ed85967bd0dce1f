package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.rocketmq.client.apis.ClientConfiguration;
import org.apache.rocketmq.client.apis.ClientException;
import org.apache.rocketmq.client.apis.ClientServiceProvider;
import org.apache.rocketmq.client.apis.consumer.ConsumeResult;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageAccessor;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.protocol.subscription.SubscriptionGroupConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Order(Turn.OWN_CLUSTER)
class FieldOnRocketMq5IT extends FieldContract {
    private final AtomicBoolean stopped = new AtomicBoolean();
    private final AtomicInteger liteMessagesConsumed = new AtomicInteger();
    private Watch atTheDefaultPoll;
    private Server proxy;

    @Override
    Release release() {
        return Release.V5;
    }

    @Override
    void stageMore() {
        Work work = batch -> !stopped.get() || Work.hanging().consume(batch);
        stage.group("rare-tag")
                .commit(busy, 0)
                .member(busy)
                .instance("pullers")
                .tags("rare")
                .litePull(work);
        stage.group("checkpoints")
                .commit(busy, 0)
                .member(busy)
                .instance("pullers")
                .byHand(busy.queues(), Duration.ofMinutes(10), work);
        List<MessageQueue> half = List.of(busy.queues().get(0), busy.queues().get(2));
        stage.group("two-of-four").member(busy).instance("pullers").byHand(half, Duration.ofSeconds(5), work);

        Topic growing = stage.topic("growing", 1);
        growing.send(200);
        stage.group("outrun").establish(growing).member(growing).threads(1).push(Work.sleeping(Duration.ofMillis(200)));
        growing.flow(10);
        atTheDefaultPoll = new Watch(Exporter.of(stage.cluster().namesrv())
                .config("groups.include = [outrun]\ngroups.policies = [{ match = outrun, max-delay = 10s }]"));
    }

    /** A third broker keeps nothing on its own disk, and has light queues for lite topics. */
    @BeforeAll
    void stageOtherStores() throws ClientException {
        List<Server> third = List.of(stage.cluster()
                .addMaster(
                        "broker-c",
                        Map.of(
                                "messageStorePlugIn",
                                "org.apache.rocketmq.tieredstore.TieredMessageStore",
                                "fileReservedTime",
                                0,
                                "enableLmq",
                                true,
                                "enableMultiDispatch",
                                true)));
        Topic tiered = stage.topic("tiered", 1, third);
        tiered.send(5);
        Topic compacted = stage.topic("compacted", 1, third, Map.of("cleanup.policy", "COMPACTION"));
        compacted.send(compacted.queues().getFirst(), new Message("compacted", "plain", "key", new byte[1]));
        stage.group("archive").commit(tiered, 0).commit(compacted, 0);

        Topic parent = stage.topic("sessions", 1, third, Map.of("message.type", "LITE"));
        SubscriptionGroupConfig group = stage.group("lite").config();
        group.getAttributes().put("+lite.bind.topic", parent.name());
        stage.cluster()
                .admin()
                .onMasters((tools, address) -> tools.createAndUpdateSubscriptionGroupConfig(address, group));
        proxy = stage.cluster().addProxy();
        stage.own(ClientServiceProvider.loadService()
                        .newLitePushConsumerBuilder()
                        .setClientConfiguration(ClientConfiguration.newBuilder()
                                .setEndpoints(proxy.grpcAddress())
                                .enableSsl(false)
                                .setRequestTimeout(Duration.ofSeconds(30))
                                .build())
                        .setConsumerGroup("lite")
                        .bindTopic(parent.name())
                        .setMessageListener(_ -> {
                            liteMessagesConsumed.incrementAndGet();
                            return ConsumeResult.SUCCESS;
                        })
                        .build())
                .subscribeLite("one-session");
        stage.every(Duration.ZERO, Duration.ofMillis(500), () -> {
            Message message = new Message(parent.name(), new byte[1]);
            MessageAccessor.setLiteTopic(message, "one-session");
            parent.send(parent.queues().getFirst(), message);
        });
    }

    /** The proxy goes before its client, which would otherwise wait for its long poll to end. */
    @AfterAll
    void closeOwn() {
        Closing.all(atTheDefaultPoll, proxy);
    }

    @Test
    @Order(2)
    void messagesInTieredStorageAreNotAboutToExpire() {
        assertThat(retentionLeft("tiered")).isGreaterThan(71 * 3600);
    }

    @Test
    @Order(2)
    void messagesInACompactedTopicNeverExpire() {
        assertThat(retentionLeft("compacted")).isNull();
    }

    private Double retentionLeft(String topic) {
        return watch.eventually(
                        "archive",
                        group -> assertThat(group.where("topic", topic).value("lag_seconds"))
                                .isPositive())
                .where("topic", topic)
                .value("retention_remaining_seconds");
    }

    @Test
    @Order(4)
    void aLiteTopicConsumerIsFlaggedInPlaceOfANumber() {
        Wait.until("it consumes").until(() -> liteMessagesConsumed.get() > 10);

        try (Watch told = new Watch(
                Watch.spec(stage.cluster().namesrv(), "lite").config("proxies = [\"" + proxy.address() + "\"]"))) {
            told.awaitPolls(3);
            told.always("lite", group -> assertThat(group.value("lag_messages")).isNull());
            told.eventually(
                    "lite",
                    group -> assertThat(group.where("topic", "sessions").labels("unsupported", "reason"))
                            .containsExactly("lite_topic"));
        }
        // Without the proxy's address, only its offsets in light queues give it away.
        watch.eventually(
                "lite",
                group -> assertThat(group.labels("unsupported", "reason")).containsExactly("lmq"));
        watch.always("lite", group -> assertThat(group.value("lag_messages")).isNull());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rare-tag", "checkpoints", "two-of-four"})
    @Order(4)
    void aConsumerThatSeldomCommitsIsOnTime(String name) {
        Wait.until("traffic has flowed for 30 s")
                .until(() -> busy.maxOffset(busy.queues().getFirst()) > 60);

        watch.always(
                name, group -> assertThat(group.value("late_seconds_total")).isIn(null, 0.0));
        watch.eventually(name, group -> {
            assertThat(group.value("consumed_messages_total")).isGreaterThan(120);
            assertThat(group.value("late_seconds_total")).isZero();
            assertThat(group.value("lag_complete")).isOne();
            assertThat(Objects.requireNonNullElse(group.value("unassigned_messages"), 0.0) > 100)
                    .isEqualTo(name.equals("two-of-four"));
        });
    }

    @Test
    @Order(5)
    void aGrowingBacklogNeverDipsAtTheDefaultPoll() {
        atTheDefaultPoll.awaitPolls(5);

        List<Scrape> sinceLate = atTheDefaultPoll.history().stream()
                .map(all -> all.group("outrun"))
                .dropWhile(group -> Objects.requireNonNullElse(group.value("lag_seconds"), 0.0) <= 10)
                .toList();
        atTheDefaultPoll.close();
        assertThat(sinceLate)
                .hasSizeGreaterThan(10)
                .allSatisfy(group -> assertThat(group.value("lag_seconds")).isGreaterThan(10));
        assertThat(sinceLate.stream().map(group -> group.value("lag_messages"))).isSorted();
    }

    @Test
    @Order(5)
    void aConsumerThatSeldomCommitsIsLateOnceItStops() {
        stopped.set(true);
        watch.eventually("checkpoints", FieldContract::assertLate);
    }
}
