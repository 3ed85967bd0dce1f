package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.cluster.Times;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Times the full polls. A broker that is slow to answer lengthens its round, and holds back no other broker. */
final class Round {
    private final Set<BrokerId> waiting = new HashSet<>();
    private long started;
    private long finished;
    private long nextAt = Times.LONG_AGO;
    private @Nullable Long openSince;
    private long lastMillis;

    /** Begins a round if one is due. Ticks jitter, so half a tick early counts. */
    boolean begin(long now, long pollMillis, long tickMillis) {
        if (now < nextAt) {
            return false;
        }
        nextAt = now + pollMillis - tickMillis / 2;
        started++;
        openSince = openSince == null ? now : openSince;
        return true;
    }

    void await(BrokerId broker) {
        waiting.add(broker);
    }

    void arrived(BrokerId broker) {
        waiting.remove(broker);
    }

    boolean complete() {
        return openSince != null && waiting.isEmpty();
    }

    long openFor(long now) {
        return openSince == null ? 0 : now - openSince;
    }

    void end(long now) {
        lastMillis = openFor(now);
        openSince = null;
        finished++;
    }

    long started() {
        return started;
    }

    long finished() {
        return finished;
    }

    long lastMillis() {
        return lastMillis;
    }
}
