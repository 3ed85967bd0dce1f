package io.rocketmqlag.diagnosis;

import com.google.common.base.Joiner;
import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.consumers.Member;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ConsumerKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Causes that lie in single queues. */
final class QueueRules {
    private static final long STILL_MILLIS = 3000;

    /** Without the owner's word, a queue must be still for longer than any commit interval. */
    private static final long STILL_UNHEARD_MILLIS = 20_000;

    private static final int SLOWEST_CALL = 5;
    private static final int HOT_FACTOR = 3;

    /** With fewer messages, uneven arrivals are chance. */
    private static final int HOT_FEWEST = 50;

    /** A message that cannot be sent back is tried again 5 s after each call. This allows the call as long again. */
    private static final double IN_PLACE_FAILURES_PER_SECOND = 0.1;

    private QueueRules() {}

    static void stuck(Inquiry inquiry) {
        Evidence evidence = inquiry.evidence;
        Set<String> flowing = evidence.topics().stream()
                .filter(topic -> topic.complete()
                        && evidence.flow(topic.topic()).consumed() > 0
                        && !topic.queues().stream().allMatch(evidence::isLate))
                .map(TopicLag::topic)
                .collect(Collectors.toSet());
        boolean allHeard = evidence.roster().allHeard();
        List<QueueLag> stuck = inquiry.open(queue -> {
            Member owner = inquiry.owner(queue);
            ClientInfo client = owner == null ? null : owner.current();
            if (owner != null && client != null && (client.threads() > 0 || buffered(client, queue) == 0)) {
                return heldUp(queue, owner, client, evidence);
            }
            return queue.stillFor() >= STILL_UNHEARD_MILLIS
                    && flowing.contains(queue.queue().topic())
                    && (owner != null || !allHeard);
        });
        inquiry.explainOldest(stuck, queue -> {
            Member owner = inquiry.owner(queue);
            ClientInfo client = owner == null ? null : owner.current();
            Remedy remedy = client == null || client.allRates().failed() == 0
                    ? Remedy.USUAL
                    : client.orderly()
                            ? Remedy.FIX_ORDERLY_FAILURE
                            : cannotSendBack(owner, client, evidence) ? Remedy.FIX_SEND_BACK : Remedy.USUAL;
            return new Finding(
                    Cause.STUCK_QUEUE,
                    Finding.Scope.of(queue),
                    List.of(remedy),
                    Facts.NONE
                            .amount("offset", queue.position(), Facts.Unit.OFFSET)
                            .seconds("still_for", queue.stillFor() / 1000)
                            .name("message_id", evidence.messageIds().get(queue.queue()))
                            .and(
                                    remedy == Remedy.USUAL
                                            ? ListenerRules.waiting(
                                                    evidence.threads().get(String.valueOf(queue.owner())))
                                            : Facts.NONE));
        });
    }

    /** Behind a full pool any queue stands still for a while. It is stuck only if a thread is free to take it. */
    private static boolean heldUp(QueueLag queue, Member owner, ClientInfo client, Evidence evidence) {
        boolean failsInPlace = cannotSendBack(owner, client, evidence)
                && client.allRates().failed() > client.allRates().succeeded();
        // A pool that is full of calls which fail at once looks slow, so then only the client's own timing counts.
        Double seconds = failsInPlace || client.orderly() || owner.consumeSeconds() == null
                ? client.meanSeconds()
                : owner.consumeSeconds();
        boolean free =
                client.orderly() ? client.backedUpQueues() <= client.threads() : !client.saturated() || failsInPlace;
        return free
                && buffered(client, queue) > 0
                && queue.stillFor()
                        >= Math.max(
                                STILL_MILLIS, seconds == null ? 0 : SLOWEST_CALL * seconds * client.fullBatch() * 1000);
    }

    /**
     * It fails messages, and none of them reaches a retry topic. A thread in the listener may hang or merely be at work,
     * so it speaks against this only while failures are too rare for a message that is retried in place.
     */
    private static boolean cannotSendBack(@Nullable Member owner, ClientInfo client, Evidence evidence) {
        ThreadSample sample = owner == null ? null : evidence.threads().get(owner.id());
        ClientInfo.Rates rates = client.allRates();
        return !client.orderly()
                && !evidence.roster().kind().copiesToEveryMember()
                && rates.failed() > 0
                && !evidence.failures().sentBack()
                && (sample == null
                        || sample.busiest() == null
                        || rates.failed() > Math.min(rates.succeeded(), IN_PLACE_FAILURES_PER_SECOND));
    }

