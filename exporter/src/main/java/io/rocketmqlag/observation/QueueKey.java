package io.rocketmqlag.observation;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;

public record QueueKey(String topic, String broker, int id) {
    private static final Interner<QueueKey> KEYS = Interners.newWeakInterner();

    /** The groups of a topic and their members all name the same queues, and one copy of each is enough to keep. */
    public QueueKey shared() {
        return KEYS.intern(this);
    }
}
