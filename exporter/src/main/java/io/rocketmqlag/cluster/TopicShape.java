package io.rocketmqlag.cluster;

/** A topic's queue counts on one broker. */
public record TopicShape(int readQueues, int writeQueues, boolean isStatic) {
    public static final int UNKNOWN = -1;
    public static final TopicShape UNLISTED = new TopicShape(UNKNOWN, UNKNOWN, false);
}
