package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Times;
import io.rocketmqlag.trace.TraceJoiner;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a {@link TraceFollower} on every master that has a trace topic: each tick while trace flows, else each poll.
 */
final class Traces {
    /** A limit is reported for this long after it was last passed. */
    private static final long LIMIT_SHOWN_MILLIS = 60_000;

    private static final class Followed {
        final TraceFollower follower;
        boolean busy;
        long gotAnyAt = Times.LONG_AGO;

        Followed(TraceFollower follower) {
            this.follower = follower;
        }
    }

    private final Context context;
    private final WatchedGroups groups;
    private final TraceJoiner joiner;
    private final Map<String, Followed> byAddress = new HashMap<>();
    private long skipped;
    private long skippedAt = Times.LONG_AGO;

    Traces(Context context, WatchedGroups groups) {
        this.context = context;
        this.groups = groups;
        this.joiner = new TraceJoiner(context.settings().limits().traceJoins());
    }

    void follow(Collection<WatchedBroker> brokers, boolean newPoll) {
        Map<String, Followed> gone = new HashMap<>(byAddress);
        for (WatchedBroker broker : brokers) {
            List<String> topics = context.settings().traceTopics().stream()
                    .filter(broker.catalog()::mayHold)
                    .toList();
            if (broker.up() && !topics.isEmpty()) {
                boolean isNew = gone.remove(broker.address()) == null;
                Followed followed = byAddress.computeIfAbsent(
                        broker.address(),
                        address -> new Followed(new TraceFollower(
                                context,
                                address,
                                batch -> joiner.accept(
                                        batch, name -> groups.traceOf(broker.id.cluster(), name), context.now()))));
                if (!followed.busy && (isNew || newPoll || context.now() - followed.gotAnyAt < context.pollMillis())) {
                    take(followed, topics);
                }
            }
        }
        byAddress.keySet().removeAll(gone.keySet());
        gone.values().forEach(followed -> followed.follower.close());
    }

    private void take(Followed followed, List<String> topics) {
        long budget = context.settings().limits().traceBytesPerSecond() * context.tickMillis() / 1000;
        followed.busy = true;
        context.inBackground(
                () -> followed.follower.follow(topics, budget),
                turn -> {
                    followed.busy = false;
                    followed.gotAnyAt = turn.gotAny() ? context.now() : followed.gotAnyAt;
                    skipped += turn.skipped();
                    skippedAt = turn.skipped() > 0 && turn.gotAny() ? context.now() : skippedAt;
                },
                failure -> followed.busy = false);
    }

    TraceJoiner.Totals totals() {
        return joiner.totals();
    }

    long skipped() {
        return skipped;
    }

    boolean skipping() {
        return skippedAt > context.now() - LIMIT_SHOWN_MILLIS;
    }

    boolean overflowing() {
        return totals().overflowedAt() > context.now() - LIMIT_SHOWN_MILLIS;
    }
}
