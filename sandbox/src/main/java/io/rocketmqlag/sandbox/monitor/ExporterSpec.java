package io.rocketmqlag.sandbox.monitor;

import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to run the packaged jar. The system property {@code exporter.jar} names another than the checkout's. */
public final class ExporterSpec {
    private static final String CONFIG_FILE = "exporter.conf";

    private final String namesrv;
    private final List<String> settings = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private Path jar = jar();
    private List<String> jvmOptions = Programs.QUICK_JVM;
    private @Nullable String listenAddress;
    private @Nullable Path workingFolder;

    ExporterSpec(String namesrv) {
        this.namesrv = namesrv;
    }

    public static Path jar() {
        Path jar = Path.of(System.getProperty(
                "exporter.jar",
                Programs.inCheckout("exporter/target/rocketmq-lag-exporter.jar").toString()));
        if (!Files.isRegularFile(jar)) {
            throw new IllegalStateException(jar + " is missing. Run: mvn package -DskipTests");
        }
        return jar.toAbsolutePath();
    }

    public ExporterSpec usingJar(Path other) {
        jar = other;
        return this;
    }

    /** Adds HOCON to the configuration file. */
    public ExporterSpec config(String hocon) {
        settings.add(hocon);
        return this;
    }

    public ExporterSpec env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Replaces the small heap and quick-start options. */
    public ExporterSpec jvmOptions(String... options) {
        jvmOptions = List.of(options);
        return this;
    }

    /** HOST:PORT, in place of a free loopback port. */
    public ExporterSpec listenOn(String address) {
        listenAddress = address;
        return this;
    }

    /** Every start is then in one folder, and finds what the one before left there. */
    public ExporterSpec keepingItsFolder() {
        workingFolder = Workspace.folder("exporter");
        return this;
    }

    /** Starts serving, and returns once the process answers HTTP. Its first poll may still be under way. */
    public Exporter start() {
        String address = address();
        Path folder = workingFolder == null ? Workspace.folder("exporter") : workingFolder;
        Child process = launch(folder, address);
        Http http = new Http(address.replaceFirst("^(0\\.0\\.0\\.0)?:", Ports.LOOPBACK + ":"));
        process.await("the exporter answers", () -> http.ok("/-/healthy"));
        return new Exporter(process, http, Child.home(folder), folder.resolve(CONFIG_FILE));
    }

    /** Starts a command such as {@code diagnose}, without waiting for it. */
    public Child command(String... arguments) {
        return launch(Workspace.folder("command"), address(), arguments);
    }

    /** A command too is given an address, or it would ask whatever listens on the default one. */
    private String address() {
        return listenAddress == null ? Ports.address(Ports.next()) : listenAddress;
    }

    private Child launch(Path folder, String address, String... arguments) {
        // A copy, so that a rebuild does not pull the classes from under a running process.
        Path copy = Unchecked.get(() ->
                Files.copy(jar, folder.resolve("rocketmq-lag-exporter.jar"), StandardCopyOption.REPLACE_EXISTING));
        Path config = Workspace.write(folder.resolve(CONFIG_FILE), String.join("\n", settings));
        List<String> command = Programs.java(folder, jvmOptions);
        command.addAll(List.of("-jar", copy.toString()));
        command.addAll(List.of(arguments));
        command.addAll(
                List.of("--web.listen-address", address, "--namesrv", namesrv, "--config.file", config.toString()));
        return new Child(folder, command, environment);
    }
}
