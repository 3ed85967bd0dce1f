package io.rocketmqlag.backlog;

import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import io.rocketmqlag.cluster.QueueSample;
import io.rocketmqlag.cluster.Times;
import org.jspecify.annotations.Nullable;

/** Follows one group through one queue. */
final class QueueCursor {

    /** The owner is asked this long before a message would be late. */
    private static final long DOUBT_LEAD_MILLIS = 1500;

    private final QueueKey key;
    private final Totals totals;
    private final Arrivals arrivals = new Arrivals();
    private final RecentRate arrivalRate;
    /** Where the backlog starts while nothing is committed. */
    private final long start;

    private final long watchedSince;

    private QueueSample sample;
    private long at;
    private long counted = -1;
    private long expiredUpTo;
    private long position = -1;
    private long movedAt;
    private long confirmedLateAt = Times.LONG_AGO;

    /** A queue added to a topic that is already watched holds only messages that came since. */
    QueueCursor(QueueKey key, Totals totals, QueueSample first, long at, boolean added) {
        this.key = key;
        this.totals = totals;
        this.sample = first;
        this.at = at;
        this.watchedSince = at;
        this.arrivalRate = new RecentRate(at);
        this.start = added ? first.min() : first.max();
    }

    /** A slave's copy trails its master's, so it may move offsets forward only. */
    void observe(QueueSample seen, long now, boolean fromSlave) {
        QueueSample next = fromSlave ? forwardOnly(seen) : seen;
        long arrived = Math.max(0, next.max() - sample.max());
        totals.produced += arrived;
        arrivalRate.add(arrived, now);
        if (next.committed() < sample.committed()) {
            counted = -1;
        } else if (sample.committed() == QueueSample.NONE && next.committed() != QueueSample.NONE) {
            counted = Math.min(counted, next.head());
        }
        if (next.committed() != QueueSample.NONE && !fromSlave) {
            totals.expired += Math.max(0, next.min() - Math.max(next.committed(), expiredUpTo));
            expiredUpTo = next.min();
        }
        arrivals.saw(next.max(), now);
        sample = next;
        at = now;
    }

    private QueueSample forwardOnly(QueueSample seen) {
        var merged = new QueueSample(
                seen.min(), Math.max(seen.max(), sample.max()), Math.max(seen.committed(), sample.committed()), null);
        Long storedAt = merged.head() == seen.head()
                ? seen.storedAt()
                : merged.head() == sample.head() ? sample.storedAt() : null;
        return new QueueSample(merged.min(), merged.max(), merged.committed(), storedAt);
    }

    QueueSample sample() {
        return sample;
    }

    QueueLag measure(Witness witness, long maxDelay) {
        Witness.Position client = witness.positions().get(key);
        if (witness.mode() != Mode.BROADCAST) {
            return measureShared(witness, client, maxDelay);
        }
        if (client == null || client.next() < 0) {
            counted = -1;
            return lag(sample.max(), 0, 0, false, null);
        }
        long next = readable(client.next());
        arrivals.forgetBefore(next);
        long end = Math.max(next, arrivals.endAt(client.at()));
        if (trails(client, next)) {
            return lag(end, 0, 0, false, client);
        }
        return lag(next, end - next, end > next ? client.at() - storedAt(next) : 0, false, client);
    }

    /** The broker's offset proves a wait only up to the commit allowance ago; the owner's, up to when it was asked. */
    private QueueLag measureShared(Witness witness, Witness.@Nullable Position client, long maxDelay) {
        boolean counts = sample.committed() != QueueSample.NONE || witness.fromFirstOffset();
        long next = counts ? sample.head() : readable(start);
        arrivals.forgetBefore(next);
        long committedStoredAt = storedAt(next);
        long provenUntil = at - witness.allowance();
        long clientProves = Times.LONG_AGO;
        if (client != null) {
            long own = client.next() < 0 ? next : readable(client.next());
            boolean current = own >= next || !counts;
            next = current ? own : next;
            if (trails(client, next)) {
                next = readable(Math.max(next, arrivals.endAt(client.at())));
            } else if (current) {
                clientProves = client.at();
            }
        }
        if (next == sample.max()) {
            return lag(next, 0, 0, false, client);
        }
        long storedAt = storedAt(next);
        if (clientProves > storedAt + maxDelay) {
            confirmedLateAt = clientProves;
        }
        boolean proven = provenUntil > committedStoredAt + maxDelay;
        // A message that was here before the first look has no useful date of its own, and the committed one is close.
        long age = Math.max(at, clientProves) - (proven || storedAt <= watchedSince ? committedStoredAt : storedAt);
        boolean late = proven || confirmedLateAt >= provenUntil;
        return lag(
                next,
                sample.max() - next,
                late ? age : Math.min(age, maxDelay),
                !proven && age > maxDelay - DOUBT_LEAD_MILLIS,
                client);
    }

    private boolean trails(Witness.Position client, long next) {
        return client.trailsBy() > 0 && client.at() - storedAt(next) <= client.trailsBy();
    }

    private long readable(long offset) {
        return Math.min(sample.max(), Math.max(sample.min(), offset));
    }

    private long storedAt(long offset) {
        Long exact = offset == sample.head() ? sample.storedAt() : null;
        return exact != null ? exact : Math.min(at, arrivals.firstSeen(offset));
    }

    private QueueLag lag(long next, long messages, long age, boolean doubtful, Witness.@Nullable Position client) {
        if (counted >= 0) {
            totals.consumed += Math.max(0, next - Math.max(counted, Math.min(next, expiredUpTo)));
        }
        counted = Math.max(counted, next);
        if (next != position || messages == 0) {
            position = next;
            movedAt = at;
        }
        return new QueueLag(
                key,
                next,
                messages,
                Math.max(0, age),
                doubtful,
                at - movedAt,
                arrivalRate.perSecond(),
                client == null ? null : client.client());
    }
}
