package io.rocketmqlag.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The settings that the manual and the example show are ones that the exporter takes. */
class DocumentedSettingsTest {
    private static final Path ROOT = Path.of("..");

    @TempDir
    Path folder;

    private static Stream<String> inManual(String regex) throws IOException {
        StringBuilder text = new StringBuilder(Files.readString(ROOT.resolve("README.md")))
                .append(Files.readString(ROOT.resolve("README.zh-CN.md")));
        try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
            for (Path page :
                    pages.filter(path -> path.toString().endsWith(".md")).toList()) {
                text.append(Files.readString(page));
            }
        }
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    @Test
    void everyExampleLoads() throws IOException {
        List<String> examples = Stream.concat(
                        inManual("(?s)```hocon\n(.*?)```"),
                        Stream.of(Files.readString(Path.of("src/release/example.conf"))))
                .toList();
        Path any = Files.writeString(folder.resolve("any"), "text");
        assertThat(examples).hasSizeGreaterThan(4).allSatisfy(example -> {
            Path file = Files.writeString(
                    folder.resolve("example.conf"),
                    example.replaceAll("-file = \"[^\"]*\"", "-file = \"" + any + "\""));
            assertThat(Layers.load(file, Map.of(), Map.of("namesrv", "a:1")).nameServers())
                    .containsExactly("a:1");
        });
    }

    @Test
    void everyKeyAndVariableThatIsNamedExists() throws IOException {
        Set<String> keys = ConfigFactory.parseResources("defaults.conf").entrySet().stream()
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        assertThat(inManual("`((?:groups|queue-detail|brokers|stacks|trace|acl|tls|web|shard|limits)\\.[a-z.-]+)[` ]"))
                .isNotEmpty()
                .isSubsetOf(keys);
        assertThat(inManual("RLE_((?!CONFIG_FILE)[A-Z_]+)"))
                .isNotEmpty()
                .isSubsetOf(keys.stream()
                        .map(key -> key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"))
                        .toList());
    }
}
