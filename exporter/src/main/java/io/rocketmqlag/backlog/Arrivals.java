package io.rocketmqlag.backlog;

import io.rocketmqlag.observation.Times;
import io.rocketmqlag.observation.TopicSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * When a queue's end was first seen at each offset. This dates a message that the broker cannot be asked about, such
 * as one at a client's own position. A message is never dated earlier than it was stored.
 */
final class Arrivals {
    static final int CAPACITY = 64;
    static final long NEVER = Long.MAX_VALUE;
    /** Most queues have nothing waiting, and so nothing to date. */
    private static final long[] NONE = {};

    /** Each end, followed by its time. */
    private long[] marks = NONE;

    private int size;

    private long end(int mark) {
        return marks[2 * mark];
    }

    private long time(int mark) {
        return marks[2 * mark + 1];
    }

    void saw(long end, long at) {
        while (size > 0 && end(size - 1) > end) {
            // The queue was cut short in a failover. What survives is as old as it was.
            at = time(--size);
        }
        if (size > 0 && end(size - 1) == end) {
            return;
        }
        if (size == CAPACITY) {
            dropDensest();
        } else if (2 * size == marks.length) {
            marks = Arrays.copyOf(marks, Math.max(2, 2 * marks.length));
        }
        marks[2 * size] = end;
        marks[2 * size++ + 1] = at;
    }

    /** When the message at this offset was first seen, or {@link #NEVER}. */
    long firstSeen(long offset) {
        for (int i = 0; i < size; i++) {
            if (end(i) > offset) {
                return time(i);
            }
        }
        return NEVER;
    }

    /** The end as last seen no later than this time, or -1 if that is forgotten. */
    long endAt(long time) {
        for (int i = size - 1; i >= 0; i--) {
            if (time(i) <= time) {
                return end(i);
            }
        }
        return -1;
    }

    /** The latest time at which the message at this offset had not been seen yet, or {@link Times#LONG_AGO}. */
    long lastMissing(long offset) {
        for (int i = size - 1; i >= 0; i--) {
            if (end(i) <= offset) {
                return time(i);
            }
        }
        return Times.LONG_AGO;
    }

    /** Adds what a broker said of the queue's past, wherever that dates a message earlier. */
    void learn(List<TopicSample.Mark> history) {
        List<TopicSample.Mark> all = new ArrayList<>(history);
        for (int i = 0; i < size; i++) {
            all.add(new TopicSample.Mark(end(i), time(i)));
        }
        all.sort(Comparator.comparingLong(TopicSample.Mark::at));
        size = 0;
        for (TopicSample.Mark mark : all) {
            if (size == 0 || mark.end() > end(size - 1)) {
                saw(mark.end(), mark.at());
            }
        }
    }

    boolean isEmpty() {
        return size == 0;
    }

    void forgetBefore(long offset) {
        int done = 0;
        while (done < size && end(done) <= offset) {
            done++;
        }
        remove(0, done);
        if (size == 0) {
            marks = NONE;
        }
    }

    private void dropDensest() {
        int densest = 1;
        for (int i = 2; i < size - 1; i++) {
            if (time(i + 1) - time(i - 1) < time(densest + 1) - time(densest - 1)) {
                densest = i;
            }
        }
        remove(densest, 1);
    }

    private void remove(int from, int count) {
        if (count > 0) {
            size -= count;
            System.arraycopy(marks, 2 * (from + count), marks, 2 * from, 2 * (size - from));
        }
    }
}
