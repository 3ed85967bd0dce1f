package io.rocketmqlag.view;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.report.GroupReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the table of groups, as the page, its JSON and the terminal show it. What is unknown is absent. */
public record GroupSummary(
        String cluster,
        String group,
        String status,
        String tier,
        String team,
        double maxDelaySeconds,
        @Nullable Long lagMessages,
        @Nullable Double lagSeconds,
        @Nullable Integer consumers,
        @Nullable Integer queues,
        @Nullable Double consumeTimeSeconds,
        List<Reason> causes,
        List<Long> lagHistory) {

    public record Reason(
            String cause,
            String evidence,
            String advice,
            @Nullable Integer threadsNeeded) {}

    static GroupSummary of(GroupReport group) {
        Evidence evidence = group.evidence();
        List<TopicLag> measured = (evidence.topics().isEmpty() ? group.topics() : evidence.topics())
                .stream().filter(TopicLag::measured).toList();
        boolean known = !measured.isEmpty();
        return new GroupSummary(
                group.id().cluster(),
                group.id().name(),
                Status.of(group).label(),
                group.policy().tier(),
                group.policy().team(),
                group.policy().maxDelay().toMillis() / 1000.0,
                known ? measured.stream().mapToLong(TopicLag::messages).sum() : null,
                known ? measured.stream().mapToLong(TopicLag::age).max().orElse(0) / 1000.0 : null,
                evidence.roster().connections(),
                known
                        ? measured.stream()
                                .mapToInt(topic -> topic.queues().size())
                                .max()
                                .orElse(0)
                        : null,
                evidence.consumeSeconds(),
                group.findings().stream()
                        .map(finding -> new Reason(
                                finding.cause().label(), finding.evidence(), finding.advice(), finding.threadsNeeded()))
                        .toList(),
                group.history().asList());
    }
}
