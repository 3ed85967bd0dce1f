package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.monitor.Alertmanager;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two deployments named DefaultCluster under one Prometheus. One is stalled, and the other has 300 groups of 20 teams. */
@Order(Turn.OWN_CLUSTER)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TeamsIT {
    private static final String NAME = "DefaultCluster";
    private static final String ODD = "eu%订单|1";
    private static final String PAGE_AT_ONCE = "max-delay = 2s, grace = 0s";
    private static final String TEAMS = IntStream.range(0, 20)
            .mapToObj(team -> "{ match = \"t%d-*\", team = team%d }".formatted(team, team))
            .collect(Collectors.joining(
                    ", ", "web.grafana-url = \"http://127.0.0.1/grafana\"\ngroups.teams = [", "]\n"));

    private final Receiver receiver = new Receiver();
    private Cluster stalled;
    private Cluster healthy;
    private Stage stage;
    private Watch teams;
    private Prometheus unnamed;
    private Prometheus named;

    private static Cluster cluster() {
        return Cluster.of(Release.V5)
                .withoutPop()
                .masters(1)
                .brokerSetting("brokerClusterName", NAME)
                .brokerSetting("flushConsumerOffsetInterval", 500)
                .start();
    }

    private static String policies(String override) {
        return "groups.policies = [%s { match = [orders, t7-7, \"eu%%*\"], %s }]".formatted(override, PAGE_AT_ONCE);
    }

    @BeforeAll
    void stage() {
        stalled = cluster();
        try (Stage first = new Stage(stalled)) {
            Topic orders = first.topic("orders", 1);
            first.group("orders").commit(orders, 0);
            orders.send(50);
        }
        stalled.admin().close();

        healthy = cluster();
        stage = new Stage(healthy);
        Topic orders = stage.topic("orders", 1);

        Topic waiting = stage.topic("waiting", 1);
        waiting.send(5);
        stage.groups(IntStream.range(0, 300)
                        .mapToObj(i -> "t" + i % 20 + "-" + i)
                        .toList())
                .forEach(group -> group.commit(waiting, 5));
        // The newest brokers refuse to create such a name, and still load it from their files.
        Server broker = healthy.masters().get(0);
        Wait.until("the offsets are on disk")
                .until(() -> Files.readString(broker.store().resolve("config/consumerOffset.json"))
                        .contains("waiting@t19-299"));
        broker.kill();
        for (String file : List.of("subscriptionGroup.json", "consumerOffset.json")) {
            Path path = broker.store().resolve("config").resolve(file);
            Unchecked.run(() -> Files.writeString(path, Files.readString(path).replace("t19-299", ODD)));
        }
        broker.restart();
        stage.group("t7-7").commit(waiting, 0);
        Wait.until("the producer has found it")
                .until(() -> waiting.send(waiting.queues().get(0), "plain") != null);

        stage.group("orders").establish(orders).member(orders).push(Work.instant());
        orders.flow(20);

        teams = new Watch(Exporter.of(healthy.namesrv()).config(TEAMS + policies("")));
        ExporterSpec other = Exporter.of(stalled.namesrv()).config(policies(""));
        unnamed = stage.own(Prometheus.start(
                Duration.ofSeconds(2), List.of(teams.exporter(), stage.own(other.start())), List.of()));
        Exporter renamed = stage.own(other.config("language = zh-CN\ncluster-names { DefaultCluster = 华东 }")
                .start());
        named = stage.own(Prometheus.start(
                Duration.ofSeconds(2),
                List.of(teams.exporter(), renamed),
                List.of(stage.own(Alertmanager.start(receiver.url())))));
    }

    @AfterAll
    void close() {
        Closing.all(teams, stage, healthy, stalled);
    }

    private Receiver.Alert awaitPage(String group) {
        return Wait.until(group + " has paged")
                .until(() -> receiver.about(group), pages -> !pages.isEmpty())
                .get(0)
                .alert();
    }

    @Test
    @Order(1)
    void withoutNamesTheClashIsReportedAndTheStallStillPages() {
        Wait.until("both alerts are raised").untilAsserted(() -> {
            Scrape alerts = unnamed.query("ALERTS").where("cluster", NAME);
            // A Prometheus that has just started writes no ALERTS of a group for two of its intervals.
            assertThat(unnamed.api("alerts").toString()).contains("\"RocketMQClusterNameClash\"");
            assertThat(alerts.group("orders").where("alertstate", "firing").labels("ALERTS", "alertname"))
                    .contains("RocketMQBacklogSustained");
        });
    }

    @Test
    @Order(1)
    void withANameThePageNamesTheRightOneInItsLanguage() {
        Receiver.Alert page = awaitPage("orders");

        assertThat(receiver.about("orders"))
                .map(each -> each.alert().labels().get("cluster"))
                .containsOnly("华东");
        assertThat(page.annotations().get("description")).contains("堆积 50 条消息");
        assertThat(page.annotations().get("advice")).contains("[no_consumers] 没有");
        assertThat(named.api("alerts").toString()).doesNotContain("RocketMQClusterNameClash");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", ODD})
    @Order(2)
    void everyLinkOfAPageOpensTheRightPlace(String group) {
        Receiver.Alert page = awaitPage(group);
        URI runbook = URI.create(page.annotations().get("runbook_url"));

        assertThat(open(URI.create(page.annotations().get("group_url")))
                        .select("h1")
                        .text())
                .isEqualTo(group);
        assertThat(open(runbook).getElementById(runbook.getFragment()).text()).isEqualTo("no_consumers");
        if (group.equals(ODD)) {
            HttpUrl dashboard = HttpUrl.get(page.annotations().get("dashboard_url"));
            assertThat(Stream.of(
                            dashboard.encodedPath(),
                            dashboard.queryParameter("var-cluster"),
                            dashboard.queryParameter("var-group")))
                    .containsExactly("/grafana/d/rocketmq-group", NAME, ODD);
            assertThat(System.currentTimeMillis())
                    .isBetween(
                            Long.valueOf(dashboard.queryParameter("from")),
                            Long.valueOf(dashboard.queryParameter("to")));
        }
    }

    private static Document open(URI link) {
        return Jsoup.parse(new Http(link.getAuthority())
                .text(link.getRawPath() + (link.getRawQuery() == null ? "" : "?" + link.getRawQuery())));
    }

    @Test
    @Order(3)
    void anOverrideIsTakenUpAndABrokenSaveChangesNothing() throws IOException {
        assertThat(awaitPage("t7-7").labels()).containsEntry("team", "team7");
        Path file = teams.exporter().configFile();
        Consumer<Scrape> overridden = all -> {
            assertThat(all.group("t7-27").value("max_delay_seconds")).isEqualTo(7200);
            assertThat(all.group("t7-27").labels("info", "team")).containsExactly("team7");
        };

        long savedAt = System.currentTimeMillis();
        Files.writeString(file, TEAMS + policies("{ match = t7-27, max-delay = 2h },"));
        teams.eventually(overridden);
        System.out.printf("The override was in force after %d ms.%n", System.currentTimeMillis() - savedAt);

        Files.writeString(file, TEAMS + policies("{ match = t7-27, max-delay = 3 },"));
        teams.exporter().process().signal("HUP");
        overridden.accept(teams.eventually(
                all -> assertThat(all.value("config_last_reload_successful")).isZero()));

        assertThat(teams.log()).contains("max-delay = 3 is ambiguous");
        assertThat(teams.exporter().http().text("/")).contains("old one stays in force");
        double refusedAt = System.currentTimeMillis() / 1000.0;
        Wait.until("the page has been evaluated since")
                .until(() -> named.query("max(timestamp(ALERTS{group='t7-7'}))").value("") > refusedAt);
        assertThat(receiver.about("t7-7")).map(each -> each.alert().status()).containsExactly("firing");
    }
}
