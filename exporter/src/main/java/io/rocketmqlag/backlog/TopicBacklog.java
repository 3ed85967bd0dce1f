package io.rocketmqlag.backlog;

import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Times;
import io.rocketmqlag.cluster.TopicSample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up a group's backlog on one topic across brokers, and keeps its counters. */
public final class TopicBacklog {
    private static final double RATE_MEMORY_MILLIS = 20_000;

    private final String topic;
    private final long maxDelay;
    private final Abandonment abandonment;
    private final Map<String, BrokerShare> shares = new TreeMap<>();
    private final Totals totals = new Totals();
    private final Rate consumeRate = new Rate(RATE_MEMORY_MILLIS);
    private long measuredAt = Times.LONG_AGO;
    private long lateUntil = Times.LONG_AGO;
    private long lateMillis;
    private long consumedAt = Times.LONG_AGO;

    public TopicBacklog(String topic, Duration maxDelay, Abandonment abandonment) {
        this.topic = topic;
        this.maxDelay = maxDelay.toMillis();
        this.abandonment = abandonment;
    }

    public void observe(String broker, TopicSample sample, boolean fromSlave, @Nullable Duration retention) {
        shares.computeIfAbsent(broker, name -> new BrokerShare(topic, name, totals, sample))
                .observe(sample, fromSlave, retention);
    }

    /** The broker could not be read. */
    public void lose(String broker) {
        BrokerShare share = shares.get(broker);
        if (share != null) {
            share.lose();
        }
    }

    /** The broker no longer has the topic, or is gone for good. */
    public void forget(String broker) {
        shares.remove(broker);
    }

    public boolean everCommitted() {
        return shares.values().stream().anyMatch(BrokerShare::everCommitted);
    }

    /** When the group's position last advanced; long ago if it has not been seen to. */
    public long consumedAt() {
        return consumedAt;
    }

    /** {@code holders} are the brokers that have, or may have, the topic. */
    public TopicLag measure(Witness witness, Collection<String> holders, long now) {
        boolean undecided = abandonment.update(witness.interest(), consumedAt, now) == Standing.UNDECIDED;
        long consumedBefore = totals.consumed;
        boolean complete = !undecided && shares.keySet().containsAll(holders);
        List<QueueLag> queues = new ArrayList<>();
        long messages = 0;
        long age = 0;
        long stranded = 0;
        long unacked = 0;
        Long retentionLeft = null;
        for (BrokerShare share : shares.values()) {
            BrokerShare.Measure measure = share.measure(witness, maxDelay);
            long oldest = 0;
            for (QueueLag queue : measure.queues()) {
                messages += queue.messages();
                oldest = Math.max(oldest, queue.age());
            }
            queues.addAll(measure.queues());
            age = Math.max(age, Math.max(oldest, measure.unackedAge()));
            stranded += measure.stranded();
            unacked += measure.unacked();
            complete &= measure.complete();
            retentionLeft = sooner(retentionLeft, share.retention(), oldest);
        }
        if (undecided) {
            age = Math.min(age, maxDelay);
        }
        Standing standing = abandonment.inViewOf(age, totals.expired > 0, complete);
        count(age, totals.consumed - consumedBefore, standing, now);
        boolean unheard = witness.mode() == Mode.BROADCAST
                && witness.online()
                && witness.positions().isEmpty();
        return new TopicLag(
                topic,
                standing,
                !shares.isEmpty() && !unheard,
                complete,
                messages + unacked,
                age,
                age > maxDelay,
                new TopicLag.Counters(totals.produced, totals.consumed, totals.expired, lateMillis),
                consumeRate.perSecond(),
                stranded,
                unacked,
                retentionLeft,
                queues);
    }

    private @Nullable Long sooner(@Nullable Long known, @Nullable Duration retention, long age) {
        if (retention == null || age <= Math.min(maxDelay, retention.toMillis() / 10)) {
            return known;
        }
        long left = Math.max(0, retention.toMillis() - age);
        return known == null ? left : Math.min(known, left);
    }

    /** Lateness is counted back to when it began, so the sum does not depend on how often it is sampled. */
    private void count(long age, long consumed, Standing standing, long now) {
        if (measuredAt == Times.LONG_AGO || standing != Standing.WATCHED) {
            lateUntil = now;
        }
        if (age > maxDelay) {
            lateMillis += Math.min(age - maxDelay, now - lateUntil);
            lateUntil = now;
        }
        if (measuredAt != Times.LONG_AGO) {
            consumeRate.add((double) consumed, now - measuredAt);
        }
        if (consumed > 0) {
            consumedAt = now;
        }
        measuredAt = now;
    }
}
