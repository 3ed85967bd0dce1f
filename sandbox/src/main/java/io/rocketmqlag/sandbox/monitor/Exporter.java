package io.rocketmqlag.sandbox.monitor;

import io.rocketmqlag.sandbox.process.Child;
import java.nio.file.Path;

/**
 * The packaged jar, serving as a process.
 *
 * @param home the folder that the process takes for the user's home
 */
public record Exporter(Child process, Http http, Path home, Path configFile) implements AutoCloseable {
    public static ExporterSpec of(String namesrv) {
        return new ExporterSpec(namesrv);
    }

    public Scrape scrape() {
        return Scrape.parse(http.text("/metrics"));
    }

    @Override
    public void close() {
        process.close();
    }
}
