package io.rocketmqlag.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.Maps;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClientAnswer;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.TopicShape;
import io.rocketmqlag.observation.TraceBatch;
import io.rocketmqlag.rocketmq.CommittedOffsets;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Node;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import io.rocketmqlag.rocketmq.Versioned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A broker in memory, on the rig's clock. */
public final class FakeBroker implements Server {
    /** A queue's store times, from offset {@code base}. */
    public static final class Log {
        final List<Long> storedAt = new ArrayList<>();
        final Map<Long, String> tags = new HashMap<>();
        long base;
        long min;

        long max() {
            return base + storedAt.size();
        }

        long storedAt(long offset) {
            return storedAt.get((int) (offset - base));
        }
    }

    String name;
    final Map<String, List<Log>> logs = new HashMap<>();
    final Map<String, TopicShape> shapes = new HashMap<>();
    final Set<String> groups = new HashSet<>(Set.of("TOOLS_CONSUMER", "CID_RMQ_SYS_REVIVE_GROUP"));
    final Map<String, Map<String, Map<Integer, Long>>> offsets = new HashMap<>();
    final Map<String, Failure> refused = new HashMap<>();
    final List<byte[]> trace = new ArrayList<>();
    public final List<String> asked = new ArrayList<>();
    final Set<String> disabled = new HashSet<>();

    /** By group and queue. */
    final Map<List<Object>, Long> pulled = new HashMap<>();

    Failure outage;
    RuntimeException defect;
    boolean master = true;
    boolean getsHeartbeats = true;
    boolean recordsPulls = true;
    boolean listsTopics = true;
    int hangups;

    /** How long a full read of it takes. */
    long readMillis;

    private final Rig rig;

    FakeBroker(String name, Rig rig) {
        this.name = name;
        this.rig = rig;
    }

    public void topic(String topic, int read, int write) {
        shapes.put(topic, TopicShape.plain(read, write));
        List<Log> queues = logs.computeIfAbsent(topic, key -> new ArrayList<>());
        while (queues.size() < Math.max(read, write)) {
            queues.add(new Log());
        }
    }

    Log log(String topic, int queue) {
        return logs.get(topic).get(queue);
    }

    public void send(String topic, int queue, int messages) {
        log(topic, queue).storedAt.addAll(Collections.nCopies(messages, rig.now));
    }

    public void commit(String group, String topic, int queue, long offset) {
        groups.add(group);
        offsets.computeIfAbsent(group, key -> new HashMap<>())
                .computeIfAbsent(topic, key -> new HashMap<>())
                .put(queue, offset);
    }

    public void trace(String body) {
        topic("RMQ_SYS_TRACE_TOPIC", 1, 1);
        trace.add(body.getBytes(UTF_8));
        send("RMQ_SYS_TRACE_TOPIC", 0, 1);
    }

    long committed(String group, String topic, int queue) {
        return offsets.getOrDefault(group, Map.of())
                .getOrDefault(topic, Map.of())
                .getOrDefault(queue, 0L);
    }

    private <T> CompletableFuture<T> answer(String request, Supplier<T> value) {
        asked.add(request);
        Failure failure = outage != null ? outage : refused.get(request);
        hangups += outage == null ? 0 : 1;
        return failure != null ? failedFuture(failure) : completedFuture(value.get());
    }

    @Override
    public int hangups() {
        return hangups;
    }

    @Override
    public boolean recordsPulls() {
        return recordsPulls;
    }

    @Override
    public CompletableFuture<List<Node>> nodes() {
        return answer("nodes", () -> List.copyOf(this == rig.nameServer ? rig.listed : rig.listedByOther));
    }

    @Override
    public CompletableFuture<Versioned<Map<String, TopicShape>>> topics(Versioned<Map<String, TopicShape>> known) {
        return answer("topics", () -> new Versioned<>(Map.copyOf(shapes), ""));
    }

    @Override
    public CompletableFuture<Versioned<Map<String, Boolean>>> groups(Versioned<Map<String, Boolean>> known) {
        return answer("groups", () -> new Versioned<>(Maps.toMap(groups, group -> !disabled.contains(group)), ""));
    }

    @Override
    public CompletableFuture<Set<String>> popGroups() {
        return answer(
                "popGroups",
                () -> rig.clients.stream()
                        .filter(client -> client.mode == ConsumerKind.POP)
                        .map(client -> client.group)
                        .collect(Collectors.toSet()));
    }

    @Override
    public CompletableFuture<BrokerConfig> config() {
        return answer("config", () -> new BrokerConfig(new BrokerId("east", name), master, Duration.ofDays(3), true));
    }

    @Override
    public CompletableFuture<Map<String, Map<String, CommittedOffsets>>> offsets() {
        rig.readTakes = readMillis;
        return answer("offsets", () -> {
            if (defect != null) {
                throw defect;
            }
            Map<String, Map<String, CommittedOffsets>> copy = new HashMap<>();
            offsets.forEach((group, topics) -> topics.forEach((topic, queues) ->
                    copy.computeIfAbsent(group, key -> new HashMap<>()).put(topic, CommittedOffsets.of(queues))));
            return copy;
        });
    }

