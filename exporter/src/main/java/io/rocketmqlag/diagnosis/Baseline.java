package io.rocketmqlag.diagnosis;

import com.google.common.primitives.ImmutableDoubleArray;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.observation.Times;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How a group runs when healthy: its consume time at each of its last 60 calm minutes, and its number of members. */
public record Baseline(ImmutableDoubleArray samples, long sampledAt, int members) {
    static final Baseline NONE = new Baseline(ImmutableDoubleArray.of(), Times.LONG_AGO, 0);

    private static final long SPACING_MILLIS = 60_000;

    /** The first few samples come quicker, so that a new exporter is soon of use. */
    private static final long FIRST_SPACING_MILLIS = 9_000;

    private static final int FEWEST = 3;
    private static final int MOST = 60;

    /** An application changes too much in a week for its old consume time to be its norm. */
    private static final long RECALLED_MILLIS = 7 * 24 * 3_600_000L;

    static Baseline recalled(Remembered.@Nullable CalmTimes calm, long now) {
        return calm == null || now - calm.at() > RECALLED_MILLIS
                ? NONE
                : new Baseline(ImmutableDoubleArray.copyOf(calm.seconds()), calm.at(), calm.members());
    }

    /** To the microsecond, which keeps the file small. */
    public Remembered.@Nullable CalmTimes toRemember() {
        return members == 0
                ? null
                : new Remembered.CalmTimes(
                        samples.stream()
                                .mapToObj(seconds -> Math.rint(seconds * 1e6) / 1e6)
                                .toList(),
                        sampledAt,
                        members);
    }

    Baseline after(Evidence evidence) {
        Roster roster = evidence.roster();
        if (!roster.online()
                || evidence.now() - sampledAt < (samples.length() < FEWEST ? FIRST_SPACING_MILLIS : SPACING_MILLIS)
                || evidence.behind()
                || roster.members().stream().anyMatch(Member::saturated)
                || !evidence.complete()) {
            return this;
        }
        Double seconds = evidence.consumeSeconds();
        ImmutableDoubleArray kept = seconds == null
                ? samples
                : ImmutableDoubleArray.builder()
                        .addAll(samples.subArray(samples.length() == MOST ? 1 : 0, samples.length()))
                        .add(seconds)
                        .build()
                        .trimmed();
        return new Baseline(kept, evidence.now(), roster.members().size());
    }

    /** The median, once there are enough samples. */
    public @Nullable Double seconds() {
        if (samples.length() < FEWEST) {
            return null;
        }
        double[] sorted = samples.toArray();
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }
}
