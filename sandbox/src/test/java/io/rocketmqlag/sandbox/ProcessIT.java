package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar's habits as a process. */
@Order(Turn.QUIET_CLUSTER)
class ProcessIT {
    @AutoClose
    private Stage stage;

    @BeforeAll
    void stageATracedGroup() {
        stage = new Stage(SharedCluster.DEFAULT.get());
        Topic topic = stage.topic("process-events", 1).traced();
        stage.group("process-readers").establish(topic).member(topic).traced().push(Work.instant());
        topic.flow(10);
    }

    private ExporterSpec jar() {
        return Watch.spec(stage.cluster().namesrv(), "process-readers");
    }

    @Test
    void itWritesOnlyItsDataFolderAndEndsCleanlyOnSigterm() {
        try (Watch watch = new Watch(jar())) {
            watch.eventually(all -> assertThat(all.value("trace_records_total")).isPositive());
            Exporter exporter = watch.exporter();
            assertThat(exporter.http().ok("/-/ready")).isTrue();
            assertThat(exporter.http().get("/elsewhere").statusCode()).isEqualTo(404);

            exporter.process().signal("TERM");
            assertThat(exporter.process().exitCode()).isIn(0, 128 + 15);
            assertThat(watch.log()).doesNotContain("Exception", "ERROR", "\tat ");
            assertThat(exporter.home()).isEmptyDirectory();
            assertThat(exporter.home().getParent().toFile().list())
                    .as("its working and temporary folder")
                    .containsExactlyInAnyOrder(
                            "home", "stdout", "stderr", "exporter.conf", "rocketmq-lag-exporter.jar", "data");
            assertThat(exporter.home().resolveSibling("data/memory.jsonl.gz")).isNotEmptyFile();
        }
    }

    @Test
    void withTlsOnItNeverFallsBackToThePlaintextThatTheServersWouldAccept() {
        try (Watch watch = new Watch(jar().config("tls.enabled = true"))) {
            watch.eventually(all -> assertThat(all.where("reason", "tls").value("request_failures_total"))
                    .isGreaterThan(1));
            watch.always(all -> assertThat(all.value("nameserver_up")).isIn(null, 0.0));
        }
    }

    @Test
    void scrapesAndPageViewsAskRocketMqNothing() {
        try (Exporter exporter = jar().config(
                        "poll-interval = 1h\ntrace.enabled = false\ngroups.include = [\"nobody\"]")
                .start()) {
            Wait.until("the first poll has ended").until(() -> exporter.scrape().value("collections_total") == 1);
            double polls = exporter.scrape().value("requests_total");
            for (int view = 0; view < 20; view++) {
                Stream.of(
                                "/metrics",
                                "/",
                                "/api/groups",
                                "/group?name=nobody",
                                "/capacity",
                                "/incidents",
                                "/api/memory")
                        .forEach(exporter.http()::get);
            }
            // A report follows at each tick, and would carry any request that a view had caused.

            long viewed = System.currentTimeMillis();
            Wait.until("two more reports have been made").until(() -> System.currentTimeMillis() - viewed > 2500);
            assertThat(exporter.scrape().value("requests_total")).isPositive().isEqualTo(polls);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void withTooSmallAHeapItExitsAndSaysWhy(String collector) {
        // The trace tables are made at the first record, on a worker, long after a healthy start.
        Child exporter = jar().config("limits.trace-joins = 5000000")
                .jvmOptions(collector, "-Xmx48m")
                .command();
        assertThat(exporter.exitCode()).as(exporter::log).isEqualTo(3);
        assertThat(exporter.stderr()).contains("Out of memory", "-Xmx");
    }
}
