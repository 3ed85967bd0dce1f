package io.rocketmqlag.diagnosis;

import com.google.common.collect.Maps;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.consumers.Member;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the rules: what has been found so far, and which late queues nothing has explained yet. */
final class Inquiry {
    final Evidence evidence;
    final Conclusion before;
    private final List<QueueLag> open;
    private final Map<String, Member> members;
    private final List<Finding> reasons = new ArrayList<>();
    private final List<Finding> asides = new ArrayList<>();
    private boolean unackedOpen;

    Inquiry(Evidence evidence, Conclusion before) {
        this.evidence = evidence;
        this.before = before;
        this.open = new ArrayList<>(evidence.lateQueues());
        this.members = Maps.uniqueIndex(evidence.roster().members(), Member::id);
        this.unackedOpen = evidence.topics().stream().anyMatch(topic -> topic.late() && topic.unacked() > 0);
    }

    /** Oldest first. */
    List<QueueLag> open(Predicate<QueueLag> test) {
        List<QueueLag> found = new ArrayList<>();
        for (QueueLag queue : open) {
            if (test.test(queue)) {
                found.add(queue);
            }
        }
        return found;
    }

    /** Whether some late message, in a queue or in a POP client's hands, still has no reason. */
    boolean unexplained() {
        return !open.isEmpty() || unackedOpen;
    }

    @Nullable
    Member owner(QueueLag queue) {
        return queue.owner() == null ? null : members.get(queue.owner());
    }

    /** A reason for the delay. Later rules no longer see these queues. */
    void explain(Finding finding, List<QueueLag> queues) {
        reasons.add(finding);
        open.removeAll(new HashSet<>(queues));
        unackedOpen &= queues.isEmpty() || !open.isEmpty();
    }

    /** The finding for the oldest of these queues, if there is any, and how many share it. */
    void explainOldest(List<QueueLag> queues, Function<QueueLag, Finding> finding) {
        if (!queues.isEmpty()) {
            explain(
                    finding.apply(queues.getFirst())
                            .with(Facts.NONE.number("more_queues", queues.size() > 1 ? queues.size() - 1 : null)),
                    queues);
        }
    }

    /** A member is the reason for the delay, in these queues and in what it holds unacknowledged. */
    void blame(Finding finding, List<QueueLag> queues) {
        explain(finding, queues);
        unackedOpen = false;
    }

    /** Something that is wrong. It leads only if it is also why the group is late. */
    void note(Finding finding, boolean delays) {
        (delays ? reasons : asides).add(finding);
    }

    boolean found(Cause cause) {
        return reasons.stream().anyMatch(finding -> finding.cause() == cause);
    }

    boolean took(Remedy remedy) {
        return reasons.stream().anyMatch(finding -> finding.remedy().contains(remedy));
    }

    boolean foundAny() {
        return !reasons.isEmpty();
    }

    /** The leading one first, with what has changed since before the backlog. */
    List<Finding> findings(Facts changes) {
        return Stream.concat(reasons.stream().map(finding -> finding.with(changes)), asides.stream())
                .toList();
    }
}
