package io.rocketmqlag.poll;

import io.rocketmqlag.config.Settings;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What every part of the poller shares.
 *
 * @param clock monotonic milliseconds
 * @param owner the one thread that holds the poller's state
 * @param workers run the reads that wait for a server
 */
record Context(Settings settings, Server.Dialer dialer, LongSupplier clock, Executor owner, Executor workers) {
    long now() {
        return clock.getAsLong();
    }

    long pollMillis() {
        return settings.pollInterval().toMillis();
    }

    long tickMillis() {
        return Math.min(1000, pollMillis());
    }

    Server dial(String address) {
        return dialer.dial(
                address, settings.brokers().maxInFlight(), settings.brokers().requestTimeout());
    }

    /** Hands a future's value or failure to the owner thread. */
    <T> void whenDone(CompletableFuture<T> future, Consumer<T> onValue, Consumer<Failure> onFailure) {
        var unused = future.whenComplete((value, thrown) -> owner.execute(() -> {
            if (thrown == null) {
                onValue.accept(value);
            } else {
                onFailure.accept(Failure.of(thrown));
            }
        }));
    }

    <T> void inBackground(Supplier<T> read, Consumer<T> onValue, Consumer<Failure> onFailure) {
        whenDone(CompletableFuture.supplyAsync(read, workers), onValue, onFailure);
    }
}
