package io.rocketmqlag.consumers;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a client's thread dump. Each of its lines starts with the thread's name, padded to 40 characters. */
final class StackParser {
    record Stack(String name, String state, List<String> frames) {}

    private static final String ID = "TID: ";
    private static final Pattern HEADER_END = Pattern.compile("TID: \\d+ STATE: ([A-Z_]+)");
    /** "java.base@17/" or "app//" before a frame. */
    private static final Pattern MODULE = Pattern.compile("^(?:[\\w.@+-]*/){1,2}");

    private StackParser() {}

    static List<Stack> parse(String dump) {
        List<Stack> stacks = new ArrayList<>();
        Stack current = null;
        for (String line : Splitter.on('\n').split(dump)) {
            int id = line.lastIndexOf(ID);
            Matcher header =
                    id < 0 ? null : HEADER_END.matcher(line.substring(id).strip());
            if (header != null && header.matches()) {
                current = new Stack(line.substring(0, id).stripTrailing(), header.group(1), new ArrayList<>());
                stacks.add(current);
            } else if (current != null && !line.isBlank() && line.startsWith(current.name())) {
                String frame = line.substring(current.name().length()).strip();
                current.frames().add(MODULE.matcher(frame).replaceFirst(""));
            } else {
                current = null;
            }
        }
        return stacks;
    }
}
