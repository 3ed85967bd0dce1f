package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(Turn.QUIET_CLUSTER)
class ShardsIT {
    private static final int GROUPS = 30;

    @Test
    void threeShardsTogetherServeExactlyWhatOneExporterServes() {
        try (Stage stage = new Stage(SharedCluster.DEFAULT.get())) {
            Topic topic = stage.topics(List.of("shards-events"), 1).get(0);
            topic.send(2 * GROUPS);
            List<Group> groups = stage.groups(
                    IntStream.range(0, GROUPS).mapToObj(i -> "shards-" + i).toList());
            IntStream.range(0, GROUPS).forEach(i -> groups.get(i).commit(topic, i));

            List<Scrape.Sample> whole = lagServedBy(stage, 0, 1);
            assertThat(whole).hasSize(GROUPS);
            List<List<Scrape.Sample>> parts = IntStream.range(0, 3)
                    .parallel()
                    .mapToObj(shard -> lagServedBy(stage, shard, 3))
                    .toList();
            assertThat(parts).allSatisfy(part -> assertThat(part).isNotEmpty());
            assertThat(parts.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(whole);

            assertThat(groupsInDiagnose(stage, 1))
                    .as("from an exporter's table")
                    .isEqualTo(GROUPS);
            assertThat(groupsInDiagnose(stage, 3)).as("beside a shard").isEqualTo(GROUPS);
        }
    }

    private static int groupsInDiagnose(Stage stage, int shards) {
        ExporterSpec spec = Watch.spec(stage.cluster().namesrv(), "shards-*")
                .env("RLE_SHARD_COUNT", String.valueOf(shards))
                .listenOn(Ports.address(Ports.next()));
        try (Watch watch = new Watch(spec)) {
            watch.awaitPolls(1);
            Child diagnose = spec.command("diagnose", "--json");
            assertThat(diagnose.exitCode()).as(diagnose::log).isLessThan(2);
            assertThat(diagnose.stderr().contains("Sampling")).as(diagnose::log).isEqualTo(shards > 1);
            return JsonParser.parseString(diagnose.stdout())
                    .getAsJsonObject()
                    .getAsJsonArray("groups")
                    .size();
        }
    }

    private static List<Scrape.Sample> lagServedBy(Stage stage, int shard, int count) {
        try (Watch watch = new Watch(Watch.spec(stage.cluster().namesrv(), "shards-*")
                .env("RLE_SHARD_COUNT", String.valueOf(count))
                .env("RLE_SHARD_INDEX", "exporter-" + shard))) {
            return watch.eventually(all -> {
                        assertThat(all.value("broker_up")).isEqualTo(2);
                        assertThat(all.named("lag_complete").samples())
                                .isNotEmpty()
                                .allMatch(sample -> sample.value() == 1);
                        assertThat(all.where("shard", String.valueOf(shard)).value("shards"))
                                .isEqualTo(count);
                    })
                    .named("lag_messages")
                    .samples();
        }
    }
}