    @Override
    public CompletableFuture<List<QueueRange>> ranges(String topic, int readQueues) {
        return answer(
                "ranges",
                () -> logs.getOrDefault(topic, List.of()).stream()
                        .map(log -> new QueueRange(
                                log.min, log.max(), log.max() > log.min ? log.storedAt(log.max() - 1) : 0))
                        .toList());
    }

    @Override
    public CompletableFuture<Map<String, long[]>> ends(List<String> topics) {
        if (!listsTopics) {
            return completedFuture(Map.of());
        }
        return answer(
                "ends",
                () -> Maps.toMap(
                        topics.stream().filter(shapes::containsKey).toList(),
                        topic -> IntStream.range(0, shapes.get(topic).readQueues())
                                .mapToLong(queue -> log(topic, queue).max())
                                .toArray()));
    }

    @Override
    public CompletableFuture<List<Progress>> progress(String group, String topic) {
        return answer(
                "progress",
                () -> IntStream.range(
                                0,
                                shapes.getOrDefault(topic, TopicShape.UNLISTED).readQueues())
                        .mapToObj(queue -> new Progress(
                                committed(group, topic, queue),
                                log(topic, queue).max(),
                                !recordsPulls
                                        ? -1
                                        : Math.max(
                                                committed(group, topic, queue),
                                                pulled.getOrDefault(
                                                        List.of(group, new QueueKey(topic, name, queue)), 0L))))
                        .toList());
    }

    @Override
    public CompletableFuture<Map<Integer, Long>> ages(String group, String topic) {
        return answer(
                "ages",
                () -> IntStream.range(0, shapes.get(topic).writeQueues())
                        .boxed()
                        .collect(Collectors.toMap(queue -> queue, queue -> {
                            Log log = log(topic, queue);
                            long head = Math.max(log.min, committed(group, topic, queue));
                            return head < log.max() ? rig.now - log.storedAt(head) : 0;
                        })));
    }

    @Override
    public CompletableFuture<Long> oldestStoredAt(String topic, int queue) {
        return answer("oldest", () -> log(topic, queue).storedAt(log(topic, queue).min));
    }

    @Override
    public CompletableFuture<Long> endAt(String topic, int queue, long time) {
        Log log = log(topic, queue);
        return answer(
                "endAt",
                () -> Math.max(
                        log.min,
                        log.base
                                + log.storedAt.stream().filter(at -> at <= time).count()));
    }

    @Override
    public CompletableFuture<List<IndexEntry>> index(String topic, int queue, long from, int count) {
        Log log = log(topic, queue);
        return answer(
                "index",
                () -> LongStream.range(from, Math.min(log.max(), from + count))
                        .mapToObj(offset ->
                                new IndexEntry(log.tags.getOrDefault(offset, "").hashCode(), "ID" + offset))
                        .toList());
    }

    @Override
    public CompletableFuture<Connections> connections(String group) {
        return answer("connections", () -> {
            List<FakeClient> members = rig.clients.stream()
                    .filter(client -> client.group.equals(group) && client.behindProxy == (this == rig.proxy))
                    .toList();
            if (members.isEmpty() || !getsHeartbeats) {
                return Connections.OFFLINE;
            }
            // Each heartbeat replaces the table, so members that disagree make it flap.
            FakeClient latest =
                    members.get(rig.lastHeartbeatWins ? members.size() - 1 : (int) (rig.now / 7000 % members.size()));
            return new Connections(
                    members.stream().map(client -> client.id).toList(),
                    latest.java5,
                    latest.mode == ConsumerKind.POP ? ConsumerKind.PUSH : latest.mode,
                    latest.fromFirstOffset,
                    latest.subscriptions(),
                    latest.assignedAt);
        });
    }

    @Override
    public CompletableFuture<ClientAnswer> clientInfo(String group, String clientId, boolean withStacks) {
        Optional<FakeClient> client = rig.clients.stream()
                .filter(each -> each.group.equals(group) && each.id.equals(clientId))
                .findFirst();
        if (client.isEmpty()) {
            return failedFuture(new Failure(Failure.Reason.ERROR, "not online"));
        } else if (client.get().left) {
            return failedFuture(new Failure(Failure.Reason.CONSUMER_LEFT, "no such consumer"));
        } else if (client.get().silent) {
            asked.add("hung");
            CompletableFuture<ClientAnswer> held = new CompletableFuture<>();
            rig.after(10_000, () -> held.completeExceptionally(new Failure(Failure.Reason.TIMEOUT, "no answer")));
            return held;
        }
        CompletableFuture<ClientAnswer> answer = answer(
                withStacks ? "stacks" : "clientInfo",
                () -> new ClientAnswer(client.get().describe(), withStacks ? client.get().stacks : null));
        long delay = client.get().answersIn;
        return delay == 0 ? answer : answer.thenApplyAsync(said -> said, task -> rig.after(delay, task));
    }

    @Override
    public CompletableFuture<TraceBatch> pull(String topic, int queue, long offset) {
        return answer("pull", () -> new TraceBatch(List.of(trace.get((int) offset)), 0, offset + 1));
    }

    @Override
    public void close() {}
}
