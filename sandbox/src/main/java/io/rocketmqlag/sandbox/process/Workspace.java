package io.rocketmqlag.sandbox.process;

import java.io.File;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** This JVM's temporary folder and child processes. Both go when the JVM ends, also on Ctrl-C. */
public final class Workspace {
    private static final Path ROOT = Unchecked.get(() -> Files.createTempDirectory("rocketmq-sandbox-"));
    private static final AtomicInteger FOLDERS = new AtomicInteger();
    private static final List<Process> PROCESSES = new ArrayList<>();
    private static volatile boolean closing;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Workspace::close, "sandbox-cleanup"));
    }

    private Workspace() {}

    /** True once the JVM is ending, when failures are only the echo of the cleanup. */
    public static boolean closing() {
        return closing;
    }

    /** A new empty folder. */
    public static synchronized Path folder(String name) {
        requireOpen();
        return Unchecked.get(() -> Files.createDirectory(ROOT.resolve(FOLDERS.incrementAndGet() + "-" + name)));
    }

    public static synchronized Path write(Path file, String text) {
        requireOpen();
        return Unchecked.get(() -> {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        });
    }

    /** The text of a file in the sandbox's resources. */
    public static String resource(String name) {
        return Unchecked.get(() -> {
            try (InputStream in = Objects.requireNonNull(Workspace.class.getResourceAsStream("/" + name), name)) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        });
    }

    public static void delete(Path path) {
        File[] children = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toFile().listFiles()
                : null;
        if (children != null) {
            for (File child : children) {
                delete(child.toPath());
            }
        }
        path.toFile().delete();
    }

    static synchronized Process spawn(ProcessBuilder builder) {
        requireOpen();
        PROCESSES.removeIf(process -> !process.isAlive());
        Process process = Unchecked.get(builder::start);
        PROCESSES.add(process);
        return process;
    }

    static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    private static void requireOpen() {
        if (closing) {
            throw new IllegalStateException("The sandbox is shutting down");
        }
    }

    private static synchronized void close() {
        closing = true;
        PROCESSES.forEach(Workspace::kill);
        delete(ROOT);
    }
}
