package io.rocketmqlag.backlog;

/** A group's monotonic counts on one topic. */
final class Totals {
    long produced;
    long consumed;
    long expired;
}
