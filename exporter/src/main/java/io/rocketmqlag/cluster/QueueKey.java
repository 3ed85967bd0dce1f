package io.rocketmqlag.cluster;

public record QueueKey(String topic, String broker, int id) {}
