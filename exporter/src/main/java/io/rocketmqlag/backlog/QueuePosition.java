package io.rocketmqlag.backlog;

import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.Times;
import org.jspecify.annotations.Nullable;

/**
 * Where a group is in one queue, by the best of its committed offset, its pull offset and its owner's word.
 *
 * @param next the first message that it has not finished
 * @param end the queue's end at the moment that {@code next} is known for
 * @param age of the message at {@code next}
 * @param provenLate commit delay cannot explain an age over the limit
 * @param ownerShowsLateAt when the owner's word last proved that
 */
record QueuePosition(
        long next, long end, long age, boolean provenLate, long ownerShowsLateAt, QueueLag.Certainty certainty) {

    /** The owner is asked this long before a message would be late. */
    private static final long DOUBT_LEAD_MILLIS = 1500;

    /**
     * What is known around one queue.
     *
     * @param topicCommitted the group has an offset in some queue of this topic
     */
    record Surroundings(ClientProgress clients, CommitRhythm rhythm, boolean topicCommitted, long maxDelay) {}

    static QueuePosition of(
            QueueLog log, ClientProgress.@Nullable Position owner, Surroundings around, long ownerShowedLateAt) {
        ConsumerKind kind = around.clients().kind();
        if (kind.copiesToEveryMember()) {
            return ofSlowestMember(log, owner);
        }
        QueuePosition position = kind.applicationPolls() && around.clients().online()
                ? ofPoller(log, owner, around, ownerShowedLateAt)
                : byCommit(log, owner, around, around.clients().allowance(), ownerShowedLateAt);
        if (log.ambiguous()) {
            return position.being(QueueLag.Certainty.UNSURE);
        }
        return startUnknown(log, around) ? position.being(QueueLag.Certainty.ASK_HISTORY) : position;
    }

    private QueuePosition being(QueueLag.Certainty other) {
        return new QueuePosition(next, end, age, provenLate, ownerShowsLateAt, other);
    }

    private static QueuePosition caughtUp(long end) {
        return new QueuePosition(end, end, 0, false, Times.LONG_AGO, QueueLag.Certainty.SURE);
    }

    /** Where the group is by the broker's offset alone, or by what stands in for it. */
    static long committed(QueueLog log, Surroundings around) {
        QueueSample sample = log.sample();
        ClientProgress.Start start = around.clients().start();
        if (log.fault() != null) {
            // Nobody is there to show otherwise, and a 4.x broker would send a returning consumer to the start.
            boolean mayStartAgain = log.ambiguous() && !around.clients().online() && sample.min() == 0;
            return mayStartAgain ? 0 : log.readable(log.standIn());
        } else if (sample.committed() != QueueSample.NONE || start.fromFirstOffset()) {
            return sample.head();
        }
        long from = log.standIn() < 0 ? sample.max() : log.standIn();
        if (start.since() == Times.UNKNOWN) {
            return log.readable(from);
        }
        // A broker starts even a consumer of the last offset at 0 while that message is recent.
        boolean all = (around.topicCommitted() && sample.min() == 0)
                || (sample.storedAt() != null && sample.storedAt() >= start.since());
        long endThen = log.historyKnown() ? log.arrivals().endAt(start.since()) : -1;
        return all ? sample.min() : log.readable(endThen < 0 ? from : Math.min(from, endThen));
    }

    /** Messages came between the subscription and the first look, and the broker has not said how many. */
    private static boolean startUnknown(QueueLog log, Surroundings around) {
        QueueSample sample = log.sample();
        long since = around.clients().start().since();
        return sample.committed() == QueueSample.NONE
                && !log.historyKnown()
                && since < log.watchedSince
                && (sample.newestAt() == 0 || sample.newestAt() > since)
                && committed(log, around) > sample.min();
    }

    private static QueuePosition ofSlowestMember(QueueLog log, ClientProgress.@Nullable Position member) {
        if (member == null || member.next() < 0) {
            return caughtUp(log.sample().max());
        }
        long next = log.readable(member.next());
        long end = Math.max(next, log.arrivals().endAt(member.at()));
        if (end == next || (trails(log, member, next) && !log.undated(next))) {
            return caughtUp(end);
        }
        return new QueuePosition(
                next,
                end,
                member.at() - log.storedAt(next),
                true,
                Times.LONG_AGO,
                log.undated(next) && end - next > 1 ? QueueLag.Certainty.ASK_HISTORY : QueueLag.Certainty.SURE);
    }

    /** The broker's offset proves a wait only up to the allowance ago; the owner's, up to when it was asked. */
    private static QueuePosition byCommit(
            QueueLog log,
            ClientProgress.@Nullable Position owner,
            Surroundings around,
            long allowance,
            long ownerShowedLateAt) {
        long committed = committed(log, around);
        long next = committed;
        long ownerProves = Times.LONG_AGO;
        // An owner that is past the end has not noticed yet that the queue changed under it.
        if (owner != null
                && (log.fault() != OffsetFault.PAST_END
                        || owner.next() < log.sample().committed())) {
            long own = owner.next() < 0 ? next : log.readable(owner.next());
            boolean current = own >= next
                    || (log.sample().committed() == QueueSample.NONE
                            && !around.clients().start().fromFirstOffset());
            next = current ? own : next;
            if (trails(log, owner, next)) {
                next = log.readable(Math.max(next, log.arrivals().endAt(owner.at())));
            } else if (current) {
                ownerProves = owner.at();
            }
        }
        if (next == log.sample().max()) {
            return caughtUp(next);
        }
        long maxDelay = around.maxDelay();
        long storedAt = log.storedAt(next);
        long committedStoredAt = log.storedAt(committed);
        long shownAt = ownerProves > storedAt + maxDelay ? ownerProves : ownerShowedLateAt;
        boolean proven = log.at() - allowance > committedStoredAt + maxDelay;
        // A message that was here before the first look has no useful date of its own, and the committed one is close.
        long age = Math.max(log.at(), ownerProves) - (proven || log.undated(next) ? committedStoredAt : storedAt);
        QueueLag.Certainty certainty = log.undated(committed)
                        && log.sample().committed() != QueueSample.NONE
                        && log.sample().storedAt() == null
                ? QueueLag.Certainty.ASK_HISTORY
                : doubt(!proven && age > maxDelay - DOUBT_LEAD_MILLIS);
        return new QueuePosition(
                next, log.sample().max(), age, proven || shownAt >= log.at() - allowance, shownAt, certainty);
    }

    /** An application that polls may commit rarely, and never commits what its filter skipped. */
    private static QueuePosition ofPoller(
            QueueLog log, ClientProgress.@Nullable Position owner, Surroundings around, long ownerShowedLateAt) {
        ClientProgress clients = around.clients();
        long fetched = log.sample().fetched();
        long committed = committed(log, around);
        boolean fetchedMore = fetched > committed && fetched <= log.sample().max();
        boolean mayCommitRarely = fetchedMore || clients.start().byHand();
        long allowance = around.rhythm().allowance(clients.allowance(), mayCommitRarely);
        QueuePosition byCommit = byCommit(log, owner, around, allowance, ownerShowedLateAt);
        if (byCommit.next() == byCommit.end() || (owner != null && !owner.empty())) {
            return byCommit;
        }
        if (fetched == QueueSample.NONE || log.fault() != null) {
            if (owner != null && mayCommitRarely) {
                // An empty buffer is also what a consumer has that stopped pulling, so its commits must tell.
                byCommit = byCommit(log, null, around, allowance, Times.LONG_AGO);
            }
            boolean guessed = mayCommitRarely
                    && !around.rhythm().known()
                    && !byCommit.provenLate()
                    && byCommit.age() > around.maxDelay() + clients.allowance();
            return guessed ? byCommit.being(QueueLag.Certainty.UNSURE) : byCommit;
        }
        // Without the owner's word, what was pulled may be lying in a buffer that nobody polls.
        if (!clients.filters() && (!mayCommitRarely || (owner == null && byCommit.provenLate()))) {
            return byCommit;
        }
        long next = Math.max(committed, log.readable(fetched));
        long age = log.at() - log.storedAt(next);
        boolean proven =
                age > around.maxDelay() + (clients.filters() || !fetchedMore ? clients.allowance() : DOUBT_LEAD_MILLIS);
        boolean wordIsOld = owner == null || log.at() - owner.at() > around.maxDelay() - DOUBT_LEAD_MILLIS;
        boolean commitIsOld = log.at() - log.storedAt(committed) > around.maxDelay() - DOUBT_LEAD_MILLIS;
        return new QueuePosition(
                next,
                log.sample().max(),
                next == log.sample().max() ? 0 : age,
                proven,
                Times.LONG_AGO,
                log.undated(next) ? QueueLag.Certainty.ASK_HISTORY : doubt(wordIsOld && commitIsOld));
    }

    private static QueueLag.Certainty doubt(boolean askOwner) {
        return askOwner ? QueueLag.Certainty.ASK_OWNER : QueueLag.Certainty.SURE;
    }

    private static boolean trails(QueueLog log, ClientProgress.Position client, long next) {
        return client.trailsBy() > 0 && client.at() - log.storedAt(next) <= client.trailsBy();
    }
}
