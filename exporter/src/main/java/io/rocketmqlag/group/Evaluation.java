package io.rocketmqlag.group;

import io.rocketmqlag.capacity.CapacityTracker;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.trace.TraceRates;

/** A group's report, and its hints for the next reads. Applying it to the group makes its counts final. */
public final class Evaluation implements Observation {
    final GroupTopics.Assessment topics;
    final TraceRates traceRates;
    final CapacityTracker load;
    final long diagnosedAt;

    private final GroupReport report;
    private final ReadHints hints;

    Evaluation(
            GroupReport report,
            ReadHints hints,
            GroupTopics.Assessment topics,
            TraceRates traceRates,
            CapacityTracker load,
            long diagnosedAt) {
        this.diagnosedAt = diagnosedAt;
        this.load = load;
        this.report = report;
        this.hints = hints;
        this.topics = topics;
        this.traceRates = traceRates;
    }

    public GroupReport report() {
        return report;
    }

    public ReadHints hints() {
        return hints;
    }
}