    private static int buffered(ClientInfo client, QueueLag queue) {
        ClientInfo.Held held = client.queues().get(queue.queue());
        return held == null ? 0 : held.buffered();
    }

    static void unowned(Inquiry inquiry) {
        Roster roster = inquiry.evidence.roster();
        boolean listsQueues = roster.kind().dealsQueues()
                && (!roster.kind().applicationPolls()
                        || roster.heard().stream()
                                .anyMatch(client -> !client.queues().isEmpty()));
        if (roster.allHeard() && listsQueues) {
            inquiry.explainOldest(
                    inquiry.open(queue -> queue.owner() == null && queue.stillFor() >= STILL_MILLIS),
                    queue -> Finding.of(Cause.UNOWNED_QUEUE, Finding.Scope.of(queue), Facts.NONE));
        }
    }

    /** Messages wait at the broker while the member that should fetch them has threads to spare. */
    static void notPulling(Inquiry inquiry) {
        Evidence evidence = inquiry.evidence;
        Roster roster = evidence.roster();
        if (evidence.recovering() || inquiry.found(Cause.SUBSCRIPTION_MISMATCH)) {
            return;
        }
        boolean poppersIdle = roster.kind().sharesQueues()
                && roster.allHeard()
                && roster.heard().stream().allMatch(client -> client.inHand() == 0);
        List<QueueLag> starved = inquiry.open(queue -> {
            Member owner = inquiry.owner(queue);
            ClientInfo client = owner == null ? null : owner.current();
            if (owner == null || client == null) {
                return poppersIdle && queue.stillFor() >= STILL_MILLIS;
            }
            boolean askedSince = owner.heardAt() > evidence.now() - queue.age() + ConsumerKind.FILTER_SKIP_MILLIS / 4
                    && !owner.silent(evidence.now());
            return askedSince && (buffered(client, queue) == 0 ? !client.saturated() : limitedByPulling(client, queue));
        });
        inquiry.explainOldest(starved, queue -> {
            Member owner = Objects.requireNonNullElseGet(
                    inquiry.owner(queue), () -> roster.members().getFirst());
            Map<String, Integer> limits =
                    owner.info() == null ? Map.of() : owner.info().setup().pullLimits();
            return new Finding(
                    Cause.NOT_PULLING,
                    new Finding.Scope(
                            queue.queue().topic(),
                            queue.queue().broker(),
                            queue.queue().id(),
                            owner.id()),
                    List.of(limits.isEmpty() ? Remedy.USUAL : Remedy.LIFT_PULL_LIMIT),
                    Facts.NONE.name(
                            "settings",
                            Joiner.on(", ").withKeyValueSeparator(" = ").join(limits)));
        });
    }

    /** Its settings let in so little that, by its own figures, most of its threads have nothing to do. */
    private static boolean limitedByPulling(ClientInfo client, QueueLag queue) {
        ClientInfo.Rates rates = client.allRates();
        int usable = client.orderly() ? Math.min(client.threads(), client.ownQueues()) : client.threads();
        return !client.setup().pullLimits().isEmpty()
                && queue.messages() > 2L * buffered(client, queue)
                && (!client.saturated()
                        || (rates.finished() > 0
                                && client.setup().pullLimits().containsKey("pullInterval")
                                && buffered(client, queue) <= 32
                                && rates.callSeconds() * rates.finished() < usable / 4.0));
    }

    static void hot(Inquiry inquiry) {
        Evidence evidence = inquiry.evidence;
        if (!evidence.roster().online() || evidence.roster().kind().sharesQueues() || evidence.recovering()) {
            return;
        }
        for (TopicLag topic : evidence.topics()) {
            double total =
                    topic.queues().stream().mapToDouble(QueueLag::arrivalRate).sum();
            int others = topic.queues().size() - 1;
            List<QueueLag> hot = others == 0 || !topic.complete()
                    ? List.of()
                    : inquiry.open(queue -> queue.queue().topic().equals(topic.topic())
                            && queue.produced() >= HOT_FEWEST
                            && queue.arrivalRate() >= 1
                            && queue.arrivalRate() > HOT_FACTOR * (total - queue.arrivalRate()) / others
                            && queue.messages() * others > HOT_FACTOR * (topic.messages() - queue.messages()) / 2);
            if (!hot.isEmpty()) {
                inquiry.note(
                        Finding.of(
                                Cause.HOT_QUEUE,
                                Finding.Scope.of(hot.getFirst()),
                                Facts.NONE
                                        .number("arriving", hot.getFirst().arrivalRate())
                                        .number(
                                                "others_mean",
                                                (total - hot.getFirst().arrivalRate()) / others)),
                        true);
                return;
            }
        }
    }
}
