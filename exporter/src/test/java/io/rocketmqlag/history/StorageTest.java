package io.rocketmqlag.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import io.rocketmqlag.collect.Rig;
import io.rocketmqlag.collect.Trouble;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.Remembered;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    private static final List<String> OWN = List.of("ns:1");
    private static final Path SAMPLE = Path.of("src/test/resources/data-format-1");

    /** When the sample was written, by the rig's clock. */
    private static final long THEN = 1_000_600_000L;

    @TempDir
    Path folder;

    private Path copyOfSample() throws IOException {
        Path copy = Files.createTempDirectory(folder, "data");
        PathUtils.copyDirectory(SAMPLE, copy);
        return copy;
    }

    private static Map<Path, String> contents(Path data) throws IOException {
        try (Stream<Path> files = Files.walk(data)) {
            Map<Path, String> contents = new HashMap<>();
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith("lock"))
                    .toList()) {
                contents.put(file, HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
            return contents;
        }
    }

    private static void assertRunsWithout(Path data, List<String> nameServers, String why) throws IOException {
        Map<Path, String> before = contents(data);
        try (Storage storage = new Storage(data, nameServers)) {
            assertThat(storage.takeMemory()).isEqualTo(Memory.EMPTY);
            storage.save(() -> Memory.of(nameServers, THEN, List.of(), List.of()), true, THEN);
            assertThat(storage.working()).isFalse();
            assertThat(storage.problem()).contains(why).hasLineCount(1);
        }
        assertThat(contents(data)).isEqualTo(before);
    }

    /** The sample is never written again: it stands for the folders that users have. */
    @Test
    void theFirstFormatOpensWhole() throws IOException {
        Path data = copyOfSample();
        try (Storage storage = new Storage(data, List.of("ns:2", "ns:1"))) {
            StringWriter again = new StringWriter();
            storage.takeMemory().write(again);

            assertThat(storage.working()).isTrue();
            assertThat(objects(again.toString()))
                    .hasSizeGreaterThan(3)
                    .isEqualTo(objects(unzipped(data.resolve("memory.jsonl.gz"))));
            assertThat(storage.incidents().list("", ""))
                    .hasSize(3)
                    .allSatisfy(incident -> assertThat(objects(JSON.toJSONString(incident)))
                            .isEqualTo(objects(unzipped(data.resolve("incidents/" + incident.id() + ".json.gz")))));
        }
    }

    private static List<JSONObject> objects(String lines) {
        return lines.lines().map(JSON::parseObject).toList();
    }

    private static String unzipped(Path file) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void whatIsSavedIsPrivateAndComesBack() throws IOException {
        Path data = folder.resolve("new/data");
        Rig rig = new Rig();
        try (Storage storage = new Storage(data, OWN)) {
            rig.incidents = storage.incidents();
            Trouble.stage(Cause.SLOW_CONSUME, ConsumerKind.PUSH, false, rig);
            Memory memory = rig.stop();
            storage.save(() -> memory, false, rig.now);
        }
        try (Storage storage = new Storage(data, OWN);
                Stream<Path> files = Files.walk(data)) {
            assertThat(storage.takeMemory().groups()).map(Remembered::group).containsExactly("g");
            assertThat(storage.incidents().list("", ""))
                    .isEqualTo(rig.incidents.list("", ""))
                    .hasSize(1);
            assertThat(files)
                    .hasSize(7)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------"));
        }
    }

    @Test
    void aPeakThatMerelyGrowsIsSavedWithinAMinute_withoutWritingEachRecordAgain() throws IOException {
        Rig rig = new Rig();
        try (Storage storage = new Storage(folder, OWN)) {
            rig.incidents = storage.incidents();
            Trouble.stage(Cause.NO_CONSUMERS, ConsumerKind.PUSH, false, rig);
            rig.run(400);
            storage.save(() -> Memory.EMPTY, false, rig.now);
            Map<Path, String> records = contents(folder.resolve("incidents"));
            long peakAge = rig.incidents.list("", "").get(0).peakAge();

            rig.run(50);
            storage.save(() -> Memory.of(OWN, rig.now, List.of(), List.of()), false, rig.now);

            assertThat(rig.incidents.list("", "").get(0).peakAge()).isGreaterThan(peakAge);
            assertThat(contents(folder.resolve("incidents"))).hasSize(1).isEqualTo(records);
        }
        try (Storage storage = new Storage(folder, OWN)) {
            assertThat(storage.incidents().list("", "")).isEqualTo(rig.incidents.list("", ""));
        }
    }

    @Test
    void inAStormOpenRecordsShareOneFile_andAllComeBack() throws IOException {
        Rig rig = new Rig();
        rig.topic("t", 1);
        IntStream.range(0, 300).forEach(i -> rig.subscribe("g" + i, "t"));
        try (Storage storage = new Storage(folder, OWN)) {
            rig.incidents = storage.incidents();
            rig.start("");
            rig.a.send("t", 0, 5);
            for (int poll = 0; poll < 13; poll++) {
                rig.run(10);
                storage.save(() -> Memory.of(OWN, rig.now, List.of(), List.of()), false, rig.now);
            }
        }

        try (Storage storage = new Storage(folder, OWN);
                Stream<Path> files = Files.list(folder.resolve("incidents"))) {
            assertThat(files).hasSize(100);
            assertThat(storage.incidents().list("", ""))
                    .hasSize(300)
                    .allMatch(incident -> !incident.closed() && incident.cause().equals("no_consumers"));
        }
    }

    @Test
    void aFileCutAnywhereCostsOnlyWhatItHeld() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 120; round++) {
            Path data = copyOfSample();
            List<Path> files = contents(data).keySet().stream().sorted().toList();
            Path victim = files.get(round % files.size());
            byte[] whole = Files.readAllBytes(victim);
            Files.write(victim, Arrays.copyOf(whole, round < files.size() ? 0 : random.nextInt(whole.length - 1)));
            if (victim.getParent().equals(data)) {
                assertRunsWithout(data, OWN, victim.getFileName() + " is damaged");
            } else {
                try (Storage storage = new Storage(data, OWN)) {
                    assertThat(storage.takeMemory().groups()).isNotEmpty();
                    assertThat(storage.incidents().list("", "")).hasSize(2);
                    assertThat(storage.problem()).contains("damaged incident record");
                }
            }
        }
    }

    @Test
    void aFolderOfAnotherDeploymentANewerReleaseOrARunningExporterIsLeftAlone() throws IOException {
        Path data = copyOfSample();
        assertRunsWithout(data, List.of("other:1"), "belongs to the name servers ns:1");
        try (Storage first = new Storage(data, OWN)) {
            assertThat(first.working()).isTrue();
            assertRunsWithout(data, OWN, "another exporter is using it");
        }
        Files.writeString(data.resolve("format.json"), "{\"format\": 2, \"owner\": {}}");
        assertRunsWithout(data, OWN, "newer release");
        assertRunsWithout(data.resolve("format.json"), OWN, "a file is in its place");
    }

    @Test
    void aWriteThatFailsKeepsTheLastFileAndIsTriedAgain() throws IOException {
        Path data = copyOfSample();
        try (Storage storage = new Storage(data, OWN)) {
            Map<Path, String> before = contents(data);
            Path obstacle = Files.createDirectories(data.resolve("draft/in-the-way"));
            Supplier<Memory> memory = () -> Memory.of(OWN, THEN, List.of(), List.of());

            storage.save(memory, true, THEN);
            assertThat(storage.problem()).contains("cannot be written");
            assertThat(contents(data)).isEqualTo(before);

            Files.delete(obstacle);
            Files.delete(obstacle.getParent());
            storage.save(memory, true, THEN);
            assertThat(storage.working()).isTrue();
            assertThat(new DataFolder(data, OWN).memory().groups()).isEmpty();
        }
    }
}
