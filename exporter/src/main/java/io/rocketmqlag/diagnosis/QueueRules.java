package io.rocketmqlag.diagnosis;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Causes that lie in single queues. */
final class QueueRules {
    private static final long STILL_MILLIS = 3000;
    /** Without the owner's word, a queue must be still for longer than any commit interval. */
    private static final long STILL_UNHEARD_MILLIS = 20_000;

    private static final double FLOWING_RATE = 0.01;
    private static final int SLOWEST_CALL = 5;
    private static final int HOT_FACTOR = 3;

    private QueueRules() {}

    /** Behind a full pool any queue stands still for a while. It is stuck only if a thread is free to take it. */
    static @Nullable Finding stuck(Evidence evidence) {
        Double seconds = evidence.consumeSeconds();
        double patience = Math.max(STILL_MILLIS, seconds == null ? 0 : SLOWEST_CALL * seconds * 1000);
        Map<String, ClientInfo> pools = new HashMap<>();
        Set<String> withFreeThread = new HashSet<>();
        for (Member member : evidence.roster().members()) {
            ClientInfo client = member.current();
            if (client != null && client.threads() > 0) {
                pools.put(member.id(), client);
                if (client.orderly() ? client.backedUpQueues() <= client.threads() : !client.saturated()) {
                    withFreeThread.add(member.id());
                }
            }
        }
        Set<String> flowing = evidence.topics().stream()
                .filter(topic -> topic.complete()
                        && topic.consumeRate() > FLOWING_RATE
                        && !topic.queues().stream().allMatch(evidence::isLate))
                .map(TopicLag::topic)
                .collect(Collectors.toSet());
        boolean allHeard = evidence.roster().allHeard();
        Predicate<QueueLag> stuck = queue -> {
            ClientInfo owner = pools.get(queue.owner());
            if (owner != null) {
                ClientInfo.Held held = owner.queues().get(queue.queue());
                return queue.stillFor() >= patience
                        && held != null
                        && held.buffered() > 0
                        && withFreeThread.contains(queue.owner());
            }
            return queue.stillFor() >= STILL_UNHEARD_MILLIS
                    && flowing.contains(queue.queue().topic())
                    && !evidence.roster().nobody()
                    && (queue.owner() != null || !allHeard);
        };
        return first(
                evidence.lateQueues().stream().filter(stuck).toList(),
                Cause.STUCK_QUEUE,
                queue -> " has stood at offset " + queue.position() + " for at least "
                        + Amounts.seconds(queue.stillFor() / 1000.0)
                        + (queue.owner() == null ? "" : " on client " + queue.owner()),
                "Look up the message at that offset and the thread that holds it. Give the listener's calls a timeout; restarting that client frees the queue.");
    }

    static @Nullable Finding unowned(Evidence evidence) {
        Roster roster = evidence.roster();
        boolean listsQueues = roster.mode() == Mode.PUSH
                || (roster.mode() == Mode.PULL
                        && roster.heard().stream()
                                .anyMatch(client -> !client.queues().isEmpty()));
        if (!roster.allHeard() || !listsQueues || !evidence.topics().stream().allMatch(TopicLag::complete)) {
            return null;
        }
        return first(
                evidence.lateQueues().stream()
                        .filter(queue -> queue.owner() == null && queue.stillFor() >= STILL_MILLIS)
                        .toList(),
                Cause.UNOWNED_QUEUE,
                queue -> " is held by no member",
                "Check that all members have the same subscriptions and allocation strategy, and distinct client ids.");
    }

    static @Nullable Finding hot(Evidence evidence, Set<Cause> found) {
        if (found.contains(Cause.NO_CONSUMERS)) {
            return null;
        }
        List<QueueLag> hot = new ArrayList<>();
        for (TopicLag topic : evidence.topics()) {
            double total = topic.arrivalRate();
            int others = topic.queues().size() - 1;
            // Below a message a second, uneven arrivals are chance.
            topic.queues().stream()
                    .filter(queue -> others > 0
                            && evidence.isLate(queue)
                            && queue.arrivalRate() >= 1
                            && queue.arrivalRate() > HOT_FACTOR * (total - queue.arrivalRate()) / others)
                    .forEach(hot::add);
        }
        return first(
                hot,
                Cause.HOT_QUEUE,
                queue -> " gets " + Amounts.number(queue.arrivalRate()) + " messages a second, over " + HOT_FACTOR
                        + " times the others' mean",
                "Spread the producers' sharding key over more queues. More instances will not help, since one member holds the queue.");
    }

    private static @Nullable Finding first(
            List<QueueLag> queues, Cause cause, Function<QueueLag, String> state, String advice) {
        if (queues.isEmpty()) {
            return null;
        }
        QueueKey key = queues.get(0).queue();
        String more = queues.size() > 1 ? " (and " + Amounts.count(queues.size() - 1, "more queue") + ")" : "";
        return new Finding(
                cause,
                "Queue " + key.id() + " of " + key.topic() + " on " + key.broker() + state.apply(queues.get(0)) + more
                        + ".",
                advice);
    }
}
