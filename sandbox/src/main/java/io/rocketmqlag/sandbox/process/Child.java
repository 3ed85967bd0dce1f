package io.rocketmqlag.sandbox.process;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.TerminalFailureException;

/** A process that runs in a folder of the workspace, with its own home folder and its output in files. */
public final class Child implements AutoCloseable {
    private final Path folder;
    private final Process process;

    public Child(Path folder, List<String> command) {
        this(folder, command, Map.of());
    }

    public Child(Path folder, List<String> command, Map<String, String> environment) {
        this.folder = folder;
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile());
        // The user's own settings must not point a sandbox process at a real cluster.
        builder.environment().keySet().removeIf(name -> name.matches("(?i)NAMESRV_ADDR|RLE_.*|XDG_.*|.*_PROXY"));
        builder.environment().put("HOME", home(folder).toString());
        builder.environment().putAll(environment);
        process = Workspace.spawn(builder);
    }

    /** The home folder of a process that runs in {@code folder}. */
    public static Path home(Path folder) {
        return Unchecked.get(() -> Files.createDirectories(folder.resolve("home")));
    }

    public long pid() {
        return process.pid();
    }

    public Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    public boolean alive() {
        return process.isAlive();
    }

    public String stdout() {
        return read("stdout");
    }

    public String stderr() {
        return read("stderr");
    }

    public String log() {
        return stdout() + stderr();
    }

    /** Waits for a condition, and fails with the process's output if it exits or takes too long. */
    public void await(String what, Callable<Boolean> condition) {
        try {
            Wait.until(what).failFast(() -> !alive()).until(condition);
        } catch (ConditionTimeoutException | TerminalFailureException e) {
            throw new IllegalStateException("Gave up waiting until " + what + ". Its output:\n" + log(), e);
        }
    }

    /** Waits for the process to end by itself. */
    public int exitCode() {
        return exitCode(Duration.ofSeconds(90));
    }

    public int exitCode(Duration patience) {
        if (!Unchecked.get(() -> process.waitFor(patience))) {
            close();
            throw new IllegalStateException(folder.getFileName() + " did not exit. Its output:\n" + log());
        }
        return process.exitValue();
    }

    /** Sends a signal by name, such as TERM, INT, STOP or CONT. */
    public void signal(String name) {
        Process kill = Workspace.spawn(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid()));
        if (kill.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("Could not send SIG" + name + " to " + folder.getFileName());
        }
    }

    /** Kills the process. */
    @Override
    public void close() {
        Workspace.kill(process);
    }

    private String read(String file) {
        return new String(Unchecked.get(() -> Files.readAllBytes(folder.resolve(file))), StandardCharsets.UTF_8);
    }
}
