package io.rocketmqlag.metrics;

import static io.rocketmqlag.metrics.PerGroup.group;
import static io.rocketmqlag.metrics.PerGroup.histogram;

import io.rocketmqlag.report.Snapshot;
import io.rocketmqlag.trace.TraceSummary;
import java.util.List;
import java.util.function.BiConsumer;

/** What message trace says of a group. */
final class TraceMetrics {
    static final List<Family<Snapshot>> FAMILIES = List.of(
            traced(
                    "consume_results_total",
                    "Traced messages, by outcome.",
                    (trace, out) -> trace.outcomes().forEach((outcome, count) -> out.add(count, outcome.label())),
                    "outcome"),
            traced(
                    "trace_coverage_ratio",
                    "Share of the consumed messages that trace reported.",
                    (trace, out) -> out.add(trace.coverage())),
            histogram(
                    "consume_duration_seconds",
                    "Time in the listener for one message, from message trace.",
                    TraceSummary::consumeDuration),
            histogram(
                    "delivery_delay_seconds",
                    "Time from send to the start of the listener, from message trace.",
                    TraceSummary::deliveryDelay));

    private TraceMetrics() {}

    private static Family<Snapshot> traced(
            String name, String help, BiConsumer<TraceSummary, Family.Samples> fill, String... labels) {
        return group(
                name,
                help,
                (group, out) -> {
                    if (group.evidence().trace() != null) {
                        fill.accept(group.evidence().trace(), out);
                    }
                },
                labels);
    }
}
