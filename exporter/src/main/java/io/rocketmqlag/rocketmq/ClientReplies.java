package io.rocketmqlag.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSONException;
import com.google.common.base.Enums;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.rocketmqlag.observation.ClientAnswer;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.Times;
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
    static final int FIRST_5X = MQVersion.Version.V5_0_0.ordinal();

    /** The Go client ends its reply with a goroutine dump that it does not escape. */
    private static final String GO_DUMP = ", \"jstack\":\"goroutine ";

    /** Settings that hold pulling back when they are below these defaults. */
    private static final Map<String, Integer> PULL_DEFAULTS = Map.of(
            "pullThresholdForQueue",
            1000,
            "pullThresholdSizeForQueue",
            100,
            "pullThresholdForTopic",
            1000,
            "pullThresholdSizeForTopic",
            100,
            "consumeConcurrentlyMaxSpan",
            2000,
            "pullBatchSize",
            32);

    /** Times outside 2010 to 2100 are in some other unit. */
    private static final Range<Long> EPOCH_MILLIS = Range.open(1_262_304_000_000L, 4_102_444_800_000L);

    private ClientReplies() {}

    public static final class ConsumerConnection {
        public @Nullable List<ConnectedClient> connectionSet;
        public @Nullable Map<String, Subscription> subscriptionTable;
        public String consumeType = "";
        public String messageModel = "";
        public String consumeFromWhere = "";
    }

    public static final class ConnectedClient {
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
        public @Nullable String expressionType;
        public long subVersion;

        /** Spelled the same for equal filters: "b || a" and "a||b" agree. */
        String expression() {
            if ("SQL92".equals(expressionType)) {
                return Names.SQL_FILTER + subString;
            }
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
        public @Nullable Map<String, TopicStatistics> statusTable;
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

        /** As the Go client spells it. */
        public boolean dropped;
    }

    public static final class PopQueue {
        public int waitAckCount;
        public boolean droped;
    }

    public static final class TopicStatistics {
        public double consumeRT;
        public double consumeOKTPS;
        public double consumeFailedTPS;
    }

    static Connections connections(byte[] body) {
        ConsumerConnection reply = Wire.decode(body, ConsumerConnection.class);
        ConsumerKind kind = switch (reply.messageModel) {
            case "BROADCASTING" -> ConsumerKind.BROADCAST;
            case "LITE_SELECTIVE" -> ConsumerKind.LITE;
            default ->
                switch (reply.consumeType) {
                    case "CONSUME_ACTIVELY" -> ConsumerKind.PULL;
                    case "CONSUME_POP" -> ConsumerKind.POP;
                    default -> ConsumerKind.PUSH;
                };
        };
        Collection<Subscription> subscriptions =
                Wire.orEmpty(reply.subscriptionTable).values();
        List<ConnectedClient> clients = Wire.required(reply.connectionSet, "connectionSet");
        return new Connections(
                clients.stream()
                        .map(client -> Names.shared(Wire.required(client.clientId, "clientId")))
                        .sorted()
                        .toList(),
                clients.stream().anyMatch(ConnectedClient::isJava5),
                kind,
                reply.consumeFromWhere.equals("CONSUME_FROM_FIRST_OFFSET"),
                expressions(subscriptions),
                time(subscriptions.stream()
                        .filter(each -> !Names.isRetryTopic(each.topic))
                        .mapToLong(each -> each.subVersion)
                        .max()
                        .orElse(0)));
    }

    private static long time(@Nullable Long millis) {
        return millis != null && EPOCH_MILLIS.contains(millis) ? millis : Times.UNKNOWN;
    }

    static ClientAnswer answer(byte[] body) {
        RunningInfo reply;
        try {
            reply = Wire.decode(body, RunningInfo.class);
        } catch (JSONException notJson) {
            reply = mended(body);
        }
        return new ClientAnswer(info(reply), Strings.emptyToNull(reply.jstack));
    }

    /** The Go and C++ clients write their replies by hand, and not always as valid JSON. */
    private static RunningInfo mended(byte[] body) {
        String text = new String(body, UTF_8);
        int dump = text.indexOf(GO_DUMP);
        // The C++ client writes no opening brace for an empty table of queues, and an offset of -1 as an unsigned
        // number.
        String json = (dump < 0 ? text : text.substring(0, dump) + "}")
                .replace("\"mqTable\":}", "\"mqTable\":{}")
                .replace("18446744073709551615", "-1");
        RunningInfo reply = Wire.decode(json.getBytes(UTF_8), RunningInfo.class);
        if (dump >= 0) {
            reply.jstack = text.substring(dump + GO_DUMP.lastIndexOf('"') + 1, text.lastIndexOf('"'));
        }
        return reply;
    }

    private static ClientInfo info(RunningInfo reply) {
        Map<QueueKey, ClientInfo.Held> queues = new HashMap<>();
        BufferLimits limits = new BufferLimits(
                reply.number("pullThresholdForQueue", 1000),
                reply.number("pullThresholdSizeForQueue", 100),
                reply.number("consumeConcurrentlyMaxSpan", 2000));
        Wire.orEmpty(reply.mqTable).forEach((queue, state) -> {
            if (!state.droped && !state.dropped) {
                queues.put(queue.key(), held(state, limits));
            }
        });
        Map<QueueKey, Integer> unacked = new HashMap<>();
        Wire.orEmpty(reply.mqPopTable).forEach((queue, state) -> {
            if (!state.droped) {
                unacked.put(queue.key(), Math.max(0, state.waitAckCount));
            }
        });
        Map<String, ClientInfo.Rates> rates = new HashMap<>();
        Wire.orEmpty(reply.statusTable)
                .forEach((topic, said) -> rates.put(
                        Names.shared(topic),
                        new ClientInfo.Rates(said.consumeRT / 1000, said.consumeOKTPS, said.consumeFailedTPS)));
        return new ClientInfo(
                expressions(Wire.orEmpty(reply.subscriptionSet)),
                Map.copyOf(queues),
                Map.copyOf(unacked),
                setup(reply),
                Map.copyOf(rates));
    }

    private static ClientInfo.Setup setup(RunningInfo reply) {
        Map<String, Integer> pullLimits = new TreeMap<>();
        PULL_DEFAULTS.forEach((name, usual) -> {
            int value = reply.number(name, usual);
            if (value >= 0 && value < usual) {
                pullLimits.put(name, value);
            }
        });
        if (reply.number("pullInterval", 0) > 0) {
            pullLimits.put("pullInterval", reply.number("pullInterval", 0));
        }
        boolean pulls = reply.text("PROP_CONSUME_TYPE", "").equals("CONSUME_ACTIVELY");
        return new ClientInfo.Setup(
                pulls,
                reply.text("PROP_CONSUMEORDERLY", "").equals("true"),
                Enums.getIfPresent(ClientInfo.Model.class, reply.text("messageModel", ""))
                        .or(ClientInfo.Model.UNSTATED),
                Math.max(0, reply.number("PROP_THREADPOOL_CORE_SIZE", 0)),
                // A batch is made of one pull's messages.
                Math.max(
                        0,
                        Math.min(
                                reply.number("consumeMessageBatchMaxSize", 0),
                                reply.number("pullBatchSize", Integer.MAX_VALUE))),
                reply.text("allocateMessageQueueStrategy", "Averagely").contains("Averagely"),
                reply.number("clientCallbackExecutorThreads", 0) > 1,
                pulls ? Map.of() : ImmutableMap.copyOf(pullLimits),
                time(Longs.tryParse(reply.text("PROP_CONSUMER_START_TIMESTAMP", ""))));
    }

    private static Map<String, String> expressions(Collection<Subscription> subscriptions) {
        Map<String, String> expressions = new TreeMap<>();
        for (Subscription subscription : subscriptions) {
            if (!subscription.topic.isEmpty() && !Names.isRetryTopic(subscription.topic)) {
                expressions.put(
                        Names.shared(Names.foldLightQueues(subscription.topic)),
                        Names.shared(subscription.expression()));
            }
        }
        return ImmutableMap.copyOf(expressions);
    }

    /** Past any of these, a client pauses pulling from a queue. */
    private record BufferLimits(int messages, int mebibytes, int span) {}

    /** An orderly consumer moves the batch in its listener from the cache to the "transaction" fields. */
    private static ClientInfo.Held held(ProcessQueue queue, BufferLimits limits) {
        int buffered = queue.cachedMsgCount + queue.transactionMsgCount;
        long next = queue.transactionMsgCount > 0
                ? queue.transactionMsgMinOffset
                : queue.cachedMsgCount > 0 ? queue.cachedMsgMinOffset : queue.commitOffset;
        long pulled = buffered == 0 ? next : Math.max(queue.cachedMsgMaxOffset, queue.transactionMsgMaxOffset) + 1;
        boolean throttled = queue.cachedMsgCount > limits.messages()
                || queue.cachedMsgSizeInMiB > limits.mebibytes()
                || queue.cachedMsgMaxOffset - queue.cachedMsgMinOffset > limits.span();
        return new ClientInfo.Held(next, buffered, pulled - buffered, throttled && buffered > 0);
    }
}
