package io.rocketmqlag.backlog;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.Times;
import io.rocketmqlag.observation.TopicSample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one group through one queue. Measuring changes nothing; a measure counts once it is remembered. */
final class QueueCursor {
    /** An answer this much later than the queue's end was read cannot be set against that end. */
    private static final long SAME_MOMENT_MILLIS = 2000;

    /** A queue in which nothing waited may not have been measured at every poll. */
    private static final long USUAL_POLL_MILLIS = 10_000;

    /** The groups of a topic all measure an idle queue alike. */
    private static final Interner<QueueLag> IDLE = Interners.newWeakInterner();

    private final QueueKey key;
    private final QueueLog log;
    private @Nullable QueueLag last;
    private long measuredAt = Times.LONG_AGO;
    private boolean agesMissing;

    /** The last measure had the owner's word from the moment of its sample. */
    private boolean confirmed;

    /** The highest position that has been counted as consumed, or -1 when counting must start afresh. */
    private long counted = -1;

    QueueCursor(QueueKey key, QueueSample first, long at, boolean appeared) {
        this.key = key.shared();
        this.log = new QueueLog(first, at, appeared);
    }

    /** Returns whether an operator moved the offset back. */
    boolean observe(TopicSample topic, Observation.Source source) {
        QueueSample before = log.sample();
        agesMissing = topic.agesMissing();
        boolean compacted = source.catalog().shape(key.topic()).compacted();
        QueueLog.Change change = log.observe(
                topic.queues().get(key.id()), topic.at(), source, compacted, last == null ? -1 : last.position());
        if (change != QueueLog.Change.NONE) {
            counted = -1;
        } else if (before.committed() == QueueSample.NONE && log.sample().committed() != QueueSample.NONE) {
            counted = Math.min(counted, log.sample().head());
        }
        List<TopicSample.Mark> history = topic.history().get(key.id());
        if (history != null) {
            log.learn(history);
        }
        return change == QueueLog.Change.REWOUND;
    }

    QueueLog log() {
        return log;
    }

    /** A group that chooses its queues, has read others of this topic, and has never touched this one. */
    boolean leftAlone(QueuePosition.Surroundings around) {
        return around.clients().start().byHand()
                && around.topicCommitted()
                && log.sample().committed() == QueueSample.NONE
                && log.sample().fetched() <= 0
                && !around.clients().positions().containsKey(key);
    }

    QueueLag measure(QueuePosition.Surroundings around) {
        ClientProgress clients = around.clients();
        ClientProgress.Position owner = clients.positions().get(key);
        if (last != null
                && last.owner() != null
                && measuredAt == log.at()
                && owner != null
                && owner.at() > log.at() + SAME_MOMENT_MILLIS
                && last.certainty() != QueueLag.Certainty.ASK_OWNER) {
            return last;
        }
        QueuePosition position =
                QueuePosition.of(log, owner, around, last == null ? Times.LONG_AGO : last.provenLateAt());
        long next = position.next();
        boolean tracked = !clients.kind().copiesToEveryMember() || (owner != null && owner.next() >= 0);
        // Rolled back messages may be delivered again, but have been consumed once and are not late.
        long again = log.fault() == OffsetFault.ROLLED_BACK && owner == null && tracked
                ? next - log.sample().head()
                : 0;
        long messages = position.end() - next + again;
        // A later position against the same end would leave out what has arrived since, and the lag would dip. So
        // would a late queue's, if it was reported before a slow owner had answered.
        if (last != null
                && (confirmed || (last.owner() != null && last.age() > around.maxDelay()))
                && measuredAt == log.at()
                && messages > 0) {
            messages = Math.max(messages, last.messages());
        }
        long passed = counted < 0 || !tracked
                ? 0
                : Math.max(
                        0, next - Math.max(counted, Math.min(next, log.sample().min())));
        QueueLag lag = new QueueLag(
                key,
                next,
                messages,
                age(position, messages, around),
                position.certainty(),
                stillFor(position),
                log.arrivalRate(),
                log.recentArrivals(),
                log.produced(),
                (last == null ? 0 : last.consumed()) + passed,
                position.ownerShowsLateAt(),
                owner == null ? null : owner.client(),
                clients.kind().copiesToEveryMember() ? null : log.fault());
        return messages == 0 && owner == null && lag.recentArrivals() == 0 ? IDLE.intern(lag) : lag;
    }

    private long stillFor(QueuePosition position) {
        if (last == null || counted < 0 || position.next() > last.position() || position.next() == position.end()) {
            return 0;
        }
        long elapsed = log.at() - measuredAt;
        return last.stillFor()
                + (last.messages() > 0 ? elapsed : Math.min(elapsed, Math.max(position.age(), USUAL_POLL_MILLIS)));
    }

    /**
     * A message that the broker has not dated may be older than it looks, by up to a poll. That must not pass for recovery
     * while the lag has not fallen.
     */
    private long age(QueuePosition position, long messages, QueuePosition.Surroundings around) {
        long maxDelay = around.maxDelay();
        if (position.next() == position.end()) {
            return 0;
        }
        long age = Math.max(0, position.provenLate() ? position.age() : Math.min(position.age(), maxDelay));
        if (last != null && agesMissing) {
            return Math.max(age, last.age());
        } else if (last == null
                || last.age() <= maxDelay
                || messages < last.messages()
                || position.next() < last.position()) {
            return age;
        }
        QueueSample sample = log.sample();
        long notBefore = Math.max(
                log.arrivals().lastMissing(position.next()),
                sample.storedAt() == null || position.next() < sample.head() ? Times.LONG_AGO : sample.storedAt());
        return Math.max(age, Math.min(last.age(), log.at() - notBefore));
    }

    @Nullable
    QueueLag last() {
        return last;
    }

    void remember(QueueLag lag, ClientProgress clients) {
        boolean broadcast = clients.kind().copiesToEveryMember();
        if (!broadcast
                && log.sample().committed() == QueueSample.NONE
                && !clients.start().fromFirstOffset()) {
            log.startsAt(lag.position());
        }
        counted = broadcast && lag.owner() == null ? -1 : Math.max(counted, lag.position());
        // The marks from the committed offset on date whichever position turns out to be right.
        log.forgetBefore(
                broadcast && lag.owner() != null
                        ? lag.position()
                        : Math.min(lag.position(), log.sample().head()));
        ClientProgress.Position owner = clients.positions().get(key);
        confirmed = owner != null && owner.at() >= log.at();
        last = lag;
        measuredAt = log.at();
    }
}
