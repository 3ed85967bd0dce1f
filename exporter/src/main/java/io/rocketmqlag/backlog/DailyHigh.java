package io.rocketmqlag.backlog;

import io.rocketmqlag.observation.Remembered;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The highest value of the last day. It keeps each high that no later one has matched, at most one an hour. */
public record DailyHigh(List<Remembered.High> highs) {
    public static final DailyHigh NONE = new DailyHigh(List.of());

    private static final long HOUR_MILLIS = 3_600_000;
    private static final long DAY_MILLIS = 24 * HOUR_MILLIS;

    public DailyHigh after(double value, long now) {
        Remembered.High latest = highs.isEmpty() ? null : highs.getLast();
        boolean covered = latest != null && latest.value() >= value && now - latest.at() < HOUR_MILLIS;
        if (covered && now - highs.getFirst().at() < DAY_MILLIS) {
            return this;
        }
        List<Remembered.High> kept = new ArrayList<>(highs);
        kept.removeIf(high -> now - high.at() >= DAY_MILLIS || (!covered && high.value() <= value));
        if (!covered) {
            kept.add(new Remembered.High(value, now));
        }
        return new DailyHigh(List.copyOf(kept));
    }

    public @Nullable Double highest(long now) {
        for (Remembered.High high : highs) {
            if (now - high.at() < DAY_MILLIS) {
                return high.value();
            }
        }
        return null;
    }
}
