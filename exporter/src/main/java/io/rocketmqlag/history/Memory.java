package io.rocketmqlag.history;

import com.alibaba.fastjson2.JSON;
import io.rocketmqlag.observation.Remembered;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an exporter has learnt about one deployment. It is the file {@code memory.jsonl.gz}, and {@code /api/memory}. */
public record Memory(Heading heading, List<Remembered> groups) {
    public static final Memory EMPTY = of(List.of(), 0, List.of(), List.of());

    /** Most of it expires much sooner. That a group was once seen alive lasts this long. */
    private static final long KEPT_MILLIS = Duration.ofDays(30).toMillis();

    /** The first line. A line for each group follows it. */
    public record Heading(int format, List<String> nameServers, long savedAt, List<KnownBroker> brokers) {
        public Heading {
            nameServers = List.copyOf(nameServers);
            brokers = List.copyOf(brokers);
        }
    }

    /**
     * A broker that was expected to answer.
     *
     * @param seenAt when it was last listed or read
     * @param topics absent if it never said which it has
     */
    public record KnownBroker(
            String cluster,
            String name,
            long seenAt,
            List<String> masters,
            List<String> slaves,
            @Nullable Set<String> topics) {
        public KnownBroker {
            Objects.requireNonNull(cluster);
            Objects.requireNonNull(name);
            masters = List.copyOf(masters);
            slaves = List.copyOf(slaves);
        }
    }

    public static Memory of(List<String> nameServers, long now, List<KnownBroker> brokers, List<Remembered> groups) {
        return new Memory(new Heading(DataFolder.FORMAT, nameServers, now, brokers), groups);
    }

    /** Without what is too old, and what seems to come from the future because a clock was wrong. */
    public List<Remembered> currentGroups(long now) {
        return groups.stream()
                .filter(group -> current(group.at(), KEPT_MILLIS, now))
                .toList();
    }

    public List<KnownBroker> currentBrokers(Duration forgetAfter, long now) {
        return heading.brokers().stream()
                .filter(broker -> current(broker.seenAt(), forgetAfter.toMillis(), now))
                .toList();
    }

    private static boolean current(long at, long keptMillis, long now) {
        return now - at < keptMillis && at - now < 60_000;
    }

    public void write(Writer out) throws IOException {
        out.write(JSON.toJSONString(heading) + "\n");
        for (Remembered group : groups) {
            out.append(JSON.toJSONString(group)).append('\n');
        }
    }

    /** Refuses the memory of a newer release, or of other name servers than these. */
    public static Memory read(BufferedReader in, List<String> nameServers) throws IOException {
        String first = in.readLine();
        DataFolder.parse(first, DataFolder.Stamp.class).requireOwn(nameServers);
        List<Remembered> groups = new ArrayList<>();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            groups.add(DataFolder.parse(line, Remembered.class));
        }
        return new Memory(DataFolder.parse(first, Heading.class), groups);
    }
}
