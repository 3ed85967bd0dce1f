package io.rocketmqlag.trace;

import io.rocketmqlag.cluster.TraceBatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins trace records, which come in any order and from any broker, into observations of groups. */
public final class TraceJoiner {
    /** The most deliveries of one message that wait for its send record. */
    private static final int MOST_WAITING = 8;

    public record Totals(long records, long errors, long overflowedAt) {}

    private record Sent(long time, long readAt) implements JoinTable.Entry {}

    private record Delivery(
            GroupTrace group, long time, @Nullable Delivery earlier, int count, long readAt)
            implements JoinTable.Entry {}

    /** A start, which knows the group, or an end that does not. */
    private record Half(
            @Nullable GroupTrace group,
            long costMillis,
            @Nullable Outcome outcome,
            long readAt) implements JoinTable.Entry {}

    private final JoinTable<Sent> sends;
    private final JoinTable<Delivery> deliveries;
    private final JoinTable<Half> halves;
    private long records;
    private long errors;

    public TraceJoiner(int capacity) {
        sends = new JoinTable<>(capacity);
        deliveries = new JoinTable<>(capacity);
        halves = new JoinTable<>(capacity);
    }

    /** {@code groups} finds a watched group by the name that trace gives it. */
    public synchronized void accept(TraceBatch batch, Function<String, @Nullable GroupTrace> groups, long now) {
        errors += batch.damaged();
        TraceDecoder decoder = new TraceDecoder(new Join(groups, now));
        batch.bodies().forEach(decoder::decode);
    }

    public synchronized Totals totals() {
        return new Totals(
                records,
                errors,
                Math.max(sends.overflowedAt(), Math.max(deliveries.overflowedAt(), halves.overflowedAt())));
    }

    private final class Join implements TraceDecoder.Listener {
        private final Function<String, @Nullable GroupTrace> groups;
        private final long now;

        Join(Function<String, @Nullable GroupTrace> groups, long now) {
            this.groups = groups;
            this.now = now;
        }

        @Override
        public void published(long message, String messageId, long time) {
            records++;
            sends.put(message, new Sent(time, now));
            for (Delivery early = deliveries.remove(message); early != null; early = early.earlier()) {
                early.group().delivered(early.time() - time, messageId);
            }
        }

        @Override
        public void started(long message, long delivery, String messageId, String name, long time, boolean retry) {
            records++;
            GroupTrace group = groups.apply(name);
            if (group == null) {
                return;
            }
            Half end = halves.remove(delivery);
            if (end != null && end.outcome() != null) {
                group.consumed(end.costMillis(), end.outcome(), messageId);
            } else {
                halves.put(delivery, new Half(group, 0, null, now));
            }
            if (!retry) {
                delivered(message, messageId, group, time);
            }
        }

        private void delivered(long message, String messageId, GroupTrace group, long time) {
            Sent sent = sends.get(message);
            if (sent != null) {
                group.delivered(time - sent.time(), messageId);
                return;
            }
            Delivery earlier = deliveries.get(message);
            int count = earlier == null ? 1 : earlier.count() + 1;
            if (count <= MOST_WAITING) {
                deliveries.put(message, new Delivery(group, time, earlier, count, now));
            }
        }

        @Override
        public void finished(long delivery, String messageId, @Nullable String name, long costMillis, Outcome outcome) {
            records++;
            Half start = halves.remove(delivery);
            GroupTrace group =
                    start != null && start.group() != null ? start.group() : name == null ? null : groups.apply(name);
            if (group != null) {
                group.consumed(costMillis, outcome, messageId);
            } else if (name == null) {
                halves.put(delivery, new Half(null, costMillis, outcome, now));
            }
        }

        @Override
        public void other() {
            records++;
        }

        @Override
        public void damaged() {
            errors++;
        }
    }
}
