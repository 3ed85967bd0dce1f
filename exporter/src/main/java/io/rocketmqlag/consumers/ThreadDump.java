package io.rocketmqlag.consumers;

import com.google.common.base.Splitter;
import io.rocketmqlag.observation.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The threads of one client that may run listeners, for whichever of its groups. */
public record ThreadDump(String client, long at, List<Stack> stacks) implements Observation {
    static final String POOL = "ConsumeMessageThread_";
    static final String GOROUTINE = "goroutine";

    /** Frames run from the top down. */
    public record Stack(String name, String state, List<String> frames) {}

    private static final String ID = "TID: ";
    private static final Pattern HEADER_END = Pattern.compile("TID: \\d+ STATE: ([A-Z_]+)");
    private static final Pattern GOROUTINE_HEADER = Pattern.compile("goroutine \\d+ [^\\[]*\\[([^],]+).*");

    /** "java.base@17/" or "app//" before a frame. */
    private static final Pattern MODULE = Pattern.compile("^(?:[\\w.@+-]*/){1,2}");

    public static ThreadDump parse(String client, long at, String text) {
        return new ThreadDump(client, at, text.startsWith(GOROUTINE + " ") ? goroutines(text) : javaThreads(text));
    }

    /** Each line starts with the thread's name, padded to 40 characters. */
    private static List<Stack> javaThreads(String text) {
        List<Stack> stacks = new ArrayList<>();
        Map<String, String> frames = new HashMap<>();
        Stack current = null;
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf('\n', start);
            end = end < 0 ? text.length() : end;
            // Most lines are of other threads, and are not worth copying.
            String line = text.startsWith(POOL, start) ? text.substring(start, end) : "";
            int id = line.lastIndexOf(ID);
            Matcher header =
                    id < 0 ? null : HEADER_END.matcher(line.substring(id).strip());
            if (header != null && header.matches()) {
                current = new Stack(line.substring(0, id).stripTrailing(), header.group(1), new ArrayList<>());
                stacks.add(current);
            } else if (current != null && !line.isBlank() && line.startsWith(current.name())) {
                String frame = line.substring(current.name().length()).strip();
                current.frames()
                        .add(frames.computeIfAbsent(
                                frame, _ -> MODULE.matcher(frame).replaceFirst("")));
            } else {
                current = null;
            }
        }
        return stacks;
    }

    /** Each call takes two lines: the function with its arguments, then its file after a tab. */
    private static List<Stack> goroutines(String text) {
        List<Stack> stacks = new ArrayList<>();
        for (String line : Splitter.on('\n').omitEmptyStrings().split(text)) {
            Matcher header = GOROUTINE_HEADER.matcher(line.strip());
            if (header.matches()) {
                stacks.add(new Stack(GOROUTINE, header.group(1), new ArrayList<>()));
            } else if (!stacks.isEmpty() && !line.startsWith("\t") && line.lastIndexOf('(') > 0) {
                stacks.getLast().frames().add(line.substring(0, line.lastIndexOf('(')));
            }
        }
        stacks.removeIf(stack -> stack.frames().stream().noneMatch(Frames::callsListener));
        return stacks;
    }
}
