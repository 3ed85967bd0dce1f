package io.rocketmqlag.cluster;

/** How a group takes its messages, which decides what its committed offsets mean. */
public enum Mode {
    PUSH,
    PULL,
    POP,
    BROADCAST
}
