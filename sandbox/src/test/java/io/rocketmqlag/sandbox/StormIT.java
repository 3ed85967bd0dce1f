package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.Alertmanager;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.played.Layout;
import io.rocketmqlag.sandbox.played.PlayedCluster;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A hundred late groups, through the packaged jar, the shipped rules and the shipped routing. */
@Order(Turn.NO_CLUSTER)
class StormIT {
    @Test
    void aTeamGetsOneSummaryAndAQuietTeamStillGetsItsOwnPage() {
        Layout layout = Layout.of(2, 300);
        layout.timeline().startStorm(System.currentTimeMillis() - 600_000);
        Receiver receiver = new Receiver();
        String lone = layout.groups().get(0).name();
        String address = Ports.address(Ports.next());
        try (PlayedCluster cluster = new PlayedCluster(layout);
                Exporter exporter = Exporter.of(cluster.namesrv())
                        .config("groups.policies = [{ match = \"*\", grace = 10s, drain-within = 1m }]")
                        .config("groups.teams = [{ match = \"%s\", team = payments }, { match = \"*\", team = shop }]"
                                .formatted(lone))
                        .listenOn(address)
                        .start();
                Alertmanager alertmanager = Alertmanager.start(receiver.url());
                Prometheus prometheus =
                        Prometheus.start(Duration.ofSeconds(5), List.of(exporter), List.of(alertmanager))) {
            Wait.until("both teams are paged")
                    .until(() -> !receiver.about(lone).isEmpty()
                            && !receiver.to("/pager").isEmpty());

            assertThat(receiver.about(lone).get(0).alert().annotations().get("description"))
                    .contains("has a lag of");
            Wait.until("the pages that the summary stands for are firing")
                    .until(() -> prometheus
                                    .query("count(ALERTS{alertname='RocketMQBacklogSustained',held='storm'}) > 50")
                                    .value("")
                            != null);
            assertThat(receiver.to("/pager")).singleElement().satisfies(page -> {
                Map<String, String> text = page.alert().annotations();
                assertThat(page.alert().labels())
                        .containsEntry("alertname", "RocketMQBacklogStorm")
                        .containsEntry("team", "shop");
                assertThat(text.get("description"))
                        .matches("\\d+ groups are paging at once.* Among them: team\\S+, team.*");
                assertThat(text.get("advice"))
                        .containsPattern("(?m)^\\[slow_consume ×\\d+] team\\S+: A message takes")
                        .doesNotContain("{");
                assertThat(text.get("advice_zh")).contains("每条消息耗时").doesNotContain("{");
                assertThat(text.get("group_url")).isEqualTo(exporter.http().url("/?q=team%3Ashop"));
            });

            Wait.until("the exporter has heard the members of every slow group")
                    .untilAsserted(() -> assertThat(exporter.scrape()
                                    .named("cause")
                                    .where("cause", "slow_consume")
                                    .samples())
                            .hasSize(100));
            try (Prometheus restarted = Prometheus.start(Duration.ofSeconds(1), List.of(exporter), List.of())) {
                assertThat(Wait.until("a Prometheus that starts in the storm has its pages")
                                .until(() -> teamsOfSustainedPages(restarted), teams -> teams.size() > 50))
                        .containsOnly("payments", "shop, held");
            }

            Child diagnose = Exporter.of(cluster.namesrv()).listenOn(address).command("diagnose");
            assertThat(diagnose.exitCode()).as(diagnose::log).isOne();
            assertThat(diagnose.stderr()).contains("Using what the exporter at").doesNotContain("Sampling");
            assertThat(diagnose.stdout().lines().filter(line -> line.matches(".* late .* slow_consume .*")))
                    .hasSize(100);
        }
    }

    /** From the API, since a Prometheus that has just started writes no ALERTS. */
    private static List<String> teamsOfSustainedPages(Prometheus prometheus) {
        return prometheus.api("alerts").getAsJsonObject().getAsJsonArray("alerts").asList().stream()
                .map(alert -> alert.getAsJsonObject().getAsJsonObject("labels"))
                .filter(labels -> labels.get("alertname").getAsString().equals("RocketMQBacklogSustained"))
                .map(labels -> labels.get("team").getAsString() + (labels.has("held") ? ", held" : ""))
                .toList();
    }
}
