package io.rocketmqlag.rocketmq;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.rocketmqlag.observation.ClientAnswer;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.TopicShape;
import io.rocketmqlag.observation.TraceBatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.sysflag.PullSysFlag;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.jspecify.annotations.Nullable;

/** Puts each question into the request that answers it. */
final class RemoteServer implements Server {
    private static final String PAST_THE_END = "1000000000";

    @SuppressWarnings("EnumOrdinal") // The ordinal is what servers send as their version.
    private static final int FIRST_WITH_PULL_OFFSETS = MQVersion.Version.V5_1_0.ordinal();

    @SuppressWarnings("EnumOrdinal")
    private static final int FIRST_WITH_TOPIC_LISTS = MQVersion.Version.V5_3_2.ordinal();

    private record Parsed(HashCode reply, List<QueueRange> ranges) {}

    private final Exchange exchange;

    /** By topic. Most topics are quiet most of the time, and a digest costs far less than a parse. */
    private final Cache<String, Parsed> lastRanges = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .expireAfterAccess(Duration.ofSeconds(40))
            .build();

    /** The count of hang-ups when a list of topics was refused. An account may be allowed only some of them. */
    private volatile int listsRefusedAt = -1;

    RemoteServer(Exchange exchange) {
        this.exchange = exchange;
    }

    @Override
    public int hangups() {
        return exchange.hangups();
    }

    @Override
    public boolean recordsPulls() {
        return exchange.serverVersion() >= FIRST_WITH_PULL_OFFSETS;
    }

    @Override
    public CompletableFuture<List<Node>> nodes() {
        return exchange.ask(Request.CLUSTER_INFO, "", Map.of(), reply -> CatalogReplies.nodes(reply.getBody()));
    }

    @Override
    public CompletableFuture<Versioned<Map<String, TopicShape>>> topics(
            @Nullable Versioned<Map<String, TopicShape>> known) {
        return table(Request.TOPICS, "topicSeq", "Topic", known, CatalogReplies::topics);
    }

    @Override
    public CompletableFuture<Versioned<Map<String, Boolean>>> groups(@Nullable Versioned<Map<String, Boolean>> known) {
        return table(Request.GROUPS, "groupSeq", "Group", known, CatalogReplies::groups);
    }

    /**
     * Asks for an empty page to learn the table's version, and for all of it in one consistent reply when that has
     * changed. A broker that does not page sends no total, and the whole table at once.
     */
    private <T> CompletableFuture<Versioned<T>> table(
            Request request,
            String start,
            String noun,
            @Nullable Versioned<T> known,
            Function<byte[], Versioned<T>> read) {
        Supplier<CompletableFuture<Versioned<T>>> whole =
                () -> exchange.ask(request, "", Map.of(), reply -> read.apply(reply.getBody()));
        if (known == null || known.version().isEmpty()) {
            return whole.get();
        }
        var page = Map.of(start, PAST_THE_END, "max" + noun + "Num", "1", "dataVersion", known.version());
        return exchange.ask(request, "", page, reply -> {
                    Versioned<T> answer = read.apply(reply.getBody());
                    boolean paged =
                            reply.getExtFields() != null && reply.getExtFields().containsKey("total" + noun + "Num");
                    return paged
                            ? Optional.of(known).filter(table -> table.version().equals(answer.version()))
                            : Optional.of(answer);
                })
                .thenCompose(current ->
                        current.map(CompletableFuture::completedFuture).orElseGet(whole));
    }

    /** Up to 4.9.0, a broker sends no reply at all to a request that it does not know. */
    @Override
    public CompletableFuture<Set<String>> popGroups() {
        if (exchange.serverVersion() < ClientReplies.FIRST_5X) {
            return CompletableFuture.completedFuture(Set.of());
        }
        return exchange.ask(
                Request.POP_MODES,
                "",
                Map.of(),
                reply ->
                        reply.getCode() == ResponseCode.SUCCESS ? CatalogReplies.popGroups(reply.getBody()) : Set.of());
    }

    @Override
    public CompletableFuture<BrokerConfig> config() {
        return exchange.ask(Request.BROKER_CONFIG, "", Map.of(), reply -> CatalogReplies.config(reply.getBody()));
    }

    @Override
    public CompletableFuture<Map<String, Map<String, CommittedOffsets>>> offsets() {
        return exchange.ask(Request.CONSUMER_OFFSETS, "", Map.of(), reply -> OffsetReplies.offsets(reply.getBody()));
    }

    @Override
    public CompletableFuture<List<QueueRange>> ranges(String topic, int readQueues) {
        return exchange.ask(
                        Request.TOPIC_STATS,
                        topic,
                        Map.of("topic", topic),
                        reply -> reply.getCode() == ResponseCode.TOPIC_NOT_EXIST
                                ? Optional.<List<QueueRange>>empty()
                                : Optional.of(parsedRanges(topic, reply.getBody())))
                .thenCompose(stats -> stats.map(ranges -> withDraining(topic, ranges, readQueues))
                        .orElseGet(() -> CompletableFuture.completedFuture(List.of())));
    }

    private List<QueueRange> parsedRanges(String topic, byte[] body) {
        HashCode reply = Hashing.farmHashFingerprint64().hashBytes(body);
        Parsed last = lastRanges.getIfPresent(topic);
        if (last == null || !last.reply().equals(reply)) {
            last = new Parsed(reply, OffsetReplies.ranges(body));
            lastRanges.put(topic, last);
        }
        return last.ranges();
    }

