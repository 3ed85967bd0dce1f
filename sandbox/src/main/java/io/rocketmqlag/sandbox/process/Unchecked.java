package io.rocketmqlag.sandbox.process;

import java.util.concurrent.Callable;

/** Nothing in the sandbox recovers from a checked exception, so its methods declare none. */
public final class Unchecked {
    /** A step that may throw anything. */
    public interface Action {
        void run() throws Exception;
    }

    private Unchecked() {}

    public static <T> T get(Callable<T> call) {
        try {
            return call.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException(e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }
}
