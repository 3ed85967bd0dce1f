package io.rocketmqlag.trace;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records that await their other half. When it is full, the oldest gives way. */
final class JoinTable<V extends JoinTable.Entry> {
    /** Clients flush trace within 5 s, so a record pushed out sooner than this could still have been joined. */
    private static final long PATIENCE_MILLIS = 10_000;

    interface Entry {
        long readAt();
    }

    private final Map<Long, V> entries = new LinkedHashMap<>();
    private final int capacity;
    private long overflowedAt = Long.MIN_VALUE;

    JoinTable(int capacity) {
        this.capacity = capacity;
    }

    void put(long key, V entry) {
        entries.put(key, entry);
        if (entries.size() > capacity) {
            Iterator<V> oldest = entries.values().iterator();
            if (entry.readAt() - oldest.next().readAt() < PATIENCE_MILLIS) {
                overflowedAt = entry.readAt();
            }
            oldest.remove();
        }
    }

    @Nullable
    V get(long key) {
        return entries.get(key);
    }

    @Nullable
    V remove(long key) {
        return entries.remove(key);
    }

    long overflowedAt() {
        return overflowedAt;
    }
}
