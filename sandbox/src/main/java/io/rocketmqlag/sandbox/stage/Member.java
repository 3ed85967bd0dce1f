package io.rocketmqlag.sandbox.stage;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.rocketmq.common.message.MessageExt;

/** A running consumer. */
public final class Member implements AutoCloseable {
    private final String clientId;
    private final Tally tally;
    private final Runnable shutdown;
    private final AtomicBoolean closed = new AtomicBoolean();

    Member(String clientId, Tally tally, Runnable shutdown) {
        this.clientId = clientId;
        this.tally = tally;
        this.shutdown = shutdown;
    }

    public String clientId() {
        return clientId;
    }

    /** Messages that its listener has finished with, whether or not they failed. */
    public long handled() {
        return tally.messages();
    }

    /** The listener's own measure of its mean time for one message. */
    public double meanSeconds() {
        return tally.meanSeconds();
    }

    /** Leaves the group. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            shutdown.run();
        }
    }

    /** Runs a listener's work and keeps the truth about it. */
    static final class Tally {
        private final Work work;
        private long messages;
        private long nanos;

        Tally(Work work) {
            this.work = work;
        }

        boolean consume(List<MessageExt> batch) {
            long start = System.nanoTime();
            try {
                return work.consume(batch);
            } catch (Exception e) {
                return false;
            } finally {
                add(batch.size(), System.nanoTime() - start);
            }
        }

        private synchronized void add(int count, long elapsed) {
            messages += count;
            nanos += elapsed;
        }

        private synchronized long messages() {
            return messages;
        }

        private synchronized double meanSeconds() {
            return nanos / 1e9 / messages;
        }
    }
}
