package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Member;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Histograms from real clients' message trace, against what the listeners measured themselves. */
@Order(Turn.DURING_THE_TROUBLES)
class TraceIT {
    private static final int MESSAGES = 120;

    private final Map<String, Member> members = new HashMap<>();
    private Stage stage;
    private Watch watch;

    @BeforeAll
    void stage() {
        stage = new Stage(SharedCluster.STRICT.get());
        Topic topic = stage.topic("trace-events", 1).traced();
        Work quick = Work.sleeping(Duration.ofMillis(20));
        members.put(
                "trace-20ms", stage.group("trace-20ms").member(topic).traced().push(quick));
        members.put(
                "trace-200ms",
                stage.group("trace-200ms")
                        .member(topic)
                        .traced()
                        .threads(8)
                        .push(Work.sleeping(Duration.ofMillis(200))));
        members.put(
                "trace-lite-pull",
                stage.group("trace-lite-pull").member(topic).traced().litePull(Work.instant()));
        members.put("trace-off", stage.group("trace-off").member(topic).push(quick));
        stage.group("trace-failing")
                .member(topic)
                .traced()
                .with(consumer -> consumer.setMaxReconsumeTimes(0))
                .push(Work.failing());

        Topic bulk = stage.topic("trace-bulk", 1);
        Group batching = stage.group("trace-batch");

        // Trace counts only once the exporter has found its topic and the group, so the messages wait for both.
        watch = new Watch(Watch.spec(stage.cluster().namesrv(), "trace-*"));
        watch.eventually(all -> assertThat(all.labels("consumers", "group")).containsAll(members.keySet()));
        watch.eventually(
                batching.name(), group -> assertThat(group.value("info")).isOne());
        watch.awaitPolls(watch.polls() + 2);
        for (int i = 0; i < MESSAGES; i++) {
            topic.send(topic.queues().get(i % 2), "traced");
            bulk.send(bulk.queues().get(i % 2), "traced");
        }
        // It joins once its messages wait, so that its batches are full.
        members.put(
                "trace-batch",
                batching.member(bulk)
                        .traced()
                        .with(consumer -> consumer.setConsumeMessageBatchMaxSize(4))
                        .push(Work.sleeping(Duration.ofMillis(80))));
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"trace-20ms", "trace-200ms", "trace-batch"})
    void theTracedMeanForOneMessageIsWithinATenthOfTheListenersOwn(String name) {
        Scrape group = awaitEveryMessage(name, "consume_duration_seconds_count");
        assertThat(group.value("consume_duration_seconds_sum") / MESSAGES)
                .isCloseTo(members.get(name).meanSeconds(), withinPercentage(10));
        assertThat(group.where("outcome", "success").value("consume_results_total"))
                .isEqualTo(MESSAGES);
    }

    @Test
    void deliveryDelayIncludesTheWaitForAThread() {
        // Eight threads take 120 messages in 15 rounds of 200 ms, while the other group keeps up.
        Scrape slow = awaitEveryMessage("trace-200ms", "delivery_delay_seconds_count");
        Scrape quick = awaitEveryMessage("trace-20ms", "delivery_delay_seconds_count");
        assertThat(slow.value("delivery_delay_seconds_sum")).isGreaterThan(quick.value("delivery_delay_seconds_sum"));
        assertThat(slow.value("delivery_delay_seconds_sum") / MESSAGES).isLessThan(60);
    }

    @Test
    void failuresAreCountedByOutcome() {
        assertThat(awaitEveryMessage("trace-failing", "consume_results_total")
                        .where("outcome", "failed")
                        .value("consume_results_total"))
                .isEqualTo(MESSAGES);
    }

    @Test
    void litePullRecordsAreNotConsumeTime() {
        awaitEveryMessage("trace-lite-pull", "delivery_delay_seconds_count");
        watch.always(
                "trace-lite-pull",
                group -> assertThat(group.value("consume_duration_seconds_count"))
                        .isNull());
    }

    @Test
    void aGroupWithoutTraceHasLagButNoHistograms() {
        Scrape group = awaitEveryMessage("trace-off", "consumed_messages_total");
        assertThat(group.value("lag_messages")).isZero();
        assertThat(group.samples()).noneMatch(sample -> sample.name().endsWith("_bucket"));
    }

    @Test
    void openMetricsCarriesMessageIdsAsExemplars() {
        awaitEveryMessage("trace-20ms", "consume_duration_seconds_count");
        assertThat(watch.exporter().http().text("/metrics", "Accept", "application/openmetrics-text; version=1.0.0"))
                .containsPattern("consume_duration_seconds_bucket\\{.*trace-20ms.* # \\{message_id=\"[0-9A-F]{32,}\"}")
                .endsWith("# EOF\n");
    }

    @Test
    void realRecordsDecodeWithoutAnError() {
        awaitEveryMessage("trace-200ms", "consume_duration_seconds_count");
        watch.eventually(all -> {
            assertThat(all.value("trace_errors_total")).isZero();
            assertThat(all.group("trace-200ms").value("trace_coverage_ratio")).isGreaterThan(0.9);
        });
    }

    private Scrape awaitEveryMessage(String name, String counter) {
        return watch.eventually(name, group -> assertThat(group.value(counter)).isEqualTo(MESSAGES));
    }
}
