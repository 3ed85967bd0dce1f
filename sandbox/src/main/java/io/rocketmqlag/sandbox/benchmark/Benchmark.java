package io.rocketmqlag.sandbox.benchmark;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.stage.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the packaged jar on real brokers, and prints a line for each figure. */
@Command(
        name = "scripts/benchmark",
        description =
                "Measures the exporter on a throwaway cluster of two brokers, or in a storm on sixteen played ones.",
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    enum Part {
        SIZES,
        TRACE,
        CHURN,
        CAPACITY,
        STORM
    }

    @Option(names = "--parts", split = ",", description = "Any of: sizes, trace, churn, capacity, storm.")
    private List<Part> parts = List.of(Part.SIZES, Part.TRACE);

    @Option(names = "--groups", split = ",", description = "The sizes, in groups.")
    private List<Integer> sizes = List.of(40, 1000, 10_000);

    @Option(names = "--minutes", description = "How long CPU is measured at 1,000 groups. Other sizes get one minute.")
    private int minutes = 1;

    @Option(
            names = "--warm-minutes",
            description =
                    "How long the exporters run before they are measured at 1,000 groups. Other sizes get two minutes.")
    private int warmMinutes = 16;

    @Option(names = "--churn-minutes", description = "How long groups and clients come and go.")
    private int churnMinutes = 20;

    @Option(names = "--peer", paramLabel = "JAR", description = "apache/rocketmq-exporter, measured at 1,000 groups.")
    private @Nullable Path peer;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() {
        if (peer != null && !Files.isRegularFile(peer)) {
            System.err.println("--peer: " + peer + " is not a file.");
            return 2;
        }
        Figures.heading(Runtime.getRuntime().availableProcessors() + " processors, Java " + Runtime.version());
        Figures.print("jar", Unchecked.get(() -> Files.size(ExporterSpec.jar())) / 1e6, "MB");
        if (parts.contains(Part.SIZES) || parts.contains(Part.TRACE)) {
            onCluster(stage -> {
                if (parts.contains(Part.TRACE)) {
                    TraceFlood.run(stage);
                }
                Fleet fleet = new Fleet(stage);
                for (int size : parts.contains(Part.SIZES) ? new TreeSet<>(sizes) : Set.<Integer>of()) {
                    new Comparison(
                                    stage.cluster(),
                                    fleet.growTo(size),
                                    Duration.ofMinutes(size == 1000 ? warmMinutes : 2),
                                    Duration.ofMinutes(size == 1000 ? minutes : 1))
                            .run(size == 1000 ? peer : null);
                }
            });
        }
        if (parts.contains(Part.STORM)) {
            Storm.run();
        }
        if (parts.contains(Part.CHURN)) {
            onCluster(stage -> Churn.run(stage, churnMinutes));
        }
        if (parts.contains(Part.CAPACITY)) {
            // POP needs the timer wheel, which the other parts turn off.
            try (Cluster cluster = Cluster.of(Release.V5).start();
                    Stage stage = new Stage(cluster)) {
                CapacityTrial.run(stage);
            }
        }
        return 0;
    }

    /** The servers get the JVM's full compiler, as in production. */
    private static void onCluster(Consumer<Stage> run) {
        try (Cluster cluster = Cluster.of(Release.V5)
                        .jvmOptions(
                                "-Xms1g",
                                "-Xmx2g",
                                "-XX:+UseSerialGC",
                                "-XX:-UseDynamicNumberOfCompilerThreads",
                                "-Dsandbox.traffic.level=INFO")
                        .brokerSetting("registerNameServerPeriod", 30_000)
                        .brokerSetting("timerWheelEnable", false)
                        // Or a pull that is still held would bring a deleted group back.
                        .brokerSetting("autoCreateSubscriptionGroup", false)
                        .start();
                Stage stage = new Stage(cluster)) {
            run.accept(stage);
        }
    }
}
