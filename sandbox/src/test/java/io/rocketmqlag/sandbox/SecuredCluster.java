package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.ClusterSpec;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;

/** One guarded broker with a known backlog, and the two outcomes that an exporter can have on it. */
final class SecuredCluster implements AutoCloseable {
    static final String GROUP = "billing";

    private final Cluster cluster;
    private final Stage stage;
    private final Topic topic;

    SecuredCluster(ClusterSpec spec) {
        cluster = spec.masters(1).start();
        stage = new Stage(cluster);
        topic = stage.topic("invoices", 2);
        topic.send(60);
        stage.group(GROUP).commit(topic, 5);
    }

    Stage stage() {
        return stage;
    }

    ExporterSpec exporter() {
        return Watch.spec(cluster.namesrv(), "*");
    }

    void assertServesTheTruth(Watch watch) {
        watch.eventually(all -> {
            assertThat(all.value("broker_up")).isOne();
            assertThat(all.group(GROUP).value("lag_messages")).isEqualTo(50);
            assertThat(all.group(GROUP).value("lag_seconds")).isPositive();
            assertThat(all.group(GROUP).value("lag_complete")).isOne();
        });
    }

    /** The metric gives the reason, the log and the page match the pattern, and no group has a made-up value. */
    void assertRefused(Watch watch, String reason, String explanation) {
        watch.eventually(all -> {
            assertThat(all.where("reason", reason).value("request_failures_total"))
                    .isPositive();
            assertThat(watch.log()).containsPattern(explanation);
            assertThat(watch.exporter().http().text("/")).containsPattern(explanation);
        });
        watch.awaitPolls(2);
        watch.always(all -> {
            assertThat(all.value("broker_up")).isIn(null, 0.0);
            assertThat(all.samples()).noneMatch(sample -> sample.name().startsWith("rocketmq_consumergroup_"));
        });
    }

    @Override
    public void close() {
        Closing.all(stage, cluster);
    }
}
