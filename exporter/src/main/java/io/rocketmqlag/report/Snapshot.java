package io.rocketmqlag.report;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scrape or a page view is given.
 *
 * @param report absent until the first poll has ended, and without groups once polling has stopped
 */
public record Snapshot(@Nullable Report report, boolean polling) {
    public static final Snapshot STARTING = new Snapshot(null, false);

    public static Snapshot of(@Nullable Report latest, long now, Duration pollInterval) {
        if (latest == null) {
            return STARTING;
        }
        boolean polling = now - latest.at() <= Math.max(30_000, 3 * pollInterval.toMillis());
        return new Snapshot(
                polling
                        ? latest
                        : new Report(latest.at(), List.of(), latest.health().stopped()),
                polling);
    }

    public List<GroupReport> groups() {
        return report == null ? List.of() : report.groups();
    }
}
