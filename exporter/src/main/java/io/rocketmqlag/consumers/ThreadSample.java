package io.rocketmqlag.consumers;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One client's consume threads at one moment, grouped by where they are, largest group first. */
public record ThreadSample(String client, long at, List<Site> sites) {
    private static final String POOL = "ConsumeMessageThread_";
    private static final int LONGEST_GROUP = 100;
    private static final int MOST_FRAMES = 40;

    /**
     * Threads that are at the same place.
     *
     * @param waitsOn the kind of downstream, where a known client library is on the stack
     * @param frames one of these threads' stacks, from the top down to the listener
     */
    public record Site(
            ThreadState state,
            @Nullable String waitsOn,
            @Nullable String applicationFrame,
            List<String> frames,
            int threads) {}

    /** Absent when the dump has no consume threads of this group. POP threads, and all before 4.9.3, carry no group. */
    static @Nullable ThreadSample of(String dump, String group, boolean pop, String client, long at) {
        List<StackParser.Stack> stacks = StackParser.parse(dump);
        List<StackParser.Stack> named =
                pool(stacks, POOL + group.substring(0, Math.min(group.length(), LONGEST_GROUP)) + "_");
        List<StackParser.Stack> unnamed = pool(stacks, POOL);
        Map<List<@Nullable Object>, Site> sites = new LinkedHashMap<>();
        for (StackParser.Stack stack : named.isEmpty() || (pop && !unnamed.isEmpty()) ? unnamed : named) {
            Site site = classify(stack);
            sites.merge(
                    Arrays.asList(site.state(), site.waitsOn(), site.applicationFrame()),
                    site,
                    (one, other) -> new Site(
                            one.state(), one.waitsOn(), one.applicationFrame(), one.frames(), one.threads() + 1));
        }
        List<Site> largestFirst = sites.values().stream()
                .sorted(Comparator.comparingInt(Site::threads).reversed())
                .toList();
        return sites.isEmpty() ? null : new ThreadSample(client, at, largestFirst);
    }

    public int count(ThreadState state) {
        return sites.stream()
                .filter(site -> site.state() == state)
                .mapToInt(Site::threads)
                .sum();
    }

    public int total() {
        return sites.stream().mapToInt(Site::threads).sum();
    }

    private static List<StackParser.Stack> pool(List<StackParser.Stack> stacks, String prefix) {
        Pattern name = Pattern.compile(Pattern.quote(prefix) + "\\d+");
        return stacks.stream()
                .filter(stack -> name.matcher(stack.name()).matches())
                .toList();
    }

    /**
     * Idle and hung threads share their state and top frame; only the frame that calls the listener tells them apart.
     */
    private static Site classify(StackParser.Stack stack) {
        List<String> listener = stack.frames().stream()
                .takeWhile(frame -> !frame.contains("$ConsumeRequest.run"))
                .toList();
        if (listener.size() == stack.frames().size()) {
            return new Site(ThreadState.IDLE, null, null, List.of(), 1);
        }
        List<String> called = listener.stream()
                .takeWhile(frame -> !Frames.isApplication(frame))
                .toList();
        String client = called.stream()
                .map(Frames::client)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        ThreadState state = state(stack.state(), called, client != null);
        return new Site(
                state,
                state == ThreadState.NETWORK ? client : null,
                called.size() < listener.size() ? listener.get(called.size()) : null,
                listener.stream()
                        .filter(frame -> !frame.contains("$$Lambda"))
                        .limit(MOST_FRAMES)
                        .toList(),
                1);
    }

    private static ThreadState state(String javaState, List<String> called, boolean inClient) {
        if (javaState.equals("BLOCKED")) {
            return ThreadState.LOCK;
        }
        // State and frames are read at different moments, so the frames decide the rest.
        String top = called.isEmpty() ? "" : called.get(0);
        if (top.startsWith("java.lang.Thread.sleep")) {
            return ThreadState.SLEEPING;
        }
        boolean waits = top.contains("Unsafe.park") || top.startsWith("java.lang.Object.wait");
        if ((waits && inClient) || called.stream().anyMatch(Frames::isSocket)) {
            return ThreadState.NETWORK;
        }
        if (!waits) {
            return ThreadState.RUNNING;
        }
        boolean barePark = called.get(called.size() - 1).contains("LockSupport.parkNanos");
        return barePark ? ThreadState.SLEEPING : ThreadState.LOCK;
    }
}
