package io.rocketmqlag.backlog;

import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.TopicSample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group's queues of one topic on one broker. While the broker cannot be read, the last measure stands. */
final class BrokerShare {
    /** {@code unacked} and its age are those of POP messages, which the queues' offsets have already passed. */
    record Measure(List<QueueLag> queues, long stranded, long unacked, long unackedAge, boolean complete) {}

    private final String topic;
    private final String broker;
    private final Totals totals;
    private final List<QueueCursor> cursors = new ArrayList<>();
    private final Arrivals deliveries = new Arrivals();
    private TopicSample latest;
    private @Nullable Duration retention;
    private boolean fromSlave;
    private boolean dark;
    private @Nullable Measure last;

    BrokerShare(String topic, String broker, Totals totals, TopicSample first) {
        this.topic = topic;
        this.broker = broker;
        this.totals = totals;
        this.latest = first;
    }

    void observe(TopicSample sample, boolean slave, @Nullable Duration kept) {
        boolean added = !cursors.isEmpty();
        int size = sample.queues().size();
        if (cursors.size() > size) {
            cursors.subList(size, cursors.size()).clear();
        }
        for (int id = 0; id < size; id++) {
            QueueSample queue = sample.queues().get(id);
            if (id == cursors.size()) {
                cursors.add(new QueueCursor(new QueueKey(topic, broker, id), totals, queue, sample.at(), added));
            }
            cursors.get(id).observe(queue, sample.at(), slave);
        }
        latest = sample;
        retention = kept;
        fromSlave = slave;
        dark = false;
    }

    void lose() {
        dark = true;
    }

    boolean everCommitted() {
        return latest.everCommitted();
    }

    @Nullable
    Duration retention() {
        return retention;
    }

    Measure measure(Witness witness, long maxDelay) {
        if (dark && last != null) {
            return new Measure(last.queues(), last.stranded(), last.unacked(), last.unackedAge(), false);
        }
        List<QueueLag> queues = new ArrayList<>(latest.readQueues());
        long stranded = 0;
        long delivered = 0;
        boolean complete = !dark && !fromSlave && !latest.agesMissing();
        for (int id = 0; id < cursors.size(); id++) {
            QueueCursor cursor = cursors.get(id);
            if (id >= latest.readQueues()) {
                stranded +=
                        witness.mode() == Mode.BROADCAST ? 0 : cursor.sample().waiting();
                continue;
            }
            QueueLag lag = keepingAge(cursor.measure(witness, maxDelay), id);
            queues.add(lag);
            delivered += lag.position();
            complete &= witness.mode() != Mode.BROADCAST
                    || !witness.online()
                    || (lag.owner() != null && witness.allDescribed());
        }
        Witness.Unacked unacked = witness.unacked().get(broker);
        last = new Measure(
                queues, stranded, unacked == null ? 0 : unacked.messages(), unackedAge(unacked, delivered), complete);
        return last;
    }

    /** Without the broker's store time an age is only a lower bound, which must not look like recovery. */
    private QueueLag keepingAge(QueueLag lag, int id) {
        if (!latest.agesMissing()
                || lag.messages() == 0
                || last == null
                || id >= last.queues().size()) {
            return lag;
        }
        long age = Math.max(lag.age(), last.queues().get(id).age());
        return new QueueLag(
                lag.queue(),
                lag.position(),
                lag.messages(),
                age,
                lag.doubtful(),
                lag.stillFor(),
                lag.arrivalRate(),
                lag.owner());
    }

    /** If n messages are unacknowledged, the oldest is at least as old as the n-th latest delivery. */
    private long unackedAge(Witness.@Nullable Unacked unacked, long delivered) {
        deliveries.saw(delivered, latest.at());
        if (unacked == null) {
            deliveries.forgetBefore(delivered);
            return 0;
        }
        long oldest = deliveries.endAt(unacked.at()) - unacked.messages();
        deliveries.forgetBefore(oldest);
        return unacked.messages() == 0 ? 0 : unacked.at() - Math.min(unacked.at(), deliveries.firstSeen(oldest));
    }
}
