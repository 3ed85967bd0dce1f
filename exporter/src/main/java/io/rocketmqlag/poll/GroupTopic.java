package io.rocketmqlag.poll;

record GroupTopic(String group, String topic) {}
