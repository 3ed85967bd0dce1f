package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComposeTest {
    @Test
    void watchesYourClusterByDefault() {
        Node services = services();
        assertThat(services.map()).containsOnlyKeys("exporter", "prometheus", "alertmanager", "grafana");
        assertThat(services.text("exporter", "environment", "NAMESRV_ADDR")).isEqualTo("127.0.0.1:9876");
    }

    @Test
    void theDemoTakesTheExportersPlace() {
        Node services = services("--profile", "demo");
        assertThat(services.map()).containsOnlyKeys("demo", "prometheus", "alertmanager", "grafana");
        assertThat(services.list("demo", "networks", "default", "aliases"))
                .map(Node::text)
                .contains("exporter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster", "demo"})
    void publishesOnLoopbackAndUsesFilesThatExist(String profile) {
        Node services = services("--profile", profile);
        List<Node> each = services.map().values().stream().map(Node::new).toList();

        assertThat(each)
                .flatMap(service -> service.list("ports"))
                .map(port -> port.text("host_ip"))
                .containsOnly("127.0.0.1");
        assertThat(each)
                .flatMap(ComposeTest::binds)
                .isNotEmpty()
                .allSatisfy(bind -> assertThat(Path.of(bind.text("source"))).exists());
        assertThat(each)
                .map(service -> service.at("build"))
                .filteredOn(Node::exists)
                .singleElement()
                .satisfies(build -> assertThat(Path.of(build.text("context"), build.text("dockerfile")))
                        .exists());
    }

    @Test
    void grafanaHasNoAccountToBreakInto() {
        assertThat(services().map("grafana", "environment"))
                .containsEntry("GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION", "true")
                .containsEntry("GF_AUTH_ANONYMOUS_ORG_ROLE", "Viewer");
    }

    @Test
    void grafanaFindsTheShippedDashboards() {
        Path root = mounted(services().at("grafana"));
        Node provisioning = Node.parse(Checkout.read(root.resolve("etc/grafana/provisioning/dashboards/rocketmq.yml")));
        String folder = provisioning.list("providers").get(0).text("options", "path");
        assertThat(Checkout.files(root + folder, "*.json")).hasSameSizeAs(Checkout.dashboards());
    }

    @Test
    void prometheusLoadsTheShippedRules() {
        Path config = mounted(services().at("prometheus")).resolve("etc/prometheus/prometheus.yml");
        assertThat(Tool.named("promtool")
                        .with("check", "config", config.toString())
                        .output())
                .contains(Checkout.rules().size() + " rule files found");
    }

    /** A folder that stands for the container's root, with a link for each mounted file. */
    private static Path mounted(Node service) {
        Path root = Workspace.folder("container");
        for (Node bind : binds(service)) {
            Path target = Path.of(root + bind.text("target"));
            Unchecked.run(() -> {
                Files.createDirectories(target.getParent());
                Files.createSymbolicLink(target, Path.of(bind.text("source")));
            });
        }
        return root;
    }

    private static List<Node> binds(Node service) {
        return service.list("volumes").stream()
                .filter(volume -> volume.text("type").equals("bind"))
                .toList();
    }

    private static Node services(String... options) {
        Tool compose = Tool.named("docker-compose", "docker");
        if (compose.command().get(0).endsWith("docker")) {
            compose = compose.with("compose");
        }
        return Node.parse(compose.in(Map.of("NAMESRV_ADDR", "127.0.0.1:9876"))
                        .with(
                                "--file",
                                Programs.inCheckout("docker/compose.yaml").toString())
                        .with(options)
                        .with("config")
                        .output())
                .at("services");
    }
}
