package io.rocketmqlag.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedPoliciesTest {
    private static final Map<String, String> FLAGS = Map.of("namesrv", "a:1", "groups.include", "pay-1");

    private final Settings bare = Layers.load(null, Map.of(), FLAGS);

    @Test
    void aCommandGetsEveryLimitAndTeam_andKeepsItsOwnChoiceOfGroups(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("my.conf"), """
                namesrv = "a:1"
                groups.abandoned-after = 3d
                groups.teams = [{ match = ["pay-*", "ns%支付|?"], team = "支付 team" }]
                groups.policies = [
                  { match = pay-1, topic = ["a.b", "c*"], tier = latency-sensitive, grace = 0s, team = own }
                  { match = "*", tier = best-effort, max-delay = 1500ms, drain-within = 2h, expected-consume-time = 20ms }
                ]
                """);
        Settings running = Layers.load(file, Map.of(), Map.of());
        GroupRules theirs = running.groups();

        assertThat(SharedPolicies.adopt(null, Map.of(), FLAGS, SharedPolicies.write(running))
                        .groups())
                .isEqualTo(new GroupRules(
                        bare.groups().include(),
                        bare.groups().exclude(),
                        theirs.policies(),
                        theirs.teams(),
                        Duration.ofDays(3)));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 24})
    void aCommandKeepsTheAbandonedAfterThatItWasGiven_evenTheDefault(int hours) {
        Settings running = Layers.load(null, Map.of(), Map.of("namesrv", "a:1", "groups.abandoned-after", "3d"));
        Map<String, String> own = Map.of("RLE_GROUPS_ABANDONED_AFTER", hours + "h");

        assertThat(SharedPolicies.adopt(null, own, FLAGS, SharedPolicies.write(running))
                        .groups()
                        .abandonedAfter())
                .hasHours(hours);
    }

    @Test
    void aShardSaysThatItIsOne() {
        Settings shard = Layers.load(null, Map.of(), Map.of("namesrv", "a:1", "shard.count", "2"));

        assertThat(SharedPolicies.sharded(SharedPolicies.write(shard))).isTrue();
        assertThat(SharedPolicies.sharded(SharedPolicies.write(bare))).isFalse();
    }

    @Test
    void textThatIsNotJsonIsRefused_soItCannotIncludeAFile() {
        assertThatThrownBy(() -> SharedPolicies.adopt(null, Map.of(), FLAGS, "include \"other.conf\""))
                .isInstanceOf(ConfigError.class)
                .hasMessageContaining("the running exporter's policies");
    }
}
