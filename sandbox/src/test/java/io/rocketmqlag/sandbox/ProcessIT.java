package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.Exporter;
import org.junit.jupiter.api.Test;

/** The jar's habits as a process. */
class ProcessIT {
    @Test
    void itWritesNoFileAndEndsCleanlyOnSigterm() {
        try (Watch watch = new Watch(DemoStack.exporter(DemoStack.get().cluster()))) {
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
                            "home", "stdout", "stderr", "exporter.conf", "rocketmq-lag-exporter.jar");
        }
    }

    @Test
    void withTlsOnItNeverFallsBackToThePlaintextThatTheServersWouldAccept() {
        try (Watch watch =
                new Watch(DemoStack.exporter(DemoStack.get().cluster()).config("tls.enabled = true"))) {
            watch.eventually(all -> assertThat(all.where("reason", "tls").value("request_failures_total"))
                    .isGreaterThan(1));
            watch.always(all -> assertThat(all.value("nameserver_up")).isIn(null, 0.0));
        }
    }
}
