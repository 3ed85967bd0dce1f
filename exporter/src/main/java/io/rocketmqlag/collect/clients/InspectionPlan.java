package io.rocketmqlag.collect.clients;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** When each member of one group is next asked about itself. */
final class InspectionPlan {
    private static final int CALM_POLLS = 6;
    private static final long FIRST_BACKOFF_MILLIS = 10_000;
    private static final int MOST_DOUBLINGS = 5;
    private static final long RISKY_PAUSE_MILLIS = 30 * 60_000;

    /** Long enough for two answers to give a pace. */
    private static final long TIMING_MILLIS = 3500;

    record Visit(GroupId group, ReadHints.Question question, long lastAt, boolean stacks) {
        String client() {
            return question.client();
        }
    }

    private static final class Asked {
        final long firstSeen;
        long lastAt = Times.LONG_AGO;
        long afterPoll = -1;
        boolean inFlight;

        Asked(long firstSeen) {
            this.firstSeen = firstSeen;
        }
    }

    private final Context context;
    private final GroupId group;
    private final Map<String, Asked> members = new HashMap<>();

    InspectionPlan(Context context, GroupId group) {
        this.context = context;
        this.group = group;
    }

    /** {@code polls} have been finished. */
    void addDue(
            Multimap<ReadHints.Need, Visit> due,
            List<ReadHints.Question> questions,
            Predicate<ReadHints.Need> hasBudget,
            Predicate<String> mayDump,
            long polls,
            long now) {
        for (ReadHints.Question question : questions) {
            if (!hasBudget.test(question.need())) {
                continue;
            }
            Asked asked = members.get(question.client());
            if (asked == null) {
                asked = new Asked(now);
                members.put(question.client(), asked);
            }
            boolean stacks = question.wantsStacks() && mayDump.test(question.client());
            if (!asked.inFlight
                    && (stacks
                            || now - asked.lastAt >= pause(question, asked, polls, now) - context.tickMillis() / 2)) {
                due.put(question.need(), new Visit(group, question, asked.lastAt, stacks));
            }
        }
        if (members.size() > questions.size()) {
            members.keySet().retainAll(Set.copyOf(Lists.transform(questions, ReadHints.Question::client)));
        }
    }

    void mark(Visit visit, long at, long polls, boolean inFlight) {
        Asked asked = members.get(visit.client());
        if (asked != null) {
            asked.lastAt = at;
            asked.afterPoll = inFlight ? polls : asked.afterPoll;
            asked.inFlight = inFlight;
        }
    }

    private long pause(ReadHints.Question question, Asked asked, long polls, long now) {
        if (question.failures() > 0 && question.need() != ReadHints.Need.ONCE) {
            return FIRST_BACKOFF_MILLIS << Math.min(MOST_DOUBLINGS, question.failures() - 1);
        }
        // Right after a poll, so that the member's position and the queue's end are of one moment.
        long untilPoll = polls > asked.afterPoll ? 0 : 2 * context.pollMillis();
        return switch (question.need()) {
            case CONFIRM -> context.tickMillis();
            case TIME -> Math.min(TIMING_MILLIS, untilPoll);
            case ATTEND, FOLLOW -> untilPoll;
            case ONCE -> RISKY_PAUSE_MILLIS;
            // A new member's queues and statistics are still settling.
            case MEET, ROUTINE ->
                Math.max(
                        context.pollMillis(), Math.min(CALM_POLLS * context.pollMillis(), (now - asked.firstSeen) / 2));
        };
    }
}