    /** Before 5.3, a broker's statistics leave out queues that are readable and no longer writable, which may be all. */
    private CompletableFuture<List<QueueRange>> withDraining(String topic, List<QueueRange> ranges, int readQueues) {
        CompletableFuture<List<QueueRange>> all = CompletableFuture.completedFuture(ranges);
        for (int queue = ranges.size(); queue < readQueues; queue++) {
            var range = offset(Request.MIN_OFFSET, topic, queue)
                    .thenCombine(offset(Request.MAX_OFFSET, topic, queue), (min, max) -> new QueueRange(min, max, 0));
            all = all.thenCombine(
                    range,
                    (before, next) ->
                            Stream.concat(before.stream(), Stream.of(next)).toList());
        }
        return all;
    }

    private CompletableFuture<Long> offset(Request request, String topic, int queue) {
        return exchange.ask(
                request,
                topic,
                Map.of("topic", topic, "queueId", String.valueOf(queue)),
                reply -> Math.max(0, number(reply, "offset")));
    }

    /** Asks for the progress of the group that every broker predefines. It has no offsets, so no message is read. */
    @Override
    public CompletableFuture<Map<String, long[]>> ends(List<String> topics) {
        if (listsRefusedAt == hangups() || exchange.serverVersion() < FIRST_WITH_TOPIC_LISTS) {
            return CompletableFuture.completedFuture(Map.of());
        }
        return exchange.ask(
                Request.TOPIC_ENDS,
                "",
                Map.of("consumerGroup", MixAll.TOOLS_CONSUMER_GROUP, "topicList", String.join(";", topics)),
                reply -> {
                    if (reply.getCode() != ResponseCode.SUCCESS) {
                        listsRefusedAt = hangups();
                        return Map.of();
                    }
                    return OffsetReplies.ends(reply.getBody());
                });
    }

    @Override
    public CompletableFuture<List<Progress>> progress(String group, String topic) {
        return exchange.ask(
                Request.CONSUME_STATS,
                topic + "@" + group,
                Map.of("consumerGroup", group, "topic", topic, "topicList", topic),
                reply -> OffsetReplies.progress(reply.getBody()));
    }

    @Override
    public CompletableFuture<Map<Integer, Long>> ages(String group, String topic) {
        return exchange.ask(
                Request.TIME_SPAN,
                topic + "@" + group,
                Map.of("group", group, "topic", topic),
                reply -> OffsetReplies.ages(reply.getBody()));
    }

    @Override
    public CompletableFuture<Long> oldestStoredAt(String topic, int queue) {
        return exchange.ask(
                Request.OLDEST_TIME,
                topic,
                Map.of("topic", topic, "queueId", String.valueOf(queue)),
                reply -> number(reply, "timestamp"));
    }

    @Override
    public CompletableFuture<Long> endAt(String topic, int queue, long time) {
        return exchange.ask(
                Request.OFFSET_BY_TIME,
                topic,
                Map.of("topic", topic, "queueId", String.valueOf(queue), "timestamp", String.valueOf(time)),
                reply -> number(reply, "offset"));
    }

    @Override
    public CompletableFuture<List<IndexEntry>> index(String topic, int queue, long from, int count) {
        return exchange.ask(
                Request.QUEUE_INDEX,
                topic,
                Map.of(
                        "topic",
                        topic,
                        "queueId",
                        String.valueOf(queue),
                        "index",
                        String.valueOf(from),
                        "count",
                        String.valueOf(count)),
                reply ->
                        reply.getBody() == null ? List.of() : OffsetReplies.index(reply.getBody(), exchange.address()));
    }

    @Override
    public CompletableFuture<Connections> connections(String group) {
        return exchange.ask(
                Request.CONNECTIONS,
                group,
                Map.of("consumerGroup", group),
                reply -> reply.getCode() == ResponseCode.CONSUMER_NOT_ONLINE
                        ? Connections.OFFLINE
                        : ClientReplies.connections(reply.getBody()));
    }

    @Override
    public CompletableFuture<ClientAnswer> clientInfo(String group, String clientId, boolean withStacks) {
        return exchange.ask(
                Request.RUNNING_INFO,
                group,
                Map.of("consumerGroup", group, "clientId", clientId, "jstackEnable", String.valueOf(withStacks)),
                reply -> ClientReplies.answer(reply.getBody()));
    }

    /** Pulls as the group that every broker predefines, so none is created, and without the commit flag. */
    @Override
    public CompletableFuture<TraceBatch> pull(String topic, int queue, long offset) {
        Map<String, String> header = new HashMap<>();
        header.put("consumerGroup", MixAll.TOOLS_CONSUMER_GROUP);
        header.put("topic", topic);
        header.put("queueId", String.valueOf(queue));
        header.put("queueOffset", String.valueOf(offset));
        header.put("maxMsgNums", "256");
        header.put("sysFlag", String.valueOf(PullSysFlag.buildSysFlag(false, false, true, false)));
        header.put("commitOffset", "0");
        header.put("suspendTimeoutMillis", "0");
        header.put("subscription", "*");
        header.put("subVersion", "0");
        header.put("expressionType", "TAG");
        return exchange.ask(
                Request.PULL_TRACE,
                topic,
                header,
                reply -> PulledMessages.unpack(reply.getBody(), number(reply, "nextBeginOffset")));
    }

    @Override
    public void close() {
        exchange.close();
    }

    private static long number(RemotingCommand reply, String field) {
        return Long.parseLong(Wire.required(reply.getExtFields().get(field), field));
    }
}
