package io.rocketmqlag.replay;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClientAnswer;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.observation.Times;
import io.rocketmqlag.observation.TopicShape;
import io.rocketmqlag.observation.TraceBatch;
import io.rocketmqlag.rocketmq.CommittedOffsets;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Node;
import io.rocketmqlag.rocketmq.Server;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import io.rocketmqlag.rocketmq.Versioned;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A name server, one broker and their clients, which say only what was true of a recording at the present second. */
final class RecordedCluster implements Server {
    static final String ADDRESS = "127.0.0.1:9876";

    private static final String TOPIC = "orders";
    private static final String BROKER = "broker-a";
    private static final long EPOCH = 1_800_000_000_000L;

    /** A client stops pulling a queue when this many messages wait in its buffer. */
    private static final int BUFFER = 1000;

    private static final ClientInfo.Setup SAYS_NOTHING =
            new ClientInfo.Setup(false, false, ClientInfo.Model.UNSTATED, 0, 0, true, true, Map.of(), Times.UNKNOWN);

    private final Recording recording;
    private final BrokerId id;
    private int second;

    RecordedCluster(Recording recording) {
        this.recording = recording;
        this.id = new BrokerId(recording.group(), BROKER);
    }

    void moveTo(int next) {
        second = next;
    }

    long now() {
        return EPOCH + second * 1000L;
    }

    private <T> List<T> eachQueue(Function<Recording.QueueTotals, T> read) {
        return recording.queues().stream().map(read).toList();
    }

    private <T> Map<Integer, T> byQueue(Function<Recording.QueueTotals, T> read) {
        List<T> values = eachQueue(read);
        return IntStream.range(0, values.size()).boxed().collect(Collectors.toMap(queue -> queue, values::get));
    }

    /** Halfway through the second in which the queue's total passed this offset. */
    private long storedAt(Recording.QueueTotals queue, long offset) {
        int low = 0;
        int high = second;
        while (low < high) {
            int middle = (low + high) / 2;
            if (queue.stored().get(middle) > offset) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return EPOCH + low * 1000L - 500;
    }

    private List<String> members() {
        return IntStream.range(0, recording.consumers().get(second))
                .mapToObj(member -> "consumer-" + member)
                .toList();
    }

    @Override
    public int hangups() {
        return 0;
    }

    @Override
    public boolean recordsPulls() {
        return false;
    }

    @Override
    public CompletableFuture<List<Node>> nodes() {
        return completedFuture(List.of(new Node(id, ADDRESS, true)));
    }

    @Override
    public CompletableFuture<Versioned<Map<String, TopicShape>>> topics(
            @Nullable Versioned<Map<String, TopicShape>> known) {
        return completedFuture(new Versioned<>(
                Map.of(
                        TOPIC,
                        TopicShape.plain(
                                recording.queues().size(), recording.queues().size())),
                ""));
    }

    @Override
    public CompletableFuture<Versioned<Map<String, Boolean>>> groups(@Nullable Versioned<Map<String, Boolean>> known) {
        return completedFuture(new Versioned<>(Map.of(recording.group(), true), ""));
    }

    @Override
    public CompletableFuture<BrokerConfig> config() {
        return completedFuture(new BrokerConfig(id, true, Duration.ofDays(3), true));
    }

    @Override
    public CompletableFuture<Set<String>> popGroups() {
        return completedFuture(Set.of());
    }

    @Override
    public CompletableFuture<Map<String, Map<String, CommittedOffsets>>> offsets() {
        return completedFuture(Map.of(
                recording.group(),
                Map.of(
                        TOPIC,
                        CommittedOffsets.of(byQueue(queue -> queue.committed().get(second))))));
    }

    @Override
    public CompletableFuture<List<QueueRange>> ranges(String topic, int readQueues) {
        return completedFuture(
                eachQueue(queue -> new QueueRange(0, queue.stored().get(second), 0)));
    }

    @Override
    public CompletableFuture<Map<String, long[]>> ends(List<String> topics) {
        return completedFuture(Map.of());
    }

    @Override
    public CompletableFuture<List<Progress>> progress(String group, String topic) {
        return completedFuture(eachQueue(queue ->
                new Progress(queue.committed().get(second), queue.stored().get(second), -1)));
    }

    @Override
    public CompletableFuture<Map<Integer, Long>> ages(String group, String topic) {
        return completedFuture(byQueue(
                queue -> queue.committed().get(second) >= queue.stored().get(second)
                        ? 0
                        : now() - storedAt(queue, queue.committed().get(second))));
    }

    @Override
    public CompletableFuture<Long> oldestStoredAt(String topic, int queue) {
        return completedFuture(storedAt(recording.queues().get(queue), 0));
    }

    @Override
    public CompletableFuture<Long> endAt(String topic, int queue, long time) {
        return completedFuture(
                time < EPOCH
                        ? 0
                        : recording.queues().get(queue).stored().get((int) Math.min(second, (time - EPOCH) / 1000)));
    }

    /** A recording has counts, and no messages. */
    @Override
    public CompletableFuture<List<IndexEntry>> index(String topic, int queue, long from, int count) {
        return completedFuture(List.of());
    }

    @Override
    public CompletableFuture<Connections> connections(String group) {
        return completedFuture(
                !group.equals(recording.group()) || members().isEmpty()
                        ? Connections.OFFLINE
                        : new Connections(
                                members(), false, ConsumerKind.PUSH, false, Map.of(TOPIC, "*"), Times.UNKNOWN));
    }

    @Override
    public CompletableFuture<ClientAnswer> clientInfo(String group, String clientId, boolean withStacks) {
        List<String> members = members();
        if (!members.contains(clientId)) {
            return failedFuture(new Failure(Failure.Reason.ERROR, "not online"));
        }
        Map<QueueKey, ClientInfo.Held> held = new HashMap<>();
        for (int queue = members.indexOf(clientId); queue < recording.queues().size(); queue += members.size()) {
            long finished = recording.queues().get(queue).finished().get(second);
            long waiting = recording.queues().get(queue).stored().get(second) - finished;
            held.put(
                    new QueueKey(TOPIC, BROKER, queue),
                    new ClientInfo.Held(finished, (int) Math.min(BUFFER, waiting), finished, waiting > BUFFER));
        }
        return completedFuture(
                new ClientAnswer(new ClientInfo(Map.of(TOPIC, "*"), held, Map.of(), SAYS_NOTHING, Map.of()), null));
    }

    @Override
    public CompletableFuture<TraceBatch> pull(String topic, int queue, long offset) {
        return failedFuture(new Failure(Failure.Reason.ERROR, "a recording has no trace"));
    }

    @Override
    public void close() {}
}
