package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Roster;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The on-call procedure, as an ordered list of rules. */
public final class Diagnosis {
    /** A rule also sees what the rules before it found. */
    private interface Rule {
        @Nullable
        Finding apply(Evidence evidence, Set<Cause> found);
    }

    private record Step(boolean onlyWhileLate, Rule rule) {}

    private static final List<Step> STEPS = List.of(
            whileLate((evidence, found) -> MemberRules.noConsumers(evidence)),
            whileLate((evidence, found) -> QueueRules.stuck(evidence)),
            whileLate((evidence, found) -> QueueRules.unowned(evidence)),
            whileLate(CapacityRules::slowConsume),
            whileLate(CapacityRules::tooFewThreads),
            whileLate(QueueRules::hot),
            always(MemberRules::failing),
            always((evidence, found) -> MemberRules.subscriptionMismatch(evidence)),
            always((evidence, found) -> MemberRules.duplicateClientId(evidence)),
            whileLate(CapacityRules::draining),
            whileLate(Diagnosis::unknown),
            always((evidence, found) -> MemberRules.surplusConsumers(evidence)));

    private Diagnosis() {}

    public static List<Finding> of(Evidence evidence) {
        boolean late = evidence.late();
        if (!late && !evidence.roster().online()) {
            return List.of();
        }
        Map<Cause, Finding> found = new EnumMap<>(Cause.class);
        for (Step step : STEPS) {
            Finding finding = late || !step.onlyWhileLate() ? step.rule().apply(evidence, found.keySet()) : null;
            if (finding != null) {
                found.put(finding.cause(), finding);
            }
        }
        return List.copyOf(found.values());
    }

    private static Step whileLate(Rule rule) {
        return new Step(true, rule);
    }

    private static Step always(Rule rule) {
        return new Step(false, rule);
    }

    private static @Nullable Finding unknown(Evidence evidence, Set<Cause> found) {
        if (!found.isEmpty()) {
            return null;
        }
        Roster roster = evidence.roster();
        String why;
        if (!evidence.topics().stream().allMatch(TopicLag::complete)) {
            why = "Part of the backlog cannot be read.";
        } else if (!roster.online()) {
            why = "The group's members cannot be seen; they may be behind a proxy.";
        } else if (!roster.allHeard()) {
            why = roster.heard().size() + " of "
                    + Amounts.count(roster.members().size(), "member") + " described themselves.";
        } else if (evidence.consumeSeconds() == null) {
            why = "No consume time is known.";
        } else {
            why = "The evidence fits no known cause.";
        }
        return new Finding(
                Cause.UNKNOWN, why, "Check the consumers' logs and pauses, then take a few thread dumps of one.");
    }
}
