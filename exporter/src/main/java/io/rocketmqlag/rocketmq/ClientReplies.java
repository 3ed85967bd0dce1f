package io.rocketmqlag.rocketmq;

import com.google.common.primitives.Ints;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the replies that describe a group's clients. */
public final class ClientReplies {
    private ClientReplies() {}

    public static final class ConsumerConnection {
        public @Nullable List<Client> connectionSet;
        public Map<String, Subscription> subscriptionTable = new HashMap<>();
        public String consumeType = "";
        public String messageModel = "";
        public String consumeFromWhere = "";
    }

    public static final class Client {
        public @Nullable String clientId;
    }

    public static final class Subscription {
        public String topic = "";
        public @Nullable String subString;
        public List<String> tagsSet = new ArrayList<>();

        /** Spelled the same for equal filters: "b || a" and "a||b" agree. */
        String expression() {
            if (!tagsSet.isEmpty()) {
                return String.join(" || ", new TreeSet<>(tagsSet));
            }
            return subString == null || subString.isBlank() ? "*" : subString.strip();
        }
    }

    public static final class RunningInfo {
        public Map<String, String> properties = new HashMap<>();
        public List<Subscription> subscriptionSet = new ArrayList<>();
        public Map<Wire.MessageQueue, ProcessQueue> mqTable = new HashMap<>();
        public Map<Wire.MessageQueue, PopQueue> mqPopTable = new HashMap<>();
        public Map<String, Status> statusTable = new HashMap<>();
        public @Nullable String jstack;

        int number(String property, int otherwise) {
            return Objects.requireNonNullElse(Ints.tryParse(properties.getOrDefault(property, "")), otherwise);
        }
    }

    public static final class ProcessQueue {
        public long commitOffset = -1;
        public long cachedMsgMinOffset;
        public long cachedMsgMaxOffset;
        public int cachedMsgCount;
        public int cachedMsgSizeInMiB;
        public long transactionMsgMinOffset;
        public long transactionMsgMaxOffset;
        public int transactionMsgCount;
        public boolean droped;
    }

    public static final class PopQueue {
        public int waitAckCount;
        public boolean droped;
    }

    public static final class Status {
        public double consumeRT;
        public double consumeOKTPS;
        public double consumeFailedTPS;
    }

    static Connections connections(byte[] body) {
        ConsumerConnection reply = Wire.decode(body, ConsumerConnection.class);
        Mode mode = reply.messageModel.equals("BROADCASTING")
                ? Mode.BROADCAST
                : switch (reply.consumeType) {
                    case "CONSUME_ACTIVELY" -> Mode.PULL;
                    case "CONSUME_POP" -> Mode.POP;
                    default -> Mode.PUSH;
                };
        return new Connections(
                Wire.required(reply.connectionSet, "connectionSet").stream()
                        .map(client -> Wire.required(client.clientId, "clientId"))
                        .sorted()
                        .toList(),
                mode,
                reply.consumeFromWhere.equals("CONSUME_FROM_FIRST_OFFSET"),
                expressions(reply.subscriptionTable.values()));
    }

    static ClientInfo clientInfo(byte[] body) {
        RunningInfo reply = Wire.decode(body, RunningInfo.class);
        Map<QueueKey, ClientInfo.Held> queues = new HashMap<>();
        reply.mqTable.forEach((queue, state) -> {
            if (!state.droped) {
                queues.put(queue.key(), held(state, reply));
            }
        });
        Map<QueueKey, Integer> unacked = new HashMap<>();
        reply.mqPopTable.forEach((queue, state) -> {
            if (!state.droped) {
                unacked.put(queue.key(), Math.max(0, state.waitAckCount));
            }
        });
        int batchSize = Math.max(1, reply.number("consumeMessageBatchMaxSize", 1));
        return new ClientInfo(
                expressions(reply.subscriptionSet),
                queues,
                unacked,
                "CONSUME_ACTIVELY".equals(reply.properties.get("PROP_CONSUME_TYPE")),
                "true".equals(reply.properties.get("PROP_CONSUMEORDERLY")),
                Math.max(0, reply.number("PROP_THREADPOOL_CORE_SIZE", 0)),
                batchSize,
                reply.properties
                        .getOrDefault("allocateMessageQueueStrategy", "Averagely")
                        .contains("Averagely"),
                rates(reply.statusTable.values(), batchSize),
                reply.jstack);
    }

    private static Map<String, String> expressions(Collection<Subscription> subscriptions) {
        Map<String, String> expressions = new TreeMap<>();
        for (Subscription subscription : subscriptions) {
            if (!subscription.topic.isEmpty() && !Names.isRetryTopic(subscription.topic)) {
                expressions.put(Names.foldLightQueues(subscription.topic), subscription.expression());
            }
        }
        return expressions;
    }

    /** An orderly consumer moves the batch in its listener from the cache to the "transaction" fields. */
    private static ClientInfo.Held held(ProcessQueue queue, RunningInfo client) {
        int buffered = queue.cachedMsgCount + queue.transactionMsgCount;
        long next = queue.transactionMsgCount > 0
                ? queue.transactionMsgMinOffset
                : queue.cachedMsgCount > 0 ? queue.cachedMsgMinOffset : queue.commitOffset;
        long pulled = buffered == 0 ? next : Math.max(queue.cachedMsgMaxOffset, queue.transactionMsgMaxOffset) + 1;
        boolean throttled = queue.cachedMsgCount > client.number("pullThresholdForQueue", 1000)
                || queue.cachedMsgSizeInMiB > client.number("pullThresholdSizeForQueue", 100)
                || queue.cachedMsgMaxOffset - queue.cachedMsgMinOffset
                        > client.number("consumeConcurrentlyMaxSpan", 2000);
        return new ClientInfo.Held(next, buffered, pulled - buffered, throttled);
    }

    /** The client times whole listener calls. Batches are taken as full, which they are under a backlog. */
    private static ClientInfo.Rates rates(Collection<Status> topics, int batchSize) {
        double succeeded = 0;
        double failed = 0;
        double busyMillis = 0;
        for (Status topic : topics) {
            succeeded += topic.consumeOKTPS;
            failed += topic.consumeFailedTPS;
            busyMillis += topic.consumeRT * (topic.consumeOKTPS + topic.consumeFailedTPS);
        }
        double finished = succeeded + failed;
        return new ClientInfo.Rates(finished > 0 ? busyMillis / finished / batchSize / 1000 : null, succeeded, failed);
    }
}
