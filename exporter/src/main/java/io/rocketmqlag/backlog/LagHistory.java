package io.rocketmqlag.backlog;

import com.google.common.primitives.ImmutableLongArray;
import java.util.List;

/** A group's total lag at its latest polls, oldest first. */
public final class LagHistory {
    private static final int POINTS = 60;

    private ImmutableLongArray points = ImmutableLongArray.of();
    private long latestRound = -1;

    /** Gains one point for each round in which anything was measured. */
    public ImmutableLongArray update(List<TopicLag> lags, long round) {
        if (round != latestRound && lags.stream().anyMatch(TopicLag::measured)) {
            latestRound = round;
            ImmutableLongArray kept = points.subArray(Math.max(0, points.length() - POINTS + 1), points.length());
            points = ImmutableLongArray.builder(kept.length() + 1)
                    .addAll(kept)
                    .add(lags.stream().mapToLong(TopicLag::messages).sum())
                    .build();
        }
        return points;
    }
}
