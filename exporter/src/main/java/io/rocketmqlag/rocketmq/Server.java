package io.rocketmqlag.rocketmq;

import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClientAnswer;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.TopicShape;
import io.rocketmqlag.observation.TraceBatch;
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

    /**
     * The offsets that a queue holds: from min, up to but not including max.
     *
     * @param newestAt when its last message was stored, by the broker's clock; 0 if the broker does not say
     */
    record QueueRange(long min, long max, long newestAt) {}

    /** A queue's committed offset, 0 when there is none; its end; and how far it was pulled, -1 before RocketMQ 5.1. */
    record Progress(long committed, long max, long pulled) {}

    /** What a broker says of itself. {@code retention} includes what it has moved to tiered storage. */
    record BrokerConfig(BrokerId id, boolean master, Duration retention, boolean permitsReads) {}

    /** A message in a queue's index. {@code id} is absent when the broker's address is a host name. */
    record IndexEntry(long tagHash, @Nullable String id) {}

    /** How often the connection has ended. After that, another process may be at the same address. */
    int hangups();

    /** Whether its latest reply came from RocketMQ 5.1 or later, which records how far a group has pulled. */
    boolean recordsPulls();

    CompletableFuture<List<Node>> nodes();

    /** Answers with {@code known} when the table has not changed. */
    CompletableFuture<Versioned<Map<String, TopicShape>>> topics(@Nullable Versioned<Map<String, TopicShape>> known);

    /** Whether each group is allowed to consume. */
    CompletableFuture<Versioned<Map<String, Boolean>>> groups(@Nullable Versioned<Map<String, Boolean>> known);

    CompletableFuture<BrokerConfig> config();

    /** Groups that the broker tells to pop. None before RocketMQ 5. */
    CompletableFuture<Set<String>> popGroups();

    /** Committed offsets by group, topic and queue id. */
    CompletableFuture<Map<String, Map<String, CommittedOffsets>>> offsets();

    /** By queue id, covering at least {@code readQueues}. Empty when the topic does not exist. A quiet topic's is the same list again. */
    CompletableFuture<List<QueueRange>> ranges(String topic, int readQueues);

    /** The ends of each topic's readable queues, by queue id. It leaves out what the broker cannot or may not tell at once. */
    CompletableFuture<Map<String, long[]>> ends(List<String> topics);

    /** By queue id. Empty when the broker withholds a topic that the group's latest heartbeat lacked. */
    CompletableFuture<List<Progress>> progress(String group, String topic);

    /** Milliseconds that each queue's first uncommitted message has waited, by queue id. Write queues only. */
    CompletableFuture<Map<Integer, Long>> ages(String group, String topic);

    /** When a queue's oldest surviving message was stored, by the broker's clock; -1 if it has none. */
    CompletableFuture<Long> oldestStoredAt(String topic, int queue);

    /** An offset before which every message had been stored by this time. */
    CompletableFuture<Long> endAt(String topic, int queue, long time);

    /** Up to {@code count} messages from this offset on, without their bodies. */
    CompletableFuture<List<IndexEntry>> index(String topic, int queue, long from, int count);

    CompletableFuture<Connections> connections(String group);

    CompletableFuture<ClientAnswer> clientInfo(String group, String clientId, boolean withStacks);

    CompletableFuture<TraceBatch> pull(String topic, int queue, long offset);

    /** Fails what is pending and hangs up. A later request dials again. */
    @Override
    void close();
}
