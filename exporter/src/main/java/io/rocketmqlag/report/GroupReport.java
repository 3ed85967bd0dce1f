package io.rocketmqlag.report;

import com.google.common.primitives.ImmutableLongArray;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.GroupId;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One group: how far behind it is, and why.
 *
 * @param topics all of them, abandoned ones included
 * @param unsupported the reason by topic, for those whose lag cannot be told
 * @param recentCauses what held while the group was last late, for a few minutes after it is on time again
 * @param history total lag at recent polls, oldest first
 */
public record GroupReport(
        GroupId id,
        Evidence evidence,
        List<TopicLag> topics,
        Map<String, String> unsupported,
        @Nullable Long retryLag,
        @Nullable Long deadLetters,
        List<Finding> findings,
        List<Cause> recentCauses,
        ImmutableLongArray history) {

    public Policy policy() {
        return evidence.policy();
    }

    public @Nullable Integer threadsNeeded() {
        return findings.stream()
                .map(Finding::threadsNeeded)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The queues that are shown one by one. */
    public List<QueueLag> detail(Settings.QueueDetail wanted) {
        if (wanted.all()) {
            return topics.stream()
                    .filter(TopicLag::measured)
                    .flatMap(topic -> topic.queues().stream())
                    .toList();
        }
        return evidence.late()
                ? evidence.lateQueues().stream().limit(wanted.maxPerGroup()).toList()
                : List.of();
    }
}
