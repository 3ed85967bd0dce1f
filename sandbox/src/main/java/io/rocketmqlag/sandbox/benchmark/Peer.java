package io.rocketmqlag.sandbox.benchmark;

import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** apache/rocketmq-exporter, with its default settings, and the same collector and memory limits as ours. */
record Peer(Child process, Http http, Path log) implements AutoCloseable {
    /** Of its six tasks, the one that collects lag. The others run beside it. */
    private static final Pattern COLLECTED = Pattern.compile("consumer offset collection task finished\\.+(\\d+)");

    static Peer start(Path jar, String namesrv) {
        Path folder = Workspace.folder("peer");
        int port = Ports.next();

        List<String> command =
                Programs.java(folder, List.of("-XX:+UseSerialGC", "-Xms16m", "-XX:MaxRAM=1g", "-Xmx512m"));
        command.addAll(List.of(
                "-jar",
                jar.toAbsolutePath().toString(),
                "--server.address=" + Ports.LOOPBACK,
                "--server.port=" + port,
                "--grpc.server.port=" + Ports.next(),
                "--rocketmq.config.namesrvAddr=" + namesrv));
        Child process = new Child(folder, command, Map.of("NAMESRV_ADDR", namesrv));
        Http http = new Http(Ports.address(port));
        process.await("the peer answers", () -> http.ok("/metrics"));
        return new Peer(process, http, Child.home(folder).resolve("logs/exporterlogs/rocketmq-exporter.log"));
    }

    void awaitFirstCollection() {
        Wait.until("the peer has collected once")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> !collections().isEmpty());
    }

    double fastestCollectionMillis() {
        return Collections.min(collections());
    }

    /** Its log rolls over within one collection of many groups. */
    private List<Double> collections() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.list(log.getParent())) {
                return files.flatMap(file -> COLLECTED
                                .matcher(Unchecked.get(() -> Files.readString(file)))
                                .results())
                        .map(line -> Double.valueOf(line.group(1)))
                        .toList();
            }
        });
    }

    @Override
    public void close() {
        process.close();
    }
}
