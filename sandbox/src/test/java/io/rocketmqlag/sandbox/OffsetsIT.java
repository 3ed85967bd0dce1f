package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Member;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.rocketmq.client.consumer.rebalance.AllocateMessageQueueByConfig;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.MessageQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Offsets that are missing, reset or left behind by groups that are gone. */
@Order(Turn.DURING_THE_TROUBLES)
class OffsetsIT {
    private Stage stage;
    private Watch watch;
    private Topic backlog;
    private Topic untouched;
    private Topic busy;
    private Member crashing;
    private Member owner;
    private MessageQueue lateQueue;

    @BeforeAll
    void stage() {
        stage = new Stage(SharedCluster.STRICT.get());
        backlog = stage.topic("offsets-backlog", 1);
        backlog.send(100);
        long stored = System.nanoTime();
        Stream.of("deleted", "forgotten", "named", "moved-on")
                .forEach(name -> stage.group("offsets-" + name).commit(backlog, 0));
        stage.group("offsets-reset").commit(backlog, 40);

        busy = stage.topic("offsets-busy", 1);
        crashing = stage.group("offsets-crashed").member(busy).push(Work.instant());
        stage.group("offsets-moved-on").member(busy).push(Work.instant());
        busy.flow(5);

        Topic namespaced = stage.topic("tenant%offsets-orders", 1);
        namespaced.send(30);
        stage.group("tenant%offsets-billing").commit(namespaced, 5);

        Topic skewed = stage.topic("offsets-skewed", 2);
        lateQueue = skewed.queues().get(3);
        skewed.send(lateQueue, Work.POISON);
        skewed.send(lateQueue, 899);
        owner = stage.group("offsets-skewed")
                .commit(skewed, 0)
                .member(skewed)
                .orderly()
                .push(Work.instant().hangsOnPoison());

        untouched = stage.topic("offsets-untouched", 1);
        untouched.send(40);
        withoutQueues("offsets-from-first", ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        withoutQueues("offsets-from-last", ConsumeFromWhere.CONSUME_FROM_LAST_OFFSET);

        Wait.until("the backlog is old enough to be abandoned").until(() -> System.nanoTime() - stored > 3e9);
        watch = new Watch(Watch.spec(stage.cluster().namesrv(), "*offsets-*").config("""
                groups.abandoned-after = 3s
                groups.policies = [{ match = offsets-named, max-delay = 2s }, { match = offsets-skewed, max-delay = 2s }]
                """));
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage);
    }

    @Test
    void lagKeepsGrowingUnderItsLabelsWhenEveryConsumerIsGone() {
        Scrape working = watch.eventually("offsets-crashed", group -> {
            assertThat(group.value("consumers")).isOne();
            assertThat(group.value("consumed_messages_total")).isPositive();
        });
        crashing.close();
        Scrape dead = watch.eventually("offsets-crashed", group -> {
            assertThat(group.value("consumers")).isZero();
            assertThat(group.value("lag_messages")).isGreaterThan(20);
            assertThat(group.value("lag_seconds")).isGreaterThan(4);
        });
        assertThat(dead.named("lag_messages").samples().get(0).labels())
                .isEqualTo(working.named("lag_messages").samples().get(0).labels());
        watch.always(
                "offsets-crashed", group -> assertThat(group.value("abandoned")).isNull());
    }

    @Test
    void theLateQueueAndItsOwnerAreNamed() {
        watch.eventually("offsets-skewed", group -> {
            assertThat(group.value("lag_messages")).isEqualTo(900);
            assertThat(group.named("queue_lag_messages").samples()).hasSize(1);
            Scrape queue = group.where("broker", lateQueue.getBrokerName())
                    .where("queue", String.valueOf(lateQueue.getQueueId()));
            assertThat(queue.value("queue_lag_messages")).isEqualTo(900);
            assertThat(queue.labels("queue_owner", "client")).containsExactly(owner.clientId());
        });
    }

    @Test
    void aSubscriberWithoutACommitCountsFromWhereItWouldStart() {
        awaitLag("offsets-from-first", 40);
        awaitLag("offsets-from-last", 0);
        untouched.send(10);
        awaitLag("offsets-from-first", 50);
        awaitLag("offsets-from-last", 10);
    }

    @Test
    void lagFollowsAResetAndTheCountersNeverDrop() {
        awaitLag("offsets-reset", 20);
        stage.group("offsets-reset").commit(backlog, 10);
        assertThat(awaitLag("offsets-reset", 80).value("consumed_messages_total"))
                .isZero();
        stage.group("offsets-reset").commit(backlog, 50);
        awaitLag("offsets-reset", 0);
        assertThat(watch.history().stream()
                        .map(all -> all.group("offsets-reset").value("consumed_messages_total"))
                        .filter(Objects::nonNull))
                .isSorted();
    }

    @Test
    void namespacedNamesAreKeptWhole() {
        assertThat(awaitLag("tenant%offsets-billing", 20).labels("lag_messages", "topic"))
                .containsExactly("tenant%offsets-orders");
    }

    @Test
    void aDeletedGroupsSeriesGoAlthoughItsOffsetsStay() {
        awaitLag("offsets-deleted", 100);
        stage.group("offsets-deleted").delete();
        assertThat(stage.cluster()
                        .admin()
                        .state(stage.cluster().masters().get(0))
                        .offsets())
                .containsKey("offsets-backlog@offsets-deleted");
        watch.eventually("offsets-deleted", group -> assertThat(group.samples()).isEmpty());
    }

    @Test
    void aTopicThatALiveGroupNoLongerSubscribesToIsAbandoned() {
        watch.eventually("offsets-moved-on", group -> {
            assertThat(group.labels("lag_messages", "topic")).containsExactly(backlog.name(), busy.name());
            assertThat(group.labels("abandoned", "topic")).containsExactly(backlog.name());
            assertThat(group.labels("abandoned", "reason")).containsExactly("unsubscribed");
        });
    }

    @Test
    void anOldBacklogWithoutConsumersIsAbandonedUnlessAPolicyNamesIt() {
        watch.eventually("offsets-forgotten", group -> {
            assertThat(group.labels("abandoned", "reason")).containsExactly("offline");
            assertThat(group.value("lag_messages")).isEqualTo(100);
        });
        watch.eventually("offsets-named", group -> assertThat(group.causes()).containsExactly("no_consumers"));
        watch.always(
                "offsets-named", group -> assertThat(group.value("abandoned")).isNull());
    }

    /** A member that subscribes but takes no queue, and so never commits. */
    private void withoutQueues(String group, ConsumeFromWhere start) {
        AllocateMessageQueueByConfig none = new AllocateMessageQueueByConfig();
        none.setMessageQueueList(List.of());
        stage.group(group)
                .member(untouched)
                .with(consumer -> {
                    consumer.setAllocateMessageQueueStrategy(none);
                    consumer.setConsumeFromWhere(start);
                })
                .push(Work.instant());
    }

    private Scrape awaitLag(String name, int messages) {
        return watch.eventually(
                name, group -> assertThat(group.value("lag_messages")).isEqualTo(messages));
    }
}
