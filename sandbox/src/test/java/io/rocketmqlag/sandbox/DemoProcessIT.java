package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The demo's jar as scripts/demo runs it. {@link DemoIT} checks its incidents. */
@Order(Turn.OWN_CLUSTER)
class DemoProcessIT {
    @Test
    void itSaysWhereToLookAndLeavesNothingBehindWhenStopped() {
        Path folder = Workspace.folder("demo");
        String address = Ports.address(Ports.next());
        int namesrvPort = Ports.next();
        List<String> command = Programs.java(folder, Programs.QUICK_JVM);
        command.add("-Dexporter.jar=" + ExporterSpec.jar());
        command.addAll(
                List.of("-jar", Programs.buildFolder().resolve("sandbox.jar").toString()));
        command.addAll(List.of("--web.listen-address=" + address, "--namesrv.port=" + namesrvPort));

        try (Child demo = new Child(folder, command)) {
            demo.await("the demo reports a finding", () -> demo.stdout().contains("surplus_consumers"));
            assertThat(demo.stdout())
                    .contains(
                            "http://" + address + "/",
                            "--namesrv " + Ports.address(namesrvPort) + " --config.file " + folder);
            List<ProcessHandle> servers =
                    ProcessHandle.of(demo.pid()).orElseThrow().descendants().toList();
            assertThat(servers)
                    .as("a name server, two brokers and the exporter")
                    .hasSize(4);

            // Ends the JVM as Ctrl-C does. SIGINT itself is ignored when the build runs in a shell's background.
            demo.signal("TERM");
            demo.exitCode();
            assertThat(demo.stderr()).isEmpty();
            assertThat(servers).noneMatch(ProcessHandle::isAlive);
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("home", "stdout", "stderr");
            assertThat(Child.home(folder)).isEmptyDirectory();
        }
    }
}
