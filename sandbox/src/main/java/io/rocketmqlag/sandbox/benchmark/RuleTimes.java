package io.rocketmqlag.sandbox.benchmark;

import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.monitor.Scrape;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** How long Prometheus takes to evaluate each group of rules. */
final class RuleTimes {
    private RuleTimes() {}

    /** Prints each group's median and slowest evaluation in this time, which should outlast the longest interval. */
    static void print(Prometheus prometheus, Duration window) {
        Map<String, Set<Double>> times = new TreeMap<>();
        Set<String> version = new TreeSet<>();
        Figures.repeat(window, Duration.ofSeconds(5), () -> {
            Scrape scrape = Scrape.parse(prometheus.http().text("/metrics"));
            version.addAll(scrape.labels("prometheus_build_info", "version"));
            for (var group :
                    scrape.named("prometheus_rule_group_last_duration_seconds").samples()) {
                String name = group.labels().getOrDefault("rule_group", "").replaceFirst(".*;", "");
                times.computeIfAbsent(name, _ -> new HashSet<>()).add(1000 * group.value());
            }
        });
        double all = 0;
        for (var group : times.entrySet()) {
            double median = Figures.median(List.copyOf(group.getValue()));
            all += median;
            Figures.print("rules: " + group.getKey() + ", median", median, "ms");
            Figures.print("rules: " + group.getKey() + ", slowest", Collections.max(group.getValue()), "ms");
        }
        Figures.print("rules: all, on Prometheus " + String.join("", version), all, "ms");
    }
}
