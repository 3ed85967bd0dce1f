package io.rocketmqlag.sandbox.monitor;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Samples of the Prometheus text format. A name may leave out rocketmq_consumergroup_ or rocketmq_exporter_. */
public record Scrape(List<Sample> samples) {
    /** One line. Label values keep their escapes. */
    public record Sample(String name, Map<String, String> labels, double value) {
        @Override
        public String toString() {
            return name + labels + " " + value;
        }
    }

    private static final Pattern LINE = Pattern.compile("([\\w:]+)(?:\\{(.*)})? (\\S+)");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    public static Scrape parse(String text) {
        return new Scrape(text.lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(Scrape::sample)
                .toList());
    }

    public Scrape group(String name) {
        return where("group", name);
    }

    public Scrape where(String label, String value) {
        return filter(sample -> value.equals(sample.labels().get(label)));
    }

    public Scrape named(String name) {
        Set<String> names = Set.of(name, "rocketmq_consumergroup_" + name, "rocketmq_exporter_" + name);
        return filter(sample -> names.contains(sample.name()));
    }

    /** The sum of the series of this name, or null when there is none. */
    public @Nullable Double value(String name) {
        return named(name).samples.stream()
                .map(Sample::value)
                .reduce(Double::sum)
                .orElse(null);
    }

    /** The values that a label has on the series of this name. */
    public Set<String> labels(String name, String label) {
        return named(name).samples.stream()
                .map(sample -> sample.labels().getOrDefault(label, ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Set<String> causes() {
        return labels("cause", "cause");
    }

    public Scrape filter(Predicate<Sample> test) {
        return new Scrape(samples.stream().filter(test).toList());
    }

    @Override
    public String toString() {
        return samples.stream().map(Sample::toString).collect(Collectors.joining("\n"));
    }

    static double number(String text) {
        return Double.parseDouble(text.replace("Inf", "Infinity"));
    }

    private static Sample sample(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Not a sample: " + line);
        }
        Map<String, String> labels = new TreeMap<>();
        if (parts.group(2) != null) {
            LABEL.matcher(parts.group(2)).results().forEach(label -> labels.put(label.group(1), label.group(2)));
        }
        return new Sample(parts.group(1), labels, number(parts.group(3)));
    }
}
