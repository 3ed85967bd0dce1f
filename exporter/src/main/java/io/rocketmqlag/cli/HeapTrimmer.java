package io.rocketmqlag.cli;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.function.LongSupplier;

/**
 * Keeps the heap close to what is live. Left alone, the serial collector lets the old generation fill up to its limit
 * before it collects it, and the process would hold all the memory that it is allowed.
 */
final class HeapTrimmer {
    private static final long LEAST_GARBAGE_BYTES = 6 << 20;

    /** It waits this many times as long as the last collection took, so in a storm the heap grows and the pauses stay rare. */
    private static final int REST = 100;

    private final LongSupplier oldBytes;
    private final Runnable collect;
    private final LongSupplier nanos;
    private long live;
    private long lastUsed;
    private long rest;
    private long notBefore;

    HeapTrimmer(LongSupplier oldBytes, Runnable collect, LongSupplier nanos) {
        this.oldBytes = oldBytes;
        this.collect = collect;
        this.nanos = nanos;
        this.notBefore = nanos.getAsLong();
    }

    /** Does nothing under any other collector. */
    static HeapTrimmer ofThisJvm() {
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Tenured Gen"))
                .findFirst()
                .orElse(null);
        return new HeapTrimmer(() -> old == null ? 0 : old.getUsage().getUsed(), System::gc, System::nanoTime);
    }

    void trimIfDue() {
        long used = oldBytes.getAsLong();
        long start = nanos.getAsLong();
        if (used < lastUsed) {
            // The JVM has just collected by itself, and little is gained by doing so again.
            live = Math.min(live, used);
            notBefore = start + rest;
        } else if (used - live > Math.max(LEAST_GARBAGE_BYTES, live / 3) && start - notBefore >= 0) {
            collect.run();
            live = oldBytes.getAsLong();
            rest = REST * (nanos.getAsLong() - start);
            notBefore = start + rest;
        }
        lastUsed = oldBytes.getAsLong();
    }
}
