package io.rocketmqlag.collect.offsets;

import io.rocketmqlag.collect.schedule.Rotation;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets long backlogs take turns to be dated, when one node has many. Each answer makes the broker read old messages from
 * its disk, while a message that arrived under watch is already dated to within a poll. A backlog's turn differs from
 * broker to broker, so its oldest message mostly has an exact date from one of them.
 */
final class DatingTurns {
    /** Up to this many backlogs are dated at every poll. */
    private static final int BACKLOGS_A_POLL = 100;

    private static final int POLLS_A_TURN = 3;
    /** Above this many, a turn comes half as often. */
    private static final int VERY_MANY_BACKLOGS = 400;

    /** A backlog as the broker last dated it. The polls date to within one of them what was stored after {@code since}. */
    private record Known(long since, TopicSample dated) {
        /** A message from before {@code since} still waits. No poll may have seen it arrive. */
        boolean holdsOlder(TopicSample now) {
            return now.queues().stream().anyMatch(queue -> queue.storedAt() != null && queue.storedAt() <= since);
        }

        boolean vouchesFor(TopicSample now) {
            return dated.queues().size() == now.queues().size()
                    && IntStream.range(0, now.queues().size()).allMatch(id -> {
                        QueueSample was = dated.queues().get(id);
                        QueueSample is = now.queues().get(id);
                        return is.committed() >= was.committed()
                                && is.max() >= was.max()
                                && (was.waiting() == 0 || (was.storedAt() != null && was.storedAt() > since));
                    });
        }
    }

    private final Map<GroupTopic, Known> known = new HashMap<>();
    private Set<GroupTopic> resting = Set.of();

    /** Those of the {@code due} backlogs that go without an answer in this round. */
    Set<GroupTopic> choose(List<GroupTopic> due, Map<String, GroupOffsets> groups, Rotation turns) {
        resting = new HashSet<>();
        int wait = due.size() > VERY_MANY_BACKLOGS ? 2 * POLLS_A_TURN : POLLS_A_TURN;
        for (GroupTopic pair : due.size() > BACKLOGS_A_POLL ? due : List.<GroupTopic>of()) {
            Known before = known.get(pair);
            TopicSample now = pair.sampleIn(groups);
            if (before != null
                    && now != null
                    && !turns.comes(pair.group(), wait)
                    && pair.hintIn(groups).longLate().contains(pair.topic())
                    && before.vouchesFor(now)) {
                resting.add(pair);
            }
        }
        return resting;
    }

    /** Notes the broker's answers for the backlogs that were due, and forgets those that have ended or were not read. */
    void remember(List<GroupTopic> due, Map<String, GroupOffsets> groups, ToLongFunction<GroupTopic> watchedSince) {
        for (GroupTopic pair : due) {
            TopicSample now = pair.sampleIn(groups);
            if (now != null && !resting.contains(pair)) {
                Known before = known.get(pair);
                known.put(pair, new Known(before == null ? watchedSince.applyAsLong(pair) : before.since(), now));
            }
        }
        Set<GroupTopic> waiting = new HashSet<>(due);
        known.entrySet().removeIf(entry -> {
            GroupTopic pair = entry.getKey();
            TopicSample now = pair.sampleIn(groups);
            return now == null
                    || !(pair.hintIn(groups).urgent()
                            || waiting.contains(pair)
                            || entry.getValue().holdsOlder(now));
        });
    }

    /** The {@code latest} sample, or the last dated one of a backlog that has rested since. */
    @Nullable
    TopicSample dated(String group, String topic, @Nullable TopicSample latest) {
        GroupTopic pair = new GroupTopic(group, topic);
        Known before = resting.contains(pair) ? known.get(pair) : null;
        return before == null ? latest : before.dated();
    }
}
