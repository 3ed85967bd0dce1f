package io.rocketmqlag.backlog;

import java.util.Arrays;

/**
 * When a queue's end was first seen at each offset. This dates a message that the broker cannot be asked about, such
 * as one at a client's own position. A message is never dated earlier than it was stored.
 */
final class Arrivals {
    static final int CAPACITY = 64;
    static final long NEVER = Long.MAX_VALUE;

    private long[] ends = new long[2];
    private long[] times = new long[2];
    private int size;

    void saw(long end, long at) {
        while (size > 0 && ends[size - 1] > end) {
            // The queue was cut short in a failover. What survives is as old as it was.
            at = times[--size];
        }
        if (size > 0 && ends[size - 1] == end) {
            return;
        }
        if (size == CAPACITY) {
            dropDensest();
        } else if (size == ends.length) {
            ends = Arrays.copyOf(ends, size * 2);
            times = Arrays.copyOf(times, size * 2);
        }
        ends[size] = end;
        times[size++] = at;
    }

    /** When the message at this offset was first seen, or {@link #NEVER}. */
    long firstSeen(long offset) {
        for (int i = 0; i < size; i++) {
            if (ends[i] > offset) {
                return times[i];
            }
        }
        return NEVER;
    }

    /** The end as last seen no later than this time, or -1 if that is forgotten. */
    long endAt(long time) {
        for (int i = size - 1; i >= 0; i--) {
            if (times[i] <= time) {
                return ends[i];
            }
        }
        return -1;
    }

    void forgetBefore(long offset) {
        int done = 0;
        while (done < size && ends[done] <= offset) {
            done++;
        }
        remove(0, done);
    }

    private void dropDensest() {
        int densest = 1;
        for (int i = 2; i < size - 1; i++) {
            if (times[i + 1] - times[i - 1] < times[densest + 1] - times[densest - 1]) {
                densest = i;
            }
        }
        remove(densest, 1);
    }

    private void remove(int from, int count) {
        size -= count;
        System.arraycopy(ends, from + count, ends, from, size - from);
        System.arraycopy(times, from + count, times, from, size - from);
    }
}
