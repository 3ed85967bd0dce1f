package io.rocketmqlag.web;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs each HTTP exchange on a thread of its own. The JDK's server blocks that thread on a slow client, so when too
 * many are open the oldest is cut off, and a new request never waits.
 */
final class ExchangePool implements Executor, AutoCloseable {
    static final int MOST = 256;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Thread> running = new LinkedHashSet<>();

    @Override
    public void execute(Runnable exchange) {
        threads.execute(() -> {
            enter();
            try {
                exchange.run();
            } finally {
                leave();
            }
        });
    }

    private synchronized void enter() {
        if (running.size() >= MOST) {
            Thread oldest = running.iterator().next();
            running.remove(oldest);
            // Interrupting a thread that is blocked on a channel closes the channel.
            oldest.interrupt();
        }
        running.add(Thread.currentThread());
    }

    private synchronized void leave() {
        running.remove(Thread.currentThread());
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
