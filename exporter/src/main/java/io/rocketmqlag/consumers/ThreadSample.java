package io.rocketmqlag.consumers;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One client's consume threads at one moment, grouped by where they are, largest group first.
 *
 * @param mixed the client's threads do not name their group, and those of several groups were found
 * @param spring the listener is called through rocketmq-spring
 */
public record ThreadSample(String client, long at, boolean mixed, boolean spring, List<Site> sites) {
    private static final int LONGEST_GROUP = 100;
    private static final int MOST_FRAMES = 40;

    /**
     * Threads that are at the same place.
     *
     * @param product the library or server that they wait on, or empty
     * @param frames one of these threads' stacks, from the top down to the listener
     */
    public record Site(
            WaitKind waitsOn, String product, @Nullable String applicationFrame, List<String> frames, int threads) {
        public ThreadState state() {
            return waitsOn.state();
        }
    }

    /** Absent when the dump has no consume threads of this group. POP threads, and all before 4.9.3, carry no group. */
    static @Nullable ThreadSample of(ThreadDump dump, String group, boolean pop) {
        List<ThreadDump.Stack> named = pool(
                dump,
                Pattern.quote(ThreadDump.POOL + group.substring(0, Math.min(group.length(), LONGEST_GROUP))) + "_\\d+");
        List<ThreadDump.Stack> unnamed = pool(dump, ThreadDump.POOL + "\\d+|" + ThreadDump.GOROUTINE);
        List<ThreadDump.Stack> stacks = named.isEmpty() || (pop && !unnamed.isEmpty()) ? unnamed : named;
        Map<List<@Nullable Object>, Site> sites = new LinkedHashMap<>();
        // Most threads of a pool are at the same place.
        Map<List<Object>, Site> classified = new HashMap<>();
        for (ThreadDump.Stack stack : stacks) {
            Site site = classified.computeIfAbsent(List.of(stack.state(), stack.frames()), _ -> classify(stack));
            sites.merge(
                    Arrays.asList(site.waitsOn(), site.product(), site.applicationFrame()),
                    site,
                    (one, other) -> new Site(
                            one.waitsOn(), one.product(), one.applicationFrame(), one.frames(), one.threads() + 1));
        }
        // Each pool numbers its threads from 1.
        List<String> names = stacks.stream()
                .map(ThreadDump.Stack::name)
                .filter(name -> name.startsWith(ThreadDump.POOL))
                .toList();
        return sites.isEmpty()
                ? null
                : new ThreadSample(
                        dump.client(),
                        dump.at(),
                        Set.copyOf(names).size() < names.size(),
                        stacks.stream()
                                .flatMap(stack -> stack.frames().stream())
                                .anyMatch(Frames::isSpringListener),
                        sites.values().stream()
                                .sorted(Comparator.comparingInt(Site::threads).reversed())
                                .toList());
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

    /** Where most of the threads that are in the listener are. */
    public @Nullable Site busiest() {
        return sites.stream()
                .filter(site -> site.state() != ThreadState.IDLE)
                .findFirst()
                .orElse(null);
    }

    private static List<ThreadDump.Stack> pool(ThreadDump dump, String names) {
        Pattern name = Pattern.compile(names);
        return dump.stacks().stream()
                .filter(stack -> name.matcher(stack.name()).matches())
                .toList();
    }

    /** Idle and hung threads share their state and top frame; only the frame that calls the listener tells them apart. */
    private static Site classify(ThreadDump.Stack stack) {
        List<String> listener = stack.frames().stream()
                .takeWhile(frame -> !Frames.callsListener(frame))
                .toList();
        if (listener.size() == stack.frames().size()) {
            return new Site(WaitKind.NOTHING, "", null, List.of(), 1);
        }
        List<String> called = listener.stream()
                .takeWhile(frame -> !Frames.isApplication(frame))
                .toList();
        WaitKind plain = plainWait(stack.state(), called);
        // A pool also wraps the connections that it has lent, so it is the limit only for a thread that is not at a
        // socket.
        Frames.Library library = plain == WaitKind.CPU || stack.state().equals("BLOCKED")
                ? null
                : called.stream()
                        .map(Frames::library)
                        .filter(each -> each != null
                                && (plain != WaitKind.NETWORK || !each.kind().rationed()))
                        .findFirst()
                        .orElse(null);
        return new Site(
                library == null ? plain : library.kind(),
                library == null ? "" : library.product(),
                called.size() < listener.size() ? listener.get(called.size()) : null,
                listener.stream()
                        .filter(frame -> !frame.contains("$$Lambda"))
                        .limit(MOST_FRAMES)
                        .toList(),
                1);
    }

    /** A Java thread's state and frames are read at different moments, so its frames decide most. */
    private static WaitKind plainWait(String state, List<String> called) {
        String top = called.isEmpty() ? "" : called.getFirst();
        boolean parked = top.contains("Unsafe.park")
                || top.startsWith("java.lang.Object.wait")
                || state.startsWith("sem")
                || state.startsWith("sync.");
        if (state.equals("BLOCKED")) {
            return WaitKind.LOCK;
        } else if (top.startsWith("java.lang.Thread.sleep") || state.equals("sleep")) {
            return WaitKind.SLEEP;
        } else if (called.stream().anyMatch(Frames::isSocket)) {
            return WaitKind.NETWORK;
        } else if (state.startsWith("chan ")
                || state.equals("select")
                || (parked && called.stream().anyMatch(Frames::awaitsResult))) {
            return WaitKind.ASYNC_RESULT;
        } else if (!parked) {
            return WaitKind.CPU;
        }
        return !called.isEmpty() && called.getLast().contains("LockSupport.parkNanos") ? WaitKind.SLEEP : WaitKind.LOCK;
    }
}
