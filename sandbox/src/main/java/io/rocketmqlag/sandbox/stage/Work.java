package io.rocketmqlag.sandbox.stage;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.rocketmq.common.message.MessageExt;

/** What a listener does with the messages of one call. */
public interface Work {
    /** The tag of a message that {@link #hangsOnPoison} and {@link #failsOnPoison} cannot finish. */
    String POISON = "poison";

    /** Returns whether the messages were consumed. */
    boolean consume(List<MessageExt> batch) throws Exception;

    static Work instant() {
        return batch -> true;
    }

    static Work sleeping(Duration time) {
        return batch -> {
            Thread.sleep(time.toMillis());
            return true;
        };
    }

    /** Holds one lock for this long, so all other threads wait for it. */
    static Work locked(Duration time) {
        Object lock = new Object();
        Work inside = sleeping(time);
        return batch -> {
            synchronized (lock) {
                return inside.consume(batch);
            }
        };
    }

    static Work calling(Downstream service) {
        return batch -> service.call();
    }

    /** Never returns, until its consumer shuts down. */
    static Work hanging() {
        return batch -> {
            new CountDownLatch(1).await();
            return true;
        };
    }

    static Work failing() {
        return batch -> false;
    }

    default Work hangsOnPoison() {
        return onPoison(hanging());
    }

    default Work failsOnPoison() {
        return onPoison(failing());
    }

    private Work onPoison(Work instead) {
        return batch ->
                (batch.stream().anyMatch(message -> POISON.equals(message.getTags())) ? instead : this).consume(batch);
    }
}
