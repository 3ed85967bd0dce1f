package io.rocketmqlag.rocketmq;

import io.rocketmqlag.cluster.ClientAnswer;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.TopicShape;
import io.rocketmqlag.cluster.TraceBatch;
import io.rocketmqlag.cluster.Versioned;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection to a name server, broker or proxy. Every future ends, with a value or a {@link Failure}. */
public interface Server extends AutoCloseable {
    /** Opens connections. Each has its own bound on requests in flight and its own deadline. */
    interface Dialer {
        Server dial(String address, int maxInFlight, Duration timeout);
    }

    /** A queue's committed offset, 0 when there is none, and its end. */
    record Progress(long committed, long max) {}

    CompletableFuture<List<Node>> nodes();

    /** Answers with {@code known} when the table has not changed. */
    CompletableFuture<Versioned<Map<String, TopicShape>>> topics(@Nullable Versioned<Map<String, TopicShape>> known);

    CompletableFuture<Versioned<Set<String>>> groups(@Nullable Versioned<Set<String>> known);

    CompletableFuture<Duration> retention();

    /** Groups that the broker tells to pop. None before RocketMQ 5. */
    CompletableFuture<Set<String>> popGroups();

    /** Committed offsets by group, topic and queue id. */
    CompletableFuture<Map<String, Map<String, Map<Integer, Long>>>> offsets();

    /** By queue id, covering at least {@code readQueues}. Empty when the topic does not exist. */
    CompletableFuture<List<QueueRange>> ranges(String topic, int readQueues);

    /** By queue id. Empty when the broker withholds a topic that the group's latest heartbeat lacked. */
    CompletableFuture<List<Progress>> progress(String group, String topic);

    /** Milliseconds that each queue's first uncommitted message has waited, by queue id. Write queues only. */
    CompletableFuture<Map<Integer, Long>> ages(String group, String topic);

    CompletableFuture<Connections> connections(String group);

    CompletableFuture<ClientAnswer> clientInfo(String group, String clientId, boolean withStacks);

    CompletableFuture<TraceBatch> pull(String topic, int queue, long offset);

    /** Fails what is pending and hangs up. A later request dials again. */
    @Override
    void close();
}
