package io.rocketmqlag.backlog;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A group's retry lag and dead letters, across brokers. */
public final class RetryBacklog {
    private final Map<String, Long> retryLag = new HashMap<>(4);
    private final Map<String, Long> deadLetterEnds = new HashMap<>(4);
    private long deadLetters;

    public void observeRetries(String broker, long lag) {
        retryLag.put(broker, lag);
    }

    /** {@code end} is the sum of the dead-letter queues' end offsets. It falls when an operator deletes the topic. */
    public void observeDeadLetters(String broker, long end) {
        Long before = deadLetterEnds.put(broker, end);
        deadLetters += Math.max(0, end - (before == null ? 0 : before));
    }

    public void forget(String broker) {
        retryLag.remove(broker);
    }

    /** Absent until every one of these brokers has been read, since a part would pass for the whole. */
    public @Nullable Long retryLag(Collection<String> brokers) {
        return retryLag.keySet().containsAll(brokers)
                ? retryLag.values().stream().mapToLong(Long::longValue).sum()
                : null;
    }

    public @Nullable Long deadLetters(Collection<String> brokers) {
        return deadLetterEnds.keySet().containsAll(brokers) ? deadLetters : null;
    }
}
