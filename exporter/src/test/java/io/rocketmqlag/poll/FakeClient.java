package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.QueueKey;
import io.rocketmqlag.consumers.Dumps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A consumer in memory. It takes its queues in turn, as fast as its threads allow, and commits on a timer. */
public final class FakeClient {
    final String group;
    final String id;
    final String topic;
    Mode mode = Mode.PUSH;
    String filter = "*";
    boolean fromFirstOffset;
    boolean orderly;
    boolean silent;
    /** Has shut down, though the brokers still list it. */
    boolean left;

    boolean java5;
    boolean spareCallbackThread = true;
    boolean behindProxy;
    int threads = 20;
    int batchSize = 1;
    /** For one message; 0 stops the listener. */
    double millis = 5;
    /** What the client's own statistics say, which trail the truth. */
    Double reportedMillis;

    double failuresPerSecond;
    long commitEvery = 5000;
    /** The queue whose first message never finishes. */
    QueueKey hung;

    String stacks = "";
    final Map<QueueKey, Long> done = new LinkedHashMap<>();
    private final Map<QueueKey, Long> noted = new HashMap<>();
    private final Rig rig;
    private double credit;
    private int turn;

    FakeClient(Rig rig, String group, String id, String topic) {
        this.rig = rig;
        this.group = group;
        this.id = id;
        this.topic = topic;
    }

    /** Makes the listener wait on a database. */
    public void slowDown(int poolSize, double consumeMillis) {
        threads = poolSize;
        millis = consumeMillis;
        stacks = Dumps.thread(
                "ConsumeMessageThread_" + group + "_1",
                "RUNNABLE",
                "sun.nio.ch.Net.poll(Native Method)",
                "com.mysql.cj.NativeSession.execSQL(NativeSession.java:1)",
                "shop.Orders.save(Orders.java:9)",
                Dumps.CONSUME);
    }

    private long max(QueueKey queue) {
        return rig.broker(queue.broker()).log(topic, queue.id()).max();
    }

    private long position(QueueKey queue) {
        return queue.equals(hung) ? 0 : done.get(queue);
    }

    void step(long stepMillis) {
        credit = millis == 0 ? 0 : credit + stepMillis * (orderly ? Math.min(threads, done.size()) : threads) / millis;
        List<QueueKey> queues = List.copyOf(done.keySet());
        for (int misses = 0; credit >= 1 && misses < queues.size(); ) {
            QueueKey queue = queues.get(turn++ % queues.size());
            boolean takes = done.get(queue) < max(queue) && !(orderly && queue.equals(hung));
            misses = takes ? 0 : misses + 1;
            if (takes) {
                done.merge(queue, 1L, Long::sum);
                credit--;
            }
        }
        credit %= 1;
        for (QueueKey queue : queues) {
            if (mode == Mode.POP) {
                rig.broker(queue.broker()).commit(group, topic, queue.id(), Math.min(max(queue), done.get(queue) + 96));
            } else if (rig.now % commitEvery == 0) {
                // A client that filters or pulls sends what it had noted the time before.
                long sent = trails() ? noted.getOrDefault(queue, 0L) : position(queue);
                noted.put(queue, position(queue));
                if (mode != Mode.BROADCAST) {
                    rig.broker(queue.broker()).commit(group, topic, queue.id(), sent);
                }
            }
        }
    }

    private boolean trails() {
        return mode == Mode.PULL || !filter.equals("*");
    }

    ClientInfo describe() {
        Map<QueueKey, ClientInfo.Held> held = new HashMap<>();
        Map<QueueKey, Integer> unacked = new HashMap<>();
        done.forEach((queue, finished) -> {
            int buffered = (int) Math.min(1000, max(queue) - finished)
                    + (queue.equals(hung) && !orderly && finished > 0 ? 1 : 0);
            if (mode == Mode.POP) {
                unacked.merge(new QueueKey(topic, queue.broker(), -1), Math.min(96, buffered), Integer::sum);
            } else {
                long next = buffered == 0 && trails() ? noted.getOrDefault(queue, 0L) : position(queue);
                held.put(queue, new ClientInfo.Held(next, buffered, finished, buffered >= 1000));
            }
        });
        double reported = reportedMillis == null ? millis : reportedMillis;
        boolean pulls = mode == Mode.PULL;
        return new ClientInfo(
                Map.of(topic, filter),
                held,
                unacked,
                pulls,
                orderly,
                pulls ? 0 : threads,
                batchSize,
                true,
                spareCallbackThread,
                new ClientInfo.Rates(reported == 0 || pulls ? null : reported / 1000, 50, failuresPerSecond));
    }
}
