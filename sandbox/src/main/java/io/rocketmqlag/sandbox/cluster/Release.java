package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A RocketMQ version that the sandbox can run. */
public enum Release {
    /** 4.7.1, which sends no reply to a request that it does not know. */
    V4_7,
    /** 4.9.7, with ACL 1.0. */
    V4,
    /** 5.5.1, with ACL 2.0, POP and the proxy. */
    V5;

    public String classpath() {
        Stream<Path> jars = this == V5
                ? jars("lib", "package").stream()
                : Stream.of(
                                this == V4_7 ? jars("lib-4.7", "verify").stream() : Stream.<Path>empty(),
                                jars("lib-4", "verify").stream()
                                        .filter(jar -> this == V4
                                                || !jar.getFileName().toString().startsWith("rocketmq")),
                                jars("lib", "package").stream().filter(Release::sharedByBoth))
                        .flatMap(Function.identity());
        return jars.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static boolean sharedByBoth(Path jar) {
        return jar.getFileName().toString().matches("(commons|guava|failureaccess|jna|javassist|lz4|zstd|bc).*");
    }

    private static List<Path> jars(String name, String phase) {
        Path folder = Programs.buildFolder().resolve(name);
        if (!Files.isDirectory(folder)) {
            throw new IllegalStateException(folder + " is missing. Run: mvn " + phase + " -DskipTests");
        }
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.list(folder)) {
                return files.sorted().toList();
            }
        });
    }
}
