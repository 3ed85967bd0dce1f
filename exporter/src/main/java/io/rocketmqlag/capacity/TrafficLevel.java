package io.rocketmqlag.capacity;

import com.google.common.primitives.ImmutableDoubleArray;
import io.rocketmqlag.backlog.Rate;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.observation.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The level of a group's traffic. After a step it gives the new level as soon as two polls agree, and nothing in between.
 *
 * @param rates messages a second in each of the last spells of about ten seconds, the latest first
 * @param steady over about five minutes
 */
record TrafficLevel(long at, long produced, ImmutableDoubleArray rates, Rate steady) {
    static final TrafficLevel UNKNOWN = new TrafficLevel(Times.LONG_AGO, 0, ImmutableDoubleArray.of(), Rate.NONE);

    private static final long SPELL_MILLIS = 8_000;
    private static final int SPELLS = 6;
    private static final double MEMORY_MILLIS = 150_000;

    /** A broker that comes back brings all that it stored unseen, so counting starts afresh after incomplete data. */
    TrafficLevel after(List<TopicLag> topics, boolean complete) {
        long total = 0;
        long sampledAt = Times.LONG_AGO;
        for (TopicLag topic : topics) {
            total += topic.counters().produced();
            sampledAt = Math.max(sampledAt, topic.sampledAt());
        }
        if (!complete || at == Times.LONG_AGO || total < produced) {
            return new TrafficLevel(complete ? sampledAt : Times.LONG_AGO, total, rates, steady);
        } else if (sampledAt - at < SPELL_MILLIS) {
            return this;
        }
        return new TrafficLevel(
                sampledAt,
                total,
                ImmutableDoubleArray.builder(SPELLS)
                        .add((total - produced) * 1000.0 / (sampledAt - at))
                        .addAll(rates.subArray(0, Math.min(SPELLS - 1, rates.length())))
                        .build(),
                steady.plus((double) (total - produced), sampledAt - at, MEMORY_MILLIS));
    }

    /** Absent in the poll or two that straddle a change. Traffic that never settles has the level of its last minute. */
    @Nullable
    Double level() {
        if (rates.length() < 2) {
            return null;
        }
        int run = agreeingFrom(0);
        if (run > 1) {
            return mean(run);
        }
        boolean restless = rates.length() > 4 && agreeingFrom(1) == 1 && agreeingFrom(2) == 1;
        return restless ? mean(rates.length()) : null;
    }

    /** The mean of the last minute, or of less. */
    @Nullable
    Double recent() {
        return rates.isEmpty() ? null : mean(rates.length());
    }

    /** How many spells in a row agree with this one, within a tenth and the noise of counting. */
    private int agreeingFrom(int first) {
        double rate = rates.get(first);
        double tolerance = 0.1 * rate + 3 * Math.sqrt((rate + 0.1) * 1000 / SPELL_MILLIS) / 2;
        int run = 1;
        while (first + run < rates.length() && Math.abs(rates.get(first + run) - rate) <= tolerance) {
            run++;
        }
        return run;
    }

    private double mean(int spells) {
        double sum = 0;
        for (int spell = 0; spell < spells; spell++) {
            sum += rates.get(spell);
        }
        return sum / spells;
    }

    /** Absent until enough has been seen that a burst would not pass for a peak. */
    @Nullable
    Double lasting() {
        return steady.millis() < MEMORY_MILLIS / 2 ? null : steady.perSecond();
    }
}
