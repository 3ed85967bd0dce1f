package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.trace.TraceSummary;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Seconds for one message: by the throughput of full pools, else by trace, else by the clients' own means. */
final class ConsumeTime {
    private ConsumeTime() {}

    static @Nullable Double of(List<TopicLag> topics, boolean late, Roster roster, @Nullable TraceSummary trace) {
        Double traced = trace == null ? null : trace.recentSeconds();
        if (!roster.online()) {
            return traced;
        }
        Double reported = traced != null ? traced : clientsMean(roster);
        var paced = roster.members().stream()
                .map(Member::pace)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
        if (paced.isEmpty() || !late) {
            return reported;
        }
        // Offsets also pass the messages that a filter skips, which flatters the pace.
        boolean filtered = topics.stream().map(TopicLag::topic).anyMatch(roster.filteredTopics()::contains);
        return filtered && reported != null ? Math.max(reported, paced.getAsDouble()) : paced.getAsDouble();
    }

    private static @Nullable Double clientsMean(Roster roster) {
        double busy = 0;
        double finished = 0;
        for (ClientInfo client : roster.heard()) {
            ClientInfo.Rates rates = client.rates();
            if (rates.consumeSeconds() != null) {
                busy += rates.consumeSeconds() * (rates.succeeded() + rates.failed());
                finished += rates.succeeded() + rates.failed();
            }
        }
        return finished > 0 ? busy / finished : null;
    }
}
