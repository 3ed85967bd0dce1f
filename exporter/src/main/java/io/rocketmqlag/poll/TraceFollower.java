package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.QueueRange;
import io.rocketmqlag.cluster.TraceBatch;
import io.rocketmqlag.rocketmq.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows the trace topics of one master from their ends. It runs on a worker, one turn at a time. */
final class TraceFollower implements AutoCloseable {
    /** How long turns may keep ending behind before the rest is skipped. Trace comes in bursts. */
    private static final long PATIENCE_MILLIS = 20_000;

    private static final long LONGEST_TURN_MILLIS = 1000;

    record Turn(boolean gotAny, long skipped) {}

    private record Source(String topic, int queue) {}

    private final Context context;
    private final Server server;
    private final Consumer<TraceBatch> sink;
    private final Map<Source, Long> positions = new HashMap<>();
    private @Nullable Long behindSince;

    TraceFollower(Context context, String address, Consumer<TraceBatch> sink) {
        this.context = context;
        this.server =
                context.dialer().dial(address, 1, context.settings().brokers().requestTimeout());
        this.sink = sink;
    }

    /** Looks at the queues' ranges first, since a pull out of range makes a 4.9 broker store an event. */
    Turn follow(List<String> topics, long byteBudget) {
        Pass pass = new Pass(context, server);
        Map<Source, QueueRange> ranges = new HashMap<>();
        pass.gather(topics, (broker, topic) -> broker.ranges(topic, 0)).forEach((topic, queues) -> {
            for (int queue = 0; queue < queues.size(); queue++) {
                ranges.put(new Source(topic, queue), queues.get(queue));
            }
        });
        positions.keySet().retainAll(ranges.keySet());
        boolean gotAny = false;
        long behind = 0;
        for (var queue : ranges.entrySet()) {
            QueueRange range = queue.getValue();
            long from =
                    Math.max(range.min(), Math.min(range.max(), positions.getOrDefault(queue.getKey(), range.max())));
            long reached = read(
                    pass,
                    queue.getKey(),
                    from,
                    range.max(),
                    byteBudget / ranges.size(),
                    LONGEST_TURN_MILLIS / ranges.size());
            positions.put(queue.getKey(), reached);
            gotAny |= reached > from;
            behind += Math.max(0, range.max() - reached);
        }
        behindSince = behind == 0 ? null : Objects.requireNonNullElse(behindSince, context.now());
        if (behindSince == null || context.now() - behindSince < PATIENCE_MILLIS) {
            return new Turn(gotAny, 0);
        }
        positions.replaceAll((source, position) ->
                Math.max(position, Objects.requireNonNull(ranges.get(source)).max()));
        behindSince = null;
        return new Turn(gotAny, behind);
    }

    private long read(Pass pass, Source source, long from, long end, long byteBudget, long millis) {
        long until = context.now() + millis;
        long position = from;
        long bytes = 0;
        while (position < end && bytes <= byteBudget && context.now() <= until) {
            long offset = position;
            TraceBatch batch = pass.attempt(broker -> broker.pull(source.topic(), source.queue(), offset));
            if (batch == null || batch.next() <= offset) {
                break;
            }
            sink.accept(batch);
            bytes += batch.bodies().stream().mapToLong(body -> body.length).sum();
            position = batch.next();
        }
        return position;
    }

    @Override
    public void close() {
        server.close();
    }
}
