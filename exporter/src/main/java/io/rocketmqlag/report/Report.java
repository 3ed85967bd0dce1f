package io.rocketmqlag.report;

import java.util.List;

/** Everything that is known, as of one moment. {@code at} is on the poller's monotonic clock. */
public record Report(long at, List<GroupReport> groups, Health health) {}
