package io.rocketmqlag.rocketmq;

import com.alibaba.fastjson2.JSONReader;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.rocketmq.Server.QueueRange;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.rocketmq.common.message.MessageDecoder;
import org.jspecify.annotations.Nullable;

/** Reads the replies that carry offsets and store times. */
public final class OffsetReplies {
    /** A delay beyond 30 years is the broker's clock, minus the -1 of a message that it did not find. */
    private static final long IMPOSSIBLE_DELAY = Duration.ofDays(30 * 365).toMillis();

    private OffsetReplies() {}

    public static final class Stats {
        public @Nullable Map<Wire.MessageQueue, Offsets> offsetTable;
    }

    public static final class Offsets {
        public @Nullable Long minOffset;
        public @Nullable Long maxOffset;
        public @Nullable Long brokerOffset;
        public @Nullable Long consumerOffset;
        public long pullOffset = -1;
        public long lastUpdateTimestamp;
    }

    public static final class QueueIndex {
        public @Nullable List<IndexRow> queueData;
    }

    public static final class IndexRow {
        public @Nullable Long physicOffset;
        public @Nullable Long tagsCode;
    }

    public static final class TimeSpans {
        public @Nullable List<TimeSpan> consumeTimeSpanSet;
    }

    public static final class TimeSpan {
        public Wire.MessageQueue messageQueue = new Wire.MessageQueue();
        public long minTimeStamp;
        public @Nullable Long delayTime;
    }

    /** Streamed, since this is the largest reply of every poll. */
    static Map<String, Map<String, CommittedOffsets>> offsets(byte[] body) {
        Map<String, Map<String, CommittedOffsets>> byGroup = new HashMap<>();
        long[] buffer = new long[64];
        boolean found = false;
        try (JSONReader json = JSONReader.of(body)) {
            json.nextIfObjectStart();
            while (!json.nextIfObjectEnd()) {
                String table = Wire.required(json.readFieldName(), "offsetTable");
                if (table.equals("offsetTable") && json.nextIfObjectStart()) {
                    found = true;
                    while (!json.nextIfObjectEnd()) {
                        String key = Wire.required(json.readFieldName(), "topic");
                        add(byGroup, key, pairs(json, buffer));
                    }
                } else if (table.equals("lmqOffsetTable") && json.nextIfObjectStart()) {
                    while (!json.nextIfObjectEnd()) {
                        String key = Wire.required(json.readFieldName(), "topic");
                        add(byGroup, key, new long[] {0, json.readInt64Value()});
                    }
                } else if (table.equals("groupTopicMap")) {
                    json.skipValue();
                } else {
                    // RocketMQ may write objects as keys, which the library can read but not skip.
                    json.readAny();
                }
                json.nextIfComma();
            }
        }
        return Wire.required(found ? byGroup : null, "offsetTable");
    }

    /** Reads a table such as <code>{0:5,1:9}</code>. */
    private static long[] pairs(JSONReader json, long[] buffer) {
        if (json.nextIfNull()) {
            return new long[0];
        }
        long[] pairs = buffer;
        int size = 0;
        boolean table = json.nextIfObjectStart();
        while (!json.nextIfObjectEnd()) {
            pairs = Longs.ensureCapacity(pairs, size + 2, size);
            pairs[size++] = json.readInt32Value();
            table &= json.nextIfMatch(':');
            pairs[size++] = Wire.required(table ? json.readInt64() : null, "offset");
        }
        return Arrays.copyOf(pairs, size);
    }

    /** The key is "topic@group", where the group may hold "@" too. A proxy adds "@broadcast" for a broadcast consumer. */
    private static void add(Map<String, Map<String, CommittedOffsets>> byGroup, String key, long[] pairs) {
        int at = key.indexOf('@');
        if (at > 0 && !(key.endsWith("@broadcast") && key.lastIndexOf('@') > at) && pairs.length > 0) {
            byGroup.computeIfAbsent(Names.foldLightQueues(key.substring(at + 1)), group -> new HashMap<>(4))
                    .put(Names.foldLightQueues(key.substring(0, at)), new CommittedOffsets(pairs));
        }
    }

    static List<QueueRange> ranges(byte[] body) {
        return Wire.byQueueId(
                Wire.decode(body, Stats.class).offsetTable,
                row -> new QueueRange(
                        Wire.required(row.minOffset, "minOffset"),
                        Wire.required(row.maxOffset, "maxOffset"),
                        Math.max(0, row.lastUpdateTimestamp)));
    }

    /** A topic with a gap in its queues is left out. */
    static Map<String, long[]> ends(byte[] body) {
        Map<String, long[]> ends = new HashMap<>();
        Wire.required(Wire.decode(body, Stats.class).offsetTable, "offsetTable").forEach((queue, row) -> {
            long[] known = ends.getOrDefault(queue.topic, new long[0]);
            if (queue.id() >= known.length) {
                int size = known.length;
                known = Arrays.copyOf(known, queue.id() + 1);
                Arrays.fill(known, size, known.length, -1);
                ends.put(queue.topic, known);
            }
            known[queue.id()] = Objects.requireNonNullElse(row.brokerOffset, -1L);
        });
        ends.values().removeIf(queues -> Longs.contains(queues, -1));
        return ends;
    }

    static List<Server.Progress> progress(byte[] body) {
        return Wire.byQueueId(
                Wire.decode(body, Stats.class).offsetTable,
                row -> new Server.Progress(
                        Wire.required(row.consumerOffset, "consumerOffset"),
                        Wire.required(row.brokerOffset, "brokerOffset"),
                        row.pullOffset));
    }

    /** A message's id is its broker's address followed by its place in the commit log. */
    static List<Server.IndexEntry> index(byte[] body, String address) {
        HostAndPort broker = HostAndPort.fromString(address);
        InetSocketAddress host = InetAddresses.isInetAddress(broker.getHost()) && broker.hasPort()
                ? new InetSocketAddress(InetAddresses.forString(broker.getHost()), broker.getPort())
                : null;
        return Wire.orEmpty(Wire.decode(body, QueueIndex.class).queueData).stream()
                .map(row -> new Server.IndexEntry(
                        Wire.required(row.tagsCode, "tagsCode"),
                        host == null
                                ? null
                                : MessageDecoder.createMessageId(
                                        host, Wire.required(row.physicOffset, "physicOffset"))))
                .toList();
    }

    static Map<Integer, Long> ages(byte[] body) {
        Map<Integer, Long> ages = new HashMap<>();
        for (TimeSpan span :
                Wire.required(Wire.decode(body, TimeSpans.class).consumeTimeSpanSet, "consumeTimeSpanSet")) {
            long delay = Wire.required(span.delayTime, "delayTime");
            if (delay < IMPOSSIBLE_DELAY) {
                ages.put(span.messageQueue.id(), Math.max(0, delay));
            } else if (span.minTimeStamp > 0) {
                ages.put(span.messageQueue.id(), Math.max(0, delay - 1 - span.minTimeStamp));
            }
        }
        return ages;
    }
}
