package io.rocketmqlag.group;

import com.google.common.collect.Lists;
import io.rocketmqlag.backlog.OffsetFault;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.MemberListing;
import io.rocketmqlag.consumers.Membership;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.Times;
import io.rocketmqlag.report.GroupReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a group's last evaluation asks of the next reads. It is all that the collectors know of the group.
 *
 * @param urgent late or nearly so: a member may have left
 * @param longLate the topics in which every waiting queue is so late that an age need not be exact
 * @param idle it has no member, no backlog and no traffic, so a read that finds nothing new need not be passed on
 * @param pastEnd one of its offsets is from an earlier life of its queue, and says nothing of what it has consumed
 * @param direct it has members that are connected to a broker
 * @param lookout while it has no member, a broker to which any new one would come
 * @param proxiesHeard the proxies whose word on its members it holds
 * @param pulled the topics in which to ask how far it has pulled, each with its filter expression
 * @param undated queues whose past is wanted, each with the one time that matters most
 * @param stuck queues whose first waiting message should be identified, with its offset
 */
public record ReadHints(
        Set<String> topics,
        Duration maxDelay,
        boolean urgent,
        Set<String> longLate,
        boolean online,
        boolean idle,
        boolean pastEnd,
        boolean direct,
        MemberListing listing,
        @Nullable String lookout,
        Set<String> proxiesHeard,
        Map<String, String> pulled,
        Map<QueueKey, Long> undated,
        Map<QueueKey, Long> stuck,
        List<Question> questions) {

    private static final long LONG_LATE_MILLIS = 20_000;

    /** This far into a backlog, the pool of a member that is behind has filled. */
    private static final long FILLING_MILLIS = 5000;

    public static final ReadHints NEW = new ReadHints(
            Set.of(),
            Duration.ZERO,
            true,
            Set.of(),
            false,
            false,
            false,
            false,
            MemberListing.NONE,
            null,
            Set.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            List.of());

    /** How soon a member should be asked about itself, most pressing first. */
    public enum Need {
        /** At every tick. */
        CONFIRM,
        /** Once more within seconds, since its pace takes two answers. */
        TIME,
        /** At every poll. */
        ATTEND,
        /** At every poll, unless so many groups are behind that they must take turns. */
        FOLLOW,
        /** Once, and not again for a long time, since asking may stall it. */
        ONCE,
        MEET,
        ROUTINE
    }

    /**
     * A member to ask about itself.
     *
     * @param brokers those through which it can be asked
     * @param proven it answered last time, so it is unlikely to hold a broker's thread
     */
    public record Question(
            String client, List<String> brokers, Need need, int failures, boolean proven, boolean wantsStacks) {}

    public List<String> clients() {
        return Lists.transform(questions, Question::client);
    }

    static ReadHints of(Set<String> topics, GroupReport report, Membership membership) {
        Evidence evidence = report.evidence();
        List<Finding> findings = report.findings();
        Roster roster = evidence.roster();
        boolean direct = roster.online() && !roster.proxied();
        boolean urgent = (roster.online() ? evidence.behind() : evidence.late())
                || evidence.topics().stream().anyMatch(TopicLag::doubtful);
        Map<String, String> pulled = new HashMap<>();
        Map<QueueKey, Long> undated = new HashMap<>();
        for (TopicLag topic : evidence.topics()) {
            if (roster.online() && roster.kind().applicationPolls()) {
                pulled.put(topic.topic(), roster.listed().getOrDefault(topic.topic(), "*"));
            }
            for (QueueLag queue : topic.queues()) {
                if (queue.certainty() == QueueLag.Certainty.ASK_HISTORY) {
                    undated.put(queue.queue(), roster.start().since());
                }
            }
        }
        return new ReadHints(
                Set.copyOf(topics),
                evidence.policy().maxDelay(),
                urgent,
                evidence.late() && !evidence.policy().latencySensitive() ? longLate(evidence) : Set.of(),
                roster.online(),
                report.idle(),
                report.topics().stream().anyMatch(topic -> topic.faults(OffsetFault.PAST_END) > 0),
                direct,
                membership.listing(),
                roster.online() ? null : evidence.cluster().lookout(evidence.group(), topics),
                membership.proxiesHeard(),
                Map.copyOf(pulled),
                Map.copyOf(undated),
                evidence.late() ? stuck(evidence, findings) : Map.of(),
                direct ? questions(evidence, findings, membership) : List.of());
    }

    private static Set<String> longLate(Evidence evidence) {
        return evidence.topics().stream()
                .filter(topic -> {
                    long least = evidence.policy().on(topic.topic()).maxDelay().toMillis() + LONG_LATE_MILLIS;
                    return topic.late()
                            && topic.queues().stream().allMatch(queue -> queue.messages() == 0 || queue.age() > least);
                })
                .map(TopicLag::topic)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Map<QueueKey, Long> stuck(Evidence evidence, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.cause() == Cause.STUCK_QUEUE)
                .flatMap(finding -> evidence.lateQueues().stream()
                        .filter(queue -> finding.scope().covers(queue.queue())))
                .filter(queue -> !evidence.messageIds().containsKey(queue.queue()))
                .collect(Collectors.toUnmodifiableMap(QueueLag::queue, QueueLag::position));
    }

    private static List<Question> questions(Evidence evidence, List<Finding> findings, Membership membership) {
        Roster roster = evidence.roster();
        boolean mustAsk = roster.kind().onlyMembersKnowProgress()
                || evidence.topics().stream().anyMatch(TopicLag::doubtful);
        Need all = mustAsk && evidence.policy().latencySensitive()
                ? Need.CONFIRM
                : mustAsk || evidence.behind() || evidence.failures().rising() ? Need.ATTEND : Need.ROUTINE;

        // Its cause is known, or is not wanted yet.
        boolean canWait = all == Need.ATTEND
                && !mustAsk
                && (evidence.late()
                        ? findings.getFirst().cause() != Cause.UNKNOWN
                        : !evidence.policy().latencySensitive()
                                && !evidence.failures().rising());
        // A member that was last heard as the backlog began would pass for a healthy one beside the others.
        long heardSince = canWait && !evidence.late()
                ? evidence.now()
                        + FILLING_MILLIS
                        - evidence.topics().stream()
                                .mapToLong(TopicLag::age)
                                .max()
                                .orElseThrow()
                : Times.LONG_AGO;
        String dump = evidence.late() ? dumpTarget(evidence, findings) : null;
        List<Question> questions = new ArrayList<>();
        MemberListing listing = membership.listing();
        for (Member member : roster.members()) {
            Need need = all == Need.ROUTINE && member.untried()
                    ? Need.MEET
                    : all == Need.ATTEND && evidence.awaitsPace(member)
                            ? Need.TIME
                            : canWait && member.current() != null && member.heardAt() >= heardSince ? Need.FOLLOW : all;
            boolean risky = roster.risky(member);
            if (!risky || (member.info() == null && (evidence.late() || roster.caution() == Roster.Caution.ASK_ONCE))) {
                questions.add(new Question(
                        member.id(),
                        listing.enough().size() < listing.all().size()
                                ? listing.all()
                                : membership.routesTo(member.id()),
                        risky ? Need.ONCE : need,
                        member.failures(),
                        member.current() != null,
                        member.id().equals(dump)));
            }
        }
        return questions;
    }

    /** One member stands for the group: the one at fault, else the owner of its oldest queue, else one with a full pool. */
    private static @Nullable String dumpTarget(Evidence evidence, List<Finding> findings) {
        Roster roster = evidence.roster();
        return Stream.of(
                        findings.stream()
                                .limit(1)
                                .map(finding -> finding.scope().member()),
                        evidence.lateQueues().stream().map(QueueLag::owner),
                        roster.members().stream().filter(Member::saturated).map(Member::id))
                .flatMap(Function.identity())
                .filter(Objects::nonNull)
                .findFirst()
                .map(roster::member)
                .filter(member ->
                        member.current() != null && !member.current().setup().pulls() && !roster.risky(member))
                .map(Member::id)
                .orElse(null);
    }
}
