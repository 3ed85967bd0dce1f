package io.rocketmqlag.collect;

import io.rocketmqlag.consumers.Dumps;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A consumer in memory. It takes its queues in turn, as fast as its threads allow, and commits on a timer. */
public final class FakeClient {
    final String group;
    final String id;
    final String topic;
    ConsumerKind mode = ConsumerKind.PUSH;
    String filter = "*";
    boolean fromFirstOffset;
    boolean orderly;
    boolean silent;

    /** Milliseconds that its answers take. */
    long answersIn;
    /** Has shut down, though the brokers still list it. */
    boolean left;

    boolean java5;
    boolean spareCallbackThread = true;
    boolean behindProxy;

    /** It chooses its queues, and names no subscription. */
    boolean byHand;

    /** Its description names no queue, as that of a 4.x client that pulls. */
    boolean listsNoQueues;

    /** It fetches nothing. */
    boolean suspended;

    boolean commits = true;
    Map<String, Integer> pullLimits = Map.of();
    long assignedAt;
    int threads = 20;
    int batchSize = 1;
    /** For one message; 0 stops the listener. */
    double millis = 5;
    /** What the client's own statistics say, which trail the truth. */
    Double reportedMillis;

    double successesPerSecond = 50;
    double failuresPerSecond;
    long commitEvery = 5000;
    /** The queue whose first message never finishes. */
    QueueKey hung;

    long hungAt;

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
        this.assignedAt = rig.now;
    }

    Map<String, String> subscriptions() {
        return byHand ? Map.of() : Map.of(topic, filter);
    }

    /** Puts its threads at these frames, the top one first. */
    void waitIn(String... frames) {
        String[] stack = Stream.concat(Stream.of(frames), Stream.of("shop.Orders.save(Orders.java:9)", Dumps.CONSUME))
                .toArray(String[]::new);
        stacks = IntStream.rangeClosed(1, threads)
                .mapToObj(i -> Dumps.thread("ConsumeMessageThread_" + group + "_" + i, "WAITING", stack))
                .collect(Collectors.joining());
    }

    /** Makes the listener wait on a database. */
    public void slowDown(int poolSize, double consumeMillis) {
        threads = poolSize;
        millis = consumeMillis;
        waitIn("sun.nio.ch.Net.poll(Native Method)", "com.mysql.cj.NativeSession.execSQL(NativeSession.java:1)");
    }

    private long max(QueueKey queue) {
        return rig.broker(queue.broker()).log(topic, queue.id()).max();
    }

    private long position(QueueKey queue) {
        return queue.equals(hung) ? hungAt : done.get(queue);
    }

    void step(long stepMillis) {
        credit = millis == 0 || suspended
                ? 0
                : credit + stepMillis * (orderly ? Math.min(threads, done.size()) : threads) / millis;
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
            if (!suspended) {
                rig.broker(queue.broker())
                        .pulled
                        .put(List.of(group, queue), Math.min(max(queue), done.get(queue) + 1000));
            }
            if (mode == ConsumerKind.POP) {
                if (!suspended) {
                    rig.broker(queue.broker())
                            .commit(group, topic, queue.id(), Math.min(max(queue), done.get(queue) + 96));
                }
            } else if (commits && rig.now % commitEvery == 0) {
                // A client that filters or pulls sends what it had noted the time before.
                long sent = trails() && commitEvery == 5000 ? noted.getOrDefault(queue, 0L) : position(queue);
                noted.put(queue, position(queue));
                if (mode != ConsumerKind.BROADCAST) {
                    rig.broker(queue.broker()).commit(group, topic, queue.id(), sent);
                }
            }
        }
    }

    private boolean trails() {
        return mode == ConsumerKind.PULL || !filter.equals("*");
    }

    ClientInfo describe() {
        Map<QueueKey, ClientInfo.Held> held = new HashMap<>();
        Map<QueueKey, Integer> unacked = new HashMap<>();
        done.forEach((queue, finished) -> {
            int buffered = suspended
                    ? 0
                    : (int) Math.min(1000, max(queue) - finished)
                            + (queue.equals(hung) && !orderly && finished > 0 ? 1 : 0);
            if (mode == ConsumerKind.POP) {
                unacked.merge(new QueueKey(topic, queue.broker(), -1), Math.min(96, buffered), Integer::sum);
            } else {
                long next = buffered == 0 && trails() ? noted.getOrDefault(queue, 0L) : position(queue);
                held.put(queue, new ClientInfo.Held(next, buffered, finished, buffered >= 1000));
            }
        });
        double reported = reportedMillis == null ? millis : reportedMillis;
        boolean pulls = mode == ConsumerKind.PULL;
        return new ClientInfo(
                subscriptions(),
                listsNoQueues ? Map.of() : held,
                unacked,
                new ClientInfo.Setup(
                        pulls,
                        orderly,
                        mode == ConsumerKind.BROADCAST ? ClientInfo.Model.BROADCASTING : ClientInfo.Model.CLUSTERING,
                        pulls ? 0 : threads,
                        batchSize,
                        true,
                        spareCallbackThread,
                        pullLimits,
                        assignedAt),
                reported == 0 || pulls
                        ? Map.of()
                        : Map.of(topic, new ClientInfo.Rates(reported / 1000, successesPerSecond, failuresPerSecond)));
    }
}
