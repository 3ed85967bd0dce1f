package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A command-line program on PATH. */
record Tool(List<String> command, Map<String, String> environment) {
    /** These tests get only the CPU that the brokers leave, which is next to none for minutes at a time. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    static Tool named(String... names) {
        return new Tool(List.of(Programs.find(names)), Map.of());
    }

    Tool with(String... arguments) {
        List<String> longer = new ArrayList<>(command);
        longer.addAll(List.of(arguments));
        return new Tool(longer, environment);
    }

    Tool in(Map<String, String> variables) {
        return new Tool(command, variables);
    }

    /** Requires success. */
    String output() {
        Child run = start();
        assertThat(run.exitCode(PATIENCE)).as("%s%n%s", command, run.log()).isZero();
        return run.stdout();
    }

    /** Requires failure. */
    String refusal() {
        Child run = start();
        assertThat(run.exitCode(PATIENCE)).as("%s", command).isNotZero();
        return run.log();
    }

    private Child start() {
        return new Child(Workspace.folder("tool"), command, environment);
    }
}
