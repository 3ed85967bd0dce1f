package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;

/** The repository's own files. */
final class Checkout {
    private Checkout() {}

    /** Never empty, so that a moved folder cannot make a test pass. */
    static List<Path> files(String folder, String glob) {
        List<Path> files = Unchecked.get(() -> {
            try (DirectoryStream<Path> found = Files.newDirectoryStream(Programs.inCheckout(folder), glob)) {
                return StreamSupport.stream(found.spliterator(), false).sorted().toList();
            }
        });
        assertThat(files).as("%s/%s", folder, glob).isNotEmpty();
        return files;
    }

    static List<Path> rules() {
        return files("alerts", "*.rules.yml");
    }

    static List<Path> dashboards() {
        return files("grafana", "*.json");
    }

    static String read(Path file) {
        return Unchecked.get(() -> Files.readString(file));
    }
}
