package io.rocketmqlag.cluster;

/** The offsets that a queue holds: from min, up to but not including max. */
public record QueueRange(long min, long max) {}
