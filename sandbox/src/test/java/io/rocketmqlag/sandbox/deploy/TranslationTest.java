package io.rocketmqlag.sandbox.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The Chinese notification, on every text that the rules' own tests see them render. */
class TranslationTest {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

    private final List<String> english = Checkout.files("alerts/tests", "*.test.yml").stream()
            .flatMap(file -> Node.parse(Checkout.read(file)).list("tests").stream())
            .flatMap(test -> test.list("alert_rule_test").stream())
            .flatMap(check -> check.list("exp_alerts").stream())
            .flatMap(alert -> Stream.of("description", "advice").map(name -> alert.text("exp_annotations", name)))
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();

    @Test
    void everySentenceIsTranslatedAndKeepsItsNumbers() {
        List<String> chinese = translated();
        assertThat(english).isNotEmpty().hasSameSizeAs(chinese);
        for (int i = 0; i < english.size(); i++) {
            assertThat(chinese.get(i)).containsPattern("\\p{IsHan}").doesNotContainPattern("\\b[a-z]+ [a-z]+\\b");
            assertThat(numbers(chinese.get(i))).as(chinese.get(i)).containsAll(numbers(english.get(i)));
        }
    }

    private List<String> translated() {
        List<Map<String, Object>> alerts = english.stream()
                .map(text -> Map.<String, Object>of("annotations", Map.of("text", text)))
                .toList();
        Path data = Workspace.write(
                Workspace.folder("translation").resolve("data.json"), new Gson().toJson(Map.of("alerts", alerts)));
        return Tool.named("amtool")
                .with("template", "render", "--template.data=" + data)
                .with("--template.glob=" + Programs.inCheckout("alerts/alertmanager/templates") + "/*.tmpl")
                .with(
                        "--template.text={{ range .Alerts }}{{ template \"rocketmq.zh.sentences\" .Annotations.text }}\n{{ end }}")
                .output()
                .lines()
                .toList();
    }

    private static List<String> numbers(String text) {
        return NUMBER.matcher(text).results().map(MatchResult::group).toList();
    }
}
