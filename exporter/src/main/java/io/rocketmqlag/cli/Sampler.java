package io.rocketmqlag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import io.rocketmqlag.collect.Monitor;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.config.SharedPolicies;
import io.rocketmqlag.history.DataFolder;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.wording.Amounts;
import io.rocketmqlag.wording.Catalogue;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches the cluster for a few seconds, for a command. It starts from what the exporter has learnt, where that can be had. */
final class Sampler {
    private static final int POLLS = 6;

    /** On a cluster whose polls are slow it settles for these, which still give the clients time to answer. */
    private static final int FEWEST_POLLS = 4;

    private static final long USUAL_MILLIS = 12_000;
    /** For a late group whose cause depends on answers that are still to come. */
    private static final long PATIENT_MILLIS = 30_000;

    private static final long LONGEST_MILLIS = 60_000;

    private final Main main;
    private final Settings settings;
    private final PrintWriter err;
    /** The running exporter's, once it has answered. */
    private @Nullable String policies;

    Sampler(Main main, PrintWriter err) {
        // Problems are printed once, with the result.
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        this.main = main;
        // Checked as written, since sampling overrides some of them.
        this.settings = main.settings(Map.of());
        this.err = err;
    }

    Settings settings() {
        return settings;
    }

    /** The running exporter's own answer, unless there is none or it is a shard's. */
    <T> @Nullable T ask(String pathAndQuery, Class<T> type) {
        if (policies == null || SharedPolicies.sharded(policies)) {
            return null;
        }
        try (BufferedReader in = new RunningExporter(settings.web()).get(pathAndQuery)) {
            return JSON.parseObject(in.readAllAsString(), type);
        } catch (IOException e) {
            return null;
        }
    }

    /** Whether the running exporter watches the groups that this command would, and judges them alike. */
    boolean exporterJudgesAlike() {
        return SharedPolicies.write(withPolicies(Map.of())).equals(policies);
    }

    /** A command that was given no policies takes the running exporter's. */
    private Settings withPolicies(Map<String, String> overrides) {
        return policies != null
                        && settings.groups().policies().isEmpty()
                        && settings.groups().teams().isEmpty()
                ? main.settings(overrides, policies)
                : main.settings(overrides);
    }

    /** From the running exporter, else from its data folder. It says which, or why neither could be used. */
    Memory recall(@Nullable String only) {
        RunningExporter exporter = new RunningExporter(settings.web());
        Map<String, Object> words = new HashMap<>(Map.of("url", exporter.url()));
        Memory memory = Memory.EMPTY;
        try (BufferedReader in =
                exporter.get("/api/memory" + (only == null ? "" : "?name=" + URLEncoder.encode(only, UTF_8)))) {
            memory = Memory.read(in, settings.nameServers());
            try (BufferedReader text = exporter.get("/api/policies")) {
                policies = text.readAllAsString();
            }
        } catch (IOException e) {
            words.put("why", DataFolder.explain(e));
        }
        boolean exporterAnswers = policies != null;
        Path folder = settings.storage();
        if (!exporterAnswers && folder != null) {
            try {
                memory = new DataFolder(folder, settings.nameServers()).memory();
                words.putAll(Map.of(
                        "folder",
                        folder.toAbsolutePath(),
                        "age",
                        Amounts.seconds(Math.max(
                                        0,
                                        System.currentTimeMillis()
                                                - memory.heading().savedAt())
                                / 1000.0)));
            } catch (IOException e) {
                words.put("folder_why", folder.toAbsolutePath() + ": " + DataFolder.explain(e));
            }
        }
        boolean knows = memory.currentGroups(System.currentTimeMillis()).stream()
                .anyMatch(group -> only == null || group.group().equals(only));
        say(
                knows
                        ? (exporterAnswers ? "command.memory_live" : "command.memory_saved")
                        : exporterAnswers ? "command.memory_lacks" : "command.memory_none",
                words);
        return memory;
    }

    void say(String key, Map<String, Object> words) {
        err.println(Names.printable(Catalogue.of(settings.language()).say(key, words)));
    }

    /** Rates need several polls, and {@code causes} need stacks and may take longer. Prints what keeps it from seeing. */
    Report sample(@Nullable String only, Memory memory, boolean causes) throws InterruptedException {
        Report report = sample(only, POLLS, memory, causes);
        warn(report.health().problems());
        return report;
    }

    void warn(List<String> problems) {
        problems.forEach(problem -> err.println(Names.printable(problem)));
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
        Settings sampling = withPolicies(overrides);
        try (Monitor monitor = new Monitor(() -> sampling)) {
            long start = monitor.now();
            monitor.start(memory, report -> {});
            err.print(Catalogue.of(settings.language()).say("command.sampling", Map.of()));
            Report report;
            long done = 0;
            do {
                err.print('.');
                err.flush();
                report = monitor.awaitPollAfter(done);
                done = report.health().work().collections();
            } while (wantsMore(report, polls, causes, report.at() - start));
            err.println();
            return report;
        }
    }

    private static boolean wantsMore(Report report, int polls, boolean causes, long elapsed) {
        long done = report.health().work().collections();
        if (done < polls && elapsed < (done < FEWEST_POLLS ? LONGEST_MILLIS : USUAL_MILLIS)) {
            return !report.groups().isEmpty();
        }
        return causes && elapsed < PATIENT_MILLIS && report.groups().stream().anyMatch(GroupReport::awaitsCause);
    }
}
