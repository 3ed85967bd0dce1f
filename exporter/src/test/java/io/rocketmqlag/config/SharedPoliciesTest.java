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

class SharedPoliciesTest {
    private final Settings bare = Layers.load(null, Map.of(), Map.of("namesrv", "a:1", "groups.include", "pay-1"));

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

        assertThat(SharedPolicies.adopt(bare, SharedPolicies.write(running)).groups())
                .isEqualTo(new GroupRules(
                        bare.groups().include(),
                        bare.groups().exclude(),
                        theirs.policies(),
                        theirs.teams(),
                        Duration.ofDays(3)));
    }

    @Test
    void aCommandKeepsTheAbandonedAfterThatItWasGiven() {
        Settings own = Layers.load(null, Map.of(), Map.of("namesrv", "a:1", "groups.abandoned-after", "2h"));

        assertThat(SharedPolicies.adopt(own, SharedPolicies.write(bare))
                        .groups()
                        .abandonedAfter())
                .hasHours(2);
    }

    @Test
    void aShardSaysThatItIsOne() {
        Settings shard = Layers.load(null, Map.of(), Map.of("namesrv", "a:1", "shard.count", "2"));

        assertThat(SharedPolicies.sharded(SharedPolicies.write(shard))).isTrue();
        assertThat(SharedPolicies.sharded(SharedPolicies.write(bare))).isFalse();
    }

    @Test
    void textThatIsNotJsonIsRefused_soItCannotIncludeAFile() {
        assertThatThrownBy(() -> SharedPolicies.adopt(bare, "include \"other.conf\""))
                .isInstanceOf(ConfigError.class)
                .hasMessageContaining("the running exporter's policies");
    }
}
