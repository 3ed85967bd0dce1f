package io.rocketmqlag.rocketmq;

import com.google.common.primitives.Ints;
import io.rocketmqlag.cluster.ClientAnswer;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.rocketmq.common.MQVersion;
import org.jspecify.annotations.Nullable;

/** Reads the replies that describe a group's clients. */
public final class ClientReplies {
    @SuppressWarnings("EnumOrdinal") // The ordinal is what clients send as their version.
    private static final int FIRST_5X = MQVersion.Version.V5_0_0.ordinal();

    private ClientReplies() {}

    public static final class ConsumerConnection {
        public @Nullable List<Client> connectionSet;
        public @Nullable Map<String, Subscription> subscriptionTable;
        public String consumeType = "";
        public String messageModel = "";
        public String consumeFromWhere = "";
    }

    public static final class Client {
        public @Nullable String clientId;
        public @Nullable String language;
        public int version;

        boolean isJava5() {
            return "JAVA".equals(language) && version >= FIRST_5X;
        }
    }

    public static final class Subscription {
        public String topic = "";
        public @Nullable String subString;
        public @Nullable List<String> tagsSet;

        /** Spelled the same for equal filters: "b || a" and "a||b" agree. */
        String expression() {
            if (tagsSet != null && !tagsSet.isEmpty()) {
                return String.join(" || ", new TreeSet<>(tagsSet));
            }
            return subString == null || subString.isBlank() ? "*" : subString.strip();
        }
    }

    public static final class RunningInfo {
        public @Nullable Map<String, String> properties;
        public @Nullable List<Subscription> subscriptionSet;
        public @Nullable Map<Wire.MessageQueue, ProcessQueue> mqTable;
        public @Nullable Map<Wire.MessageQueue, PopQueue> mqPopTable;
        public @Nullable Map<String, Status> statusTable;
        public @Nullable String jstack;

        String text(String property, String otherwise) {
            return Objects.requireNonNullElse(Wire.orEmpty(properties).get(property), otherwise);
        }

        int number(String property, int otherwise) {
            return Objects.requireNonNullElse(Ints.tryParse(text(property, "")), otherwise);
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
        List<Client> clients = Wire.required(reply.connectionSet, "connectionSet");
        return new Connections(
                clients.stream()
                        .map(client -> Wire.required(client.clientId, "clientId"))
                        .sorted()
                        .toList(),
                clients.stream().anyMatch(Client::isJava5),
                mode,
                reply.consumeFromWhere.equals("CONSUME_FROM_FIRST_OFFSET"),
                expressions(Wire.orEmpty(reply.subscriptionTable).values()));
    }

    static ClientAnswer answer(byte[] body) {
        RunningInfo reply = Wire.decode(body, RunningInfo.class);
        return new ClientAnswer(info(reply), reply.jstack);
    }

    private static ClientInfo info(RunningInfo reply) {
        Map<QueueKey, ClientInfo.Held> queues = new HashMap<>();
        Wire.orEmpty(reply.mqTable).forEach((queue, state) -> {
            if (!state.droped) {
                queues.put(queue.key(), held(state, reply));
            }
        });
        Map<QueueKey, Integer> unacked = new HashMap<>();
        Wire.orEmpty(reply.mqPopTable).forEach((queue, state) -> {
            if (!state.droped) {
                unacked.put(queue.key(), Math.max(0, state.waitAckCount));
            }
        });
        int batchSize = Math.max(1, reply.number("consumeMessageBatchMaxSize", 1));
        return new ClientInfo(
                expressions(Wire.orEmpty(reply.subscriptionSet)),
                queues,
                unacked,
                reply.text("PROP_CONSUME_TYPE", "").equals("CONSUME_ACTIVELY"),
                reply.text("PROP_CONSUMEORDERLY", "").equals("true"),
                Math.max(0, reply.number("PROP_THREADPOOL_CORE_SIZE", 0)),
                batchSize,
                reply.text("allocateMessageQueueStrategy", "Averagely").contains("Averagely"),
                reply.number("clientCallbackExecutorThreads", 0) > 1,
                rates(Wire.orEmpty(reply.statusTable).values(), batchSize));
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
