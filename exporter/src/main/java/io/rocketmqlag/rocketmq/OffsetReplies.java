package io.rocketmqlag.rocketmq;

import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueRange;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the replies that carry offsets and store times. */
public final class OffsetReplies {
    /** A delay beyond 30 years is the broker's clock, minus the -1 of a message that it did not find. */
    private static final long IMPOSSIBLE_DELAY = Duration.ofDays(30 * 365).toMillis();

    private OffsetReplies() {}

    public static final class Committed {
        public @Nullable Map<String, Map<Integer, Long>> offsetTable;
        public Map<String, Long> lmqOffsetTable = new HashMap<>();
    }

    public static final class Stats {
        public @Nullable Map<Wire.MessageQueue, Offsets> offsetTable;
    }

    public static final class Offsets {
        public @Nullable Long minOffset;
        public @Nullable Long maxOffset;
        public @Nullable Long brokerOffset;
        public @Nullable Long consumerOffset;
    }

    public static final class TimeSpans {
        public @Nullable List<TimeSpan> consumeTimeSpanSet;
    }

    public static final class TimeSpan {
        public Wire.MessageQueue messageQueue = new Wire.MessageQueue();
        public long minTimeStamp;
        public @Nullable Long delayTime;
    }

    static Map<String, Map<String, Map<Integer, Long>>> offsets(byte[] body) {
        Map<String, Map<String, Map<Integer, Long>>> byGroup = new HashMap<>();
        Committed reply = Wire.decode(body, Committed.class);
        BiConsumer<String, @Nullable Map<Integer, Long>> add = (key, offsets) -> {
            // "topic@group"; a third part marks a broadcast consumer behind a proxy.
            int at = key.indexOf('@');
            if (at > 0 && key.indexOf('@', at + 1) < 0 && offsets != null && !offsets.isEmpty()) {
                byGroup.computeIfAbsent(Names.foldLightQueues(key.substring(at + 1)), group -> new HashMap<>(4))
                        .put(Names.foldLightQueues(key.substring(0, at)), offsets);
            }
        };
        Wire.required(reply.offsetTable, "offsetTable").forEach(add);
        reply.lmqOffsetTable.forEach((key, offset) -> add.accept(key, Map.of(0, offset)));
        return byGroup;
    }

    static List<QueueRange> ranges(byte[] body) {
        return Wire.byQueueId(
                Wire.decode(body, Stats.class).offsetTable,
                row -> new QueueRange(
                        Wire.required(row.minOffset, "minOffset"), Wire.required(row.maxOffset, "maxOffset")));
    }

    static List<Server.Progress> progress(byte[] body) {
        return Wire.byQueueId(
                Wire.decode(body, Stats.class).offsetTable,
                row -> new Server.Progress(
                        Wire.required(row.consumerOffset, "consumerOffset"),
                        Wire.required(row.brokerOffset, "brokerOffset")));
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
