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

    /**
     * Either figure is null when it was not read. {@code deadLetterEnd} is the sum of the dead-letter queues' end
     * offsets, which falls when an operator deletes the topic.
     */
    public void observe(String broker, @Nullable Long lag, @Nullable Long deadLetterEnd) {
        if (lag != null) {
            retryLag.put(broker, lag);
        }
        if (deadLetterEnd != null) {
            Long before = deadLetterEnds.put(broker, deadLetterEnd);
            deadLetters += Math.max(0, deadLetterEnd - (before == null ? 0 : before));
        }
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
