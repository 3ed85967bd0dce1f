package io.rocketmqlag.consumers;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Thread dumps in the layout that RocketMQ's clients write. */
public final class Dumps {
    public static final String CONSUME =
            "org.apache.rocketmq.client.impl.consumer.ConsumeMessageConcurrentlyService$ConsumeRequest.run(X.java:4)";

    private Dumps() {}

    public static String thread(String name, String state, String... frames) {
        return Stream.concat(Stream.of("TID: 7 STATE: " + state), Stream.of(frames))
                .map(line -> "%-40s%s\n".formatted(name, line))
                .collect(Collectors.joining("", "", "\n"));
    }
}
