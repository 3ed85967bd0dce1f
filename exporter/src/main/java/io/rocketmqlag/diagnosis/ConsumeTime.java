package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.trace.TraceSummary;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Seconds for one message: by the throughput of full pools, else by trace, else by the clients' own means. */
public final class ConsumeTime {
    /** A client's statistics take up to 20 s to show a call that has finished. */
    private static final long UNFINISHED_MILLIS = 25_000;

    private ConsumeTime() {}

    public static @Nullable Double of(
            List<TopicLag> topics, boolean late, Roster roster, @Nullable TraceSummary trace) {
        Double traced = trace == null ? null : trace.recentSeconds();
        if (!roster.online()) {
            return traced;
        }
        Double reported = traced != null ? traced : clientsMean(roster);
        OptionalDouble paced = !late
                ? OptionalDouble.empty()
                : roster.members().stream()
                        .map(Member::pace)
                        .filter(Objects::nonNull)
                        .mapToDouble(Double::doubleValue)
                        .max();
        if (paced.isEmpty()) {
            return reported == null && late ? unfinished(topics, roster) : reported;
        }
        // Offsets also pass the messages that a filter skips, which flatters the pace.
        boolean filtered = topics.stream().map(TopicLag::topic).anyMatch(roster.filteredTopics()::contains);
        return filtered && reported != null ? Math.max(reported, paced.getAsDouble()) : paced.getAsDouble();
    }

    /** POP members have no pace. While their pools are full and no call ends, a call has taken as long as they have held a message. */
    private static @Nullable Double unfinished(List<TopicLag> topics, Roster roster) {
        long held = topics.stream().mapToLong(TopicLag::unackedAge).max().orElse(0);
        return held >= UNFINISHED_MILLIS && roster.members().stream().allMatch(Member::saturated)
                ? held / 1000.0
                : null;
    }

    private static @Nullable Double clientsMean(Roster roster) {
        double busy = 0;
        double finished = 0;
        for (ClientInfo client : roster.heard()) {
            Double seconds = client.meanSeconds();
            if (seconds != null) {
                busy += seconds * client.allRates().finished();
                finished += client.allRates().finished();
            }
        }
        return finished > 0 ? busy / finished : null;
    }
}
