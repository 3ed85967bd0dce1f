package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.process.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the rules, dashboards and docs name exists. */
class NamesTest {
    private final List<Path> shipped = join(Checkout.rules(), Checkout.dashboards());
    private final List<Path> docs = join(
            Checkout.files("docs", "*.md"),
            Checkout.files(".", "*").stream()
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList());
    private final List<Path> everything =
            join(join(shipped, docs), Checkout.files("alerts/alertmanager", "*.{yml,tmpl}"));

    @Test
    void metricsAreInTheReference() {
        Set<String> metrics = new HashSet<>();
        Path reference = Programs.inCheckout("docs/metrics.md");
        find(reference, "(?m)^\\| `(rocketmq_\\w+)` \\|").forEach(metrics::add);
        find(reference, "(?m)^\\| `(rocketmq_\\w+)` \\|[^|]*\\| Histogram")
                .forEach(name -> metrics.addAll(List.of(name + "_bucket", name + "_sum", name + "_count")));

        assertKnown(shipped, "(?<![:\\w])(rocketmq_\\w+)", metrics);
        // The docs also name other exporters' metrics, and the bare prefixes of these.
        assertKnown(docs, "\\b(rocketmq_(?:consumergroup|exporter)_\\w*[a-z])\\b", metrics);
    }

    @Test
    void recordingRulesAreShipped() {
        assertKnown(everything, "\\b(\\w+:rocketmq_\\w+:\\w+)", rules("record"));
    }

    @Test
    void alertsAreShipped() {
        assertKnown(everything, "(?<![@\\w])(RocketMQ[A-Z][a-z]\\w+)\\b(?!\\.[*+]|[(*])", rules("alert"));
    }

    @Test
    void runbooksAndOtherPagesNamedByRulesAndDashboardsExist() {
        assertEach(shipped, "(docs/[\\w-]+\\.md(?:#[\\w-]+)?)", mention -> exists(Programs.inCheckout("."), mention));
    }

    @Test
    void linksBetweenPagesLeadSomewhere() {
        assertEach(docs, "]\\((?!\\w+:)([^)\\s]+)\\)", mention -> exists(mention.file(), mention));
    }

    private record Mention(Path file, String name) {}

    private static void assertKnown(List<Path> files, String regex, Set<String> known) {
        assertEach(files, regex, mention -> known.contains(mention.name()));
    }

    private static void assertEach(List<Path> files, String regex, Predicate<Mention> exists) {
        assertThat(files.stream().flatMap(file -> find(file, regex).distinct().map(name -> new Mention(file, name))))
                .isNotEmpty()
                .filteredOn(exists.negate())
                .as("names of nothing")
                .isEmpty();
    }

    /** Follows a link from a page or a folder. */
    private static boolean exists(Path from, Mention link) {
        String[] parts = link.name().split("#", 2);
        Path folder = Files.isDirectory(from) ? from : from.getParent();
        Path target = parts[0].isEmpty() ? from : folder.resolve(parts[0]);
        return Files.exists(target) && (parts.length == 1 || anchors(target).anyMatch(parts[1]::equals));
    }

    private static Stream<String> anchors(Path page) {
        return find(page, "(?m)^#+ (.*)")
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'));
    }

    private static Set<String> rules(String kind) {
        return Checkout.rules().stream()
                .flatMap(file -> find(file, "(?m)^ *- " + kind + ": (\\S+)"))
                .collect(Collectors.toSet());
    }

    private static Stream<String> find(Path file, String regex) {
        return Pattern.compile(regex).matcher(Checkout.read(file)).results().map(match -> match.group(1));
    }

    private static List<Path> join(List<Path> first, List<Path> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
