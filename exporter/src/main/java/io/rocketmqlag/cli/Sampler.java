package io.rocketmqlag.cli;

import io.rocketmqlag.collect.Monitor;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.wording.Catalogue;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches the cluster for a few seconds, for a command. */
final class Sampler {
    private final CommandContext context;

    Sampler(CommandContext context) {
        this.context = context;
    }

    /** Rates need several polls, and {@code causes} need stacks and may take longer. Prints what keeps it from seeing. */
    Report sample(@Nullable String only, Memory memory, boolean causes) throws InterruptedException {
        Report report = sample(only, SampleLength.of(only != null, causes), memory);
        context.warn(report.health().problems());
        return report;
    }

    List<String> groupNames() throws InterruptedException {
        return sample(null, SampleLength.ONE_POLL, Memory.EMPTY).groups().stream()
                .map(each -> each.id().name())
                .toList();
    }

    private Report sample(@Nullable String only, SampleLength length, Memory memory) throws InterruptedException {
        Map<String, String> overrides =
                new HashMap<>(Map.of("poll-interval", "1s", "shard.count", "1", "shard.index", "0"));
        if (only != null) {
            overrides.putAll(Map.of("groups.include", only, "groups.exclude", ""));
        }
        if (!length.causes()) {
            overrides.put("stacks.enabled", "false");
        }
        Settings sampling = context.withPolicies(overrides);
        PrintWriter err = context.err();
        try (Monitor monitor = new Monitor(() -> sampling)) {
            long start = monitor.now();
            monitor.start(memory, report -> {});
            err.print(Catalogue.of(sampling.language()).say("command.sampling", Map.of()));
            Report report;
            long done = 0;
            do {
                err.print('.');
                err.flush();
                report = monitor.awaitPollAfter(done);
                done = report.health().work().collections();
            } while (length.wantsMore(report, report.at() - start));
            err.println();
            return report;
        }
    }
}
