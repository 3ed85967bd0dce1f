package io.rocketmqlag.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.config.Language;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.forecast.Verdict;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.wording.Advice;
import io.rocketmqlag.wording.Outlook;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An incident that is still being written, from its group's successive reports. */
final class OpenIncident {
    private static final int MOST_STEPS = 40;
    private static final int MOST_NAMES = 20;
    private static final int MOST_DUMPS = 3;
    private static final int MOST_PLACES = 8;
    private static final String RECOVERED = "recovered";

    private final Incident first;
    private final Set<String> topics;
    private final Set<String> members;
    private final List<Incident.Step> steps;
    private final List<Incident.Dump> stacks;
    private Map<String, String> changes;
    private List<Incident.QueueAtFault> queues;
    private @Nullable Long end;
    private long seenAt;
    private boolean sustained;
    private long peakLag;
    private long peakAge;
    private int stepsLeftOut;

    /** How many facts the last step was worded from. Stacks and a message's id come a little after their finding. */
    private int factsStated = Integer.MAX_VALUE;

    OpenIncident(Incident from) {
        first = from;
        topics = new LinkedHashSet<>(from.topics());
        members = new LinkedHashSet<>(from.members());
        steps = new ArrayList<>(from.steps());
        stacks = new ArrayList<>(from.stacks());
        changes = from.changes();
        queues = from.queues();
        end = from.end();
        seenAt = from.seenAt();
        sustained = from.sustained();
        peakLag = from.peakLag();
        peakAge = from.peakAge();
        stepsLeftOut = from.stepsLeftOut();
    }

    static OpenIncident begin(GroupReport group) {
        long now = group.evidence().now();
        String id = now / 1000 + "-"
                + Hashing.murmur3_128()
                        .hashString(group.id().cluster() + "/" + group.id().name(), UTF_8)
                        .toString()
                        .substring(0, 12);
        return new OpenIncident(new Incident(
                id,
                group.id().cluster(),
                group.id().name(),
                group.policy().team(),
                group.backlogStart().orElse(now),
                null,
                now,
                false,
                false,
                0,
                0,
                List.of(),
                Map.of(),
                List.of(),
                0,
                List.of(),
                List.of(),
                List.of()));
    }

    /** Returns whether anything was added that should not wait to be saved. */
    boolean observe(GroupReport group) {
        Evidence evidence = group.evidence();
        long lag = evidence.topics().stream().mapToLong(TopicLag::messages).sum();
        long age = evidence.topics().stream().mapToLong(TopicLag::age).max().orElse(0);
        seenAt = evidence.now();
        if (!evidence.late()) {
            boolean recovers = end == null && evidence.complete();
            if (recovers) {
                end = seenAt;
                add(new Incident.Step(seenAt, RECOVERED, lag, age, Map.of(), List.of()));
            }
            return recovers;
        }
        end = null;
        sustained |= group.verdict() == Verdict.SUSTAINED;
        peakLag = Math.max(peakLag, lag);
        if (age > peakAge) {
            peakAge = age;
            // The age mostly peaks anew at each poll, and a record is made far less often.
            List<QueueLag> late = evidence.lateQueues();
            queues = Lists.transform(
                    List.copyOf(late.subList(0, Math.min(late.size(), MOST_NAMES))), OpenIncident::atFault);
        }
        note(topics, evidence.topics().stream().filter(TopicLag::late).map(TopicLag::topic));
        note(
                members,
                group.findings().stream()
                        .map(finding -> finding.scope().member())
                        .filter(Objects::nonNull));
        boolean dumped = noteStacks(group.threads());
        return noteFindings(group, lag, age) || dumped;
    }

    private static void note(Set<String> known, Stream<String> names) {
        names.takeWhile(name -> known.size() < MOST_NAMES).forEach(known::add);
    }

    private static Incident.QueueAtFault atFault(QueueLag lag) {
        return new Incident.QueueAtFault(
                lag.queue().topic(),
                lag.queue().broker(),
                lag.queue().id(),
                lag.position(),
                lag.messages(),
                lag.age(),
                lag.owner());
    }

    private boolean noteFindings(GroupReport group, long lag, long age) {
        String verdict = Names.label(group.verdict());
        Incident.Step last = steps.isEmpty() ? null : steps.getLast();
        int facts = group.findings().stream()
                .mapToInt(finding -> finding.facts().values().size())
                .sum();
        boolean same = last != null
                && last.verdict().equals(verdict)
                && Lists.transform(last.findings(), Incident.StatedFinding::cause)
                        .equals(Lists.transform(
                                group.findings(), finding -> finding.cause().label()));
        if (same && facts <= factsStated) {
            return false;
        }
        factsStated = facts;
        List<Incident.StatedFinding> findings = group.findings().stream()
                .map(finding -> {
                    Map<Language, Advice> advice =
                            Maps.toMap(List.of(Language.values()), language -> Advice.of(group, finding, language));
                    return new Incident.StatedFinding(
                            finding.cause().label(),
                            Incident.worded(language ->
                                    Objects.requireNonNull(advice.get(language)).evidence()),
                            Incident.worded(language ->
                                    Objects.requireNonNull(advice.get(language)).remedy()));
                })
                .toList();
        if (same && last != null) {
            steps.set(
                    steps.size() - 1,
                    new Incident.Step(last.at(), verdict, last.lag(), last.age(), last.outlook(), findings));
        } else {
            Optional<Outlook> outlook = group.worstTopic().map(topic -> Outlook.of(group, topic));
            add(new Incident.Step(
                    seenAt,
                    verdict,
                    lag,
                    age,
                    Incident.worded(language ->
                            outlook.map(each -> each.sentence(language)).orElse("")),
                    findings));
        }
        // Later steps would compare a recovery, or a remedy, with the calm.
        if (!findings.isEmpty()
                && (changes.isEmpty()
                        || (steps.size() <= 2 && group.findings().getFirst().cause() != Cause.DRAINING))) {
            changes =
                    Incident.worded(language -> Advice.changes(group.findings().getFirst(), language));
        }
        return true;
    }

    private void add(Incident.Step step) {
        if (steps.size() >= MOST_STEPS) {
            steps.remove(MOST_STEPS / 2);
            stepsLeftOut++;
        }
        steps.add(step);
    }

    /** Keeps the first dumps, and the latest. Returns whether this was the very first. */
    private boolean noteStacks(@Nullable ThreadSample sample) {
        if (sample == null || stacks.stream().anyMatch(dump -> dump.at() == sample.at())) {
            return false;
        } else if (stacks.size() >= MOST_DUMPS) {
            stacks.removeLast();
        }
        stacks.add(Incident.Dump.of(sample, MOST_PLACES));
        return stacks.size() == 1;
    }

    long seenAt() {
        return seenAt;
    }

    boolean sustained() {
        return sustained;
    }

    String id() {
        return first.id();
    }

    /** One that is closed without having been seen to recover ends when it was last seen. */
    Incident toRecord(boolean closed) {
        return new Incident(
                first.id(),
                first.cluster(),
                first.group(),
                first.team(),
                first.start(),
                closed && end == null ? Long.valueOf(seenAt) : end,
                seenAt,
                closed,
                sustained,
                peakLag,
                peakAge,
                List.copyOf(topics),
                changes,
                steps,
                stepsLeftOut,
                List.copyOf(members),
                queues,
                stacks);
    }
}
