package io.rocketmqlag.sandbox.benchmark;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.played.Layout;
import io.rocketmqlag.sandbox.played.PlayedGroup;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Holds what the exporter serves on a played cluster against what is true there. */
final class StormTruth {
    private static final String SERIES = Stream.of(
                    "lag_messages", "lag_complete", "cause", "capacity_messages_per_second")
            .map(name -> "name%5B%5D=rocketmq_consumergroup_" + name)
            .collect(Collectors.joining("&", "/metrics?", ""));

    /** A figure is of the last poll, which takes some seconds itself. */
    private static final long OLDEST_MILLIS = 15_000;

    private static final long LATE_MILLIS = 60_000;

    private final Layout layout;
    private final Http exporter;
    private final Map<String, Long> lateAt = new HashMap<>();
    private final Map<String, Long> explainedAt = new HashMap<>();
    private Map<String, Scrape> served = Map.of();
    private int lags;
    private final Multiset<String> wrongLags = TreeMultiset.create();
    private int incompleteLags;
    private int causes;
    private final Multiset<String> wrongCauses = TreeMultiset.create();

    StormTruth(Layout layout, Http exporter) {
        this.layout = layout;
        this.exporter = exporter;
    }

    void sample() {
        served = Scrape.parse(exporter.text(SERIES)).samples().stream()
                .collect(Collectors.groupingBy(
                        sample -> sample.labels().getOrDefault("group", ""),
                        Collectors.collectingAndThen(Collectors.toList(), Scrape::new)));
        long now = System.currentTimeMillis();
        for (PlayedGroup group : layout.groups()) {
            lags++;
            if (!Objects.equals(of(group).value("lag_complete"), 1.0)) {
                incompleteLags++;
            } else if (!lagIsPossible(group, now, OLDEST_MILLIS)) {
                wrongLags.add(LongStream.iterate(OLDEST_MILLIS, age -> age <= LATE_MILLIS, age -> age + 1000)
                        .filter(age -> lagIsPossible(group, now, age))
                        .mapToObj(age -> "true %d s before".formatted(age / 1000))
                        .findFirst()
                        .orElse("never true"));
            }
            long age = group.ageMillis(now);
            if (age > LATE_MILLIS) {
                // An age grows no faster than the clock, so this is never after the true moment by more than a sample.
                lateAt.putIfAbsent(group.name(), now - (age - LATE_MILLIS));
            }
            Set<String> said = of(group).causes();
            if (said.equals(cause(group))) {
                explainedAt.putIfAbsent(group.name(), said.isEmpty() ? 0 : now);
            }
            if (!said.isEmpty()) {
                causes++;
                wrongCauses.add(group.fate() + " as " + said, said.equals(cause(group)) ? 0 : 1);
            }
        }
    }

    /** No less than was unfinished at some moment within this age, and no more than was uncommitted. */
    private boolean lagIsPossible(PlayedGroup group, long now, long age) {
        Double lag = of(group).value("lag_messages");
        double most = group.unfinished(now) + group.perSecond() * (PlayedGroup.COMMIT_MILLIS + age) / 1000;
        return lag != null
                && lag >= (group.fate() == PlayedGroup.Fate.CALM ? 0 : group.unfinished(now - age) - group.perSecond())
                && lag <= most;
    }

    private static Set<String> cause(PlayedGroup group) {
        return switch (group.fate()) {
            case CALM -> Set.of();
            case SLOW_DATABASE -> Set.of("slow_consume");
            case FROZEN_MEMBER -> Set.of("member_silent");
        };
    }

    private Scrape of(PlayedGroup group) {
        return served.getOrDefault(group.name(), new Scrape(List.of()));
    }

    boolean everyCapacityIsRight() {
        return layout.groups().stream().allMatch(group -> {
            Double capacity = of(group).value("capacity_messages_per_second");
            return capacity != null && Math.abs(capacity / group.capacity() - 1) < 0.1;
        });
    }

    /** For when nothing moves any more. */
    long inexactLags() {
        long now = System.currentTimeMillis();
        return layout.groups().stream()
                .filter(group -> !Objects.equals(of(group).value("lag_messages"), (double) group.unfinished(now)))
                .count();
    }

    /** Keeps the first polls, which ask about everything, apart from the rest. */
    void printStart() {
        Figures.print("lags absent or marked incomplete since the start", incompleteLags, "");
        incompleteLags = 0;
    }

    void print() {
        long now = System.currentTimeMillis();
        Figures.print("lags compared with the truth", lags, "");
        Figures.print("of those, absent or marked incomplete later on", incompleteLags, "");
        Figures.print("of those, not true within 15 s", wrongLags.size(), "");
        wrongLags.forEachEntry((when, count) -> Figures.print("  " + when, count, ""));
        Figures.print("late groups", lateAt.size(), "");
        List<Double> waits = lateAt.entrySet().stream()
                .map(late -> Math.max(0, explainedAt.getOrDefault(late.getKey(), now) - late.getValue()) / 1000.0)
                .toList();
        Figures.print("late to the right cause, median", Figures.median(waits), "s");
        Figures.print("late to the right cause, longest", Collections.max(waits), "s");
        Figures.print("causes compared with the truth", causes, "");
        wrongCauses.forEachEntry((what, count) -> Figures.print("wrong: " + what, count, ""));
    }
}
