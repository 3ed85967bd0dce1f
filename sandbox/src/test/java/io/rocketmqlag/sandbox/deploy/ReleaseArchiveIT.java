package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.SharedCluster;
import io.rocketmqlag.sandbox.Turn;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.process.Workspace;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The archive that {@code mvn package} makes, unpacked outside the checkout. */
@Order(Turn.QUIET_CLUSTER)
class ReleaseArchiveIT {
    private final Path unpacked = Workspace.folder("release");

    @BeforeAll
    void unpack() {
        List<Path> archives = Checkout.files("exporter/target", "*.tar.gz");
        assertThat(archives).hasSize(1);
        Tool.named("tar")
                .with("-xzf", archives.get(0).toString(), "-C", unpacked.toString(), "--strip-components=1")
                .output();
    }

    @Test
    void itsJarServesTrueLagWithItsExampleConfiguration() {
        try (Stage stage = new Stage(SharedCluster.DEFAULT.get())) {
            Topic topic = stage.topic("release-events", 1);
            topic.send(10);
            stage.group("payment-release").commit(topic, 2);

            Exporter exporter = stage.own(Exporter.of(stage.cluster().namesrv())
                    .usingJar(unpacked.resolve("rocketmq-lag-exporter.jar"))
                    .config(Checkout.read(unpacked.resolve("example.conf")))
                    .config("groups.include = [payment-release]")
                    .start());

            Wait.until("the group's lag is served").untilAsserted(() -> {
                Scrape group = exporter.scrape().group("payment-release");
                assertThat(group.value("lag_messages")).isEqualTo(6);
                assertThat(group.where("tier", "latency-sensitive").value("info"))
                        .isOne();
            });
        }
    }

    @Test
    void itHoldsEveryRuleTemplateAndDashboard() {
        Stream.of(
                        Checkout.rules(),
                        Checkout.dashboards(),
                        Checkout.files("alerts/alertmanager", "*.yml"),
                        Checkout.files("alerts/alertmanager/templates", "*"),
                        Checkout.files("docs", "runbooks*"))
                .flatMap(List::stream)
                .forEach(file -> assertThat(
                                unpacked.resolve(Programs.inCheckout(".").relativize(file)))
                        .hasSameBinaryContentAs(file));
    }
}
