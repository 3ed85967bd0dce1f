package io.rocketmqlag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.config.SharedPolicies;
import io.rocketmqlag.history.DataFolder;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.observation.Names;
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

/** What a command starts from: its settings, and what the exporter has learnt, where that can be had. */
final class CommandContext {
    private final Main main;
    private final Settings settings;
    private final PrintWriter err;
    /** The running exporter's, once it has answered. */
    private @Nullable String policies;

    CommandContext(Main main, PrintWriter err) {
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

    PrintWriter err() {
        return err;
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
    Settings withPolicies(Map<String, String> overrides) {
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

    void warn(List<String> problems) {
        problems.forEach(problem -> err.println(Names.printable(problem)));
    }
}
