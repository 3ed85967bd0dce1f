package io.rocketmqlag.cli;

import io.rocketmqlag.collect.Monitor;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.wording.Catalogue;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches the cluster for a few seconds, for a command. */
final class Sampler {
    private static final int POLLS = 6;

    /** On a cluster whose polls are slow it settles for these, which still give the clients time to answer. */
    private static final int FEWEST_POLLS = 4;

    private static final long USUAL_MILLIS = 12_000;
    /** For one group, whose stacks come last, and for a cause that depends on answers that are still to come. */
    private static final long PATIENT_MILLIS = 30_000;

    private static final long LONGEST_MILLIS = 60_000;

    private final CommandContext context;

    Sampler(CommandContext context) {
        this.context = context;
    }

    /** Rates need several polls, and {@code causes} need stacks and may take longer. Prints what keeps it from seeing. */
    Report sample(@Nullable String only, Memory memory, boolean causes) throws InterruptedException {
        Report report = sample(only, POLLS, memory, causes);
        context.warn(report.health().problems());
        return report;
    }

    List<String> groupNames() throws InterruptedException {
        return sample(null, 1, Memory.EMPTY, false).groups().stream()
                .map(each -> each.id().name())
                .toList();
    }

    /** With no group to sample, the first poll says all there is to say. */
    private Report sample(@Nullable String only, int polls, Memory memory, boolean causes) throws InterruptedException {
        Map<String, String> overrides =
                new HashMap<>(Map.of("poll-interval", "1s", "shard.count", "1", "shard.index", "0"));
        if (only != null) {
            overrides.putAll(Map.of("groups.include", only, "groups.exclude", ""));
        }
        if (!causes) {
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
            } while (wantsMore(
                    report, polls, only == null ? USUAL_MILLIS : PATIENT_MILLIS, causes, report.at() - start));
            err.println();
            return report;
        }
    }

    private static boolean wantsMore(Report report, int polls, long limit, boolean causes, long elapsed) {
        long done = report.health().work().collections();
        if (done < polls && elapsed < (done < FEWEST_POLLS ? LONGEST_MILLIS : limit)) {
            return !report.groups().isEmpty();
        }
        return causes && elapsed < PATIENT_MILLIS && report.groups().stream().anyMatch(GroupReport::awaitsCause);
    }
}
