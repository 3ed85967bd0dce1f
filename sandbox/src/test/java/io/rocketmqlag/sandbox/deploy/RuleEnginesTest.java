package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** What other rule engines and operators do to the rules. */
class RuleEnginesTest {
    private static final Yaml YAML = new Yaml();

    @SuppressWarnings("unchecked")
    private static Stream<Map<String, Object>> each(Map<String, Object> parent, String key) {
        return ((List<Map<String, Object>>) parent.getOrDefault(key, List.of())).stream();
    }

    @SuppressWarnings("unchecked")
    private static void label(Map<String, Object> holder, String key) {
        ((Map<String, Object>) holder.computeIfAbsent(key, none -> new HashMap<>())).put("namespace", "monitoring");
    }

    private static Stream<Map<String, Object>> groups() {
        return Checkout.rules().stream().flatMap(file -> each(YAML.load(Checkout.read(file)), "groups"));
    }

    @Test
    void noGroupIsOverMimirsLimitOfTwentyRules() {
        assertThat(groups())
                .isNotEmpty()
                .allSatisfy(group -> assertThat(each(group, "rules")).hasSizeLessThanOrEqualTo(20));
    }

    /** An engine may show a rule's result only at its next evaluation, so each step of a chain would delay a page. */
    @Test
    void theBacklogPagesFireWithoutAnyRecordingRule() {
        Path folder = Workspace.folder("alerts-only");
        List<Map<String, Object>> alerts = groups().flatMap(group -> each(group, "rules"))
                .filter(rule -> rule.containsKey("alert"))
                .toList();
        Workspace.write(
                folder.resolve("rules.yml"),
                new Gson().toJson(Map.of("groups", List.of(Map.of("name", "alerts", "rules", alerts)))));
        Path test = Workspace.write(folder.resolve("test.yml"), """
                rule_files: [rules.yml]
                tests:
                  - interval: 1m
                    input_series:
                      - series: rocketmq_consumergroup_backlog_state{cluster="c",group="g",topic="t",tier="latency-sensitive"}
                        values: "2"
                    promql_expr_test:
                      - expr: count by (alertname) (ALERTS{alertstate="firing"})
                        exp_samples:
                          - { labels: '{alertname="RocketMQBacklogSustained"}', value: 1 }
                          - { labels: '{alertname="RocketMQBacklogSpike"}', value: 1 }
                """);

        assertThat(Tool.named("promtool").with("test", "rules", test.toString()).output())
                .contains("SUCCESS");
    }

    @Test
    void theRuleTestsPassWithALabelAddedToEveryRule() {
        Path folder = Workspace.folder("labelled");
        for (Path file : Checkout.rules()) {
            Map<String, Object> rules = YAML.load(Checkout.read(file));
            each(rules, "groups").flatMap(group -> each(group, "rules")).forEach(rule -> label(rule, "labels"));
            Workspace.write(folder.resolve(file.getFileName()), new Gson().toJson(rules));
        }
        for (Path file : Checkout.files("alerts/tests", "*.test.yml")) {
            // "0x6" is six more zeros to promtool, and a hexadecimal number to this parser.
            Map<String, Object> tests =
                    YAML.load(Checkout.read(file).replaceAll("(?m)values: (0x\\d+)$", "values: '$1'"));
            each(tests, "tests")
                    .flatMap(test -> each(test, "alert_rule_test"))
                    .flatMap(check -> each(check, "exp_alerts"))
                    .forEach(alert -> label(alert, "exp_labels"));
            Path labelled =
                    Workspace.write(folder.resolve("tests").resolve(file.getFileName()), new Gson().toJson(tests));
            assertThat(Tool.named("promtool")
                            .with("test", "rules", labelled.toString())
                            .output())
                    .contains("SUCCESS");
        }
    }
}
