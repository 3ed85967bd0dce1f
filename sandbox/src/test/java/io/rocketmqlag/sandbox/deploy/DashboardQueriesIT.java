package io.rocketmqlag.sandbox.deploy;

import static io.rocketmqlag.sandbox.DemoStack.ODD;
import static io.rocketmqlag.sandbox.DemoStack.STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Comparators;
import io.rocketmqlag.sandbox.DemoStack;
import io.rocketmqlag.sandbox.Turn;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Incident;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The dashboards' queries on the Prometheus of {@link DemoStack}. */
@Order(Turn.LAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardQueriesIT {
    private static final String OVERVIEW = "rocketmq-overview";
    private static final String GROUP = "rocketmq-group";
    private static final String LATENCY = "rocketmq-latency";

    private static final Set<String> RIGHTLY_EMPTY = Set.of(
            // The exporter and the brokers are healthy.
            OVERVIEW + ": Exporter and broker alerts",
            GROUP + ": Exporter and broker alerts",
            LATENCY + ": Exporter and broker alerts",
            // There is no proxy and no POP group.
            OVERVIEW + ": Exporters, name servers and proxies: C",
            GROUP + ": Expired, stranded and unacknowledged messages: C",
            // Nothing has outlived the retention, and nothing is abandoned.
            GROUP + ": Expired, stranded and unacknowledged messages: A",
            OVERVIEW + ": Backlogs that never page: A");

    private static final String FAILED_REQUESTS = OVERVIEW + ": Requests to RocketMQ: B";

    private final Map<String, Dashboard> dashboards =
            Dashboard.all().stream().collect(Collectors.toMap(Dashboard::uid, dashboard -> dashboard));
    private final List<String> groups = Stream.concat(
                    Stream.of(ODD, STALLED), Arrays.stream(Incident.values()).map(Incident::group))
            .toList();
    private final DemoStack demo = DemoStack.get();
    private final Prometheus prometheus = demo.prometheus();

    @Test
    @Order(1)
    void everyQueryReturnsData() {
        Set<String> empty = new TreeSet<>();
        views(Instant.now()).forEach(view -> empty.addAll(view.queries().keySet()));
        assertThat(empty).containsAll(RIGHTLY_EMPTY);
        empty.remove(FAILED_REQUESTS); // Its turn comes when a broker is down.

        // The time to drain is there only while the burst drains, so the dashboards are looked at from the start on.
        Iterator<Instant> moments = Stream.iterate(demo.since(), at -> at.plusSeconds(5))
                .map(at -> Comparators.min(at, Instant.now()))
                .iterator();
        Consumer<Instant> look = at -> views(at)
                .forEach(view -> view.queries().forEach((name, query) -> {
                    if (empty.contains(name) && !query.get().isEmpty()) {
                        empty.remove(name);
                    }
                }));
        look.accept(Instant.now());
        Wait.until("every query has returned data")
                .atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> {
                    look.accept(moments.next());
                    assertThat(empty).containsExactlyInAnyOrderElementsOf(RIGHTLY_EMPTY);
                });
    }

    @Test
    @Order(2)
    void twoReplicasDoubleNothing() {
        Wait.until("the panels count everything once").untilAsserted(() -> {
            assertThat(view(OVERVIEW).values("Groups watched")).containsExactly((double) groups.size());
            assertThat(view(OVERVIEW).values("Exporter sees")).containsExactly(1.0);
            assertThat(view(OVERVIEW).values("Brokers")).containsExactly(1.0, 1.0);
            assertThat(group(ODD).values("Lag")).containsExactly(10.0);
            assertThat(group(Incident.TOO_MANY_CONSUMERS.group()).values("Consumers against queues"))
                    .containsExactly(5.0);
            assertThat(group(Incident.TOO_FEW_THREADS.group()).values("Threads against those needed"))
                    .containsExactly(1.0);
            assertThat(group(Incident.TOO_FEW_THREADS.group()).values("Consume threads by state").stream()
                            .mapToDouble(Double::doubleValue)
                            .sum())
                    .isEqualTo(1.0);
        });
    }

    @Test
    @Order(2)
    void theLateGroupIsToldFromTheHealthyOne() {
        String late = Incident.SLOW_DOWNSTREAM.group();
        String healthy = Incident.HEALTHY.group();
        Wait.until("the panels tell them apart").untilAsserted(() -> {
            assertThat(view(OVERVIEW).panel("Backlogs, worst first"))
                    .map(row -> row.labels().get("group"))
                    .contains(late)
                    .doesNotContain(healthy);
            assertThat(view(LATENCY).panel("Groups, least on time first"))
                    .map(row -> row.labels().get("group") + (row.value() > 0 ? " late" : " on time"))
                    .containsExactlyInAnyOrder(late + " late", STALLED + " late", healthy + " on time");
            assertThat(view(LATENCY, Map.of("group", healthy))
                            .values("Least time on time")
                            .get(0))
                    .isGreaterThan(0.8);
            assertThat(view(LATENCY, Map.of("group", late))
                            .values("Least time on time")
                            .get(0))
                    .isLessThan(0.2);
        });
    }

    @Test
    @Order(2)
    void aNameWithAPercentSignAndABarSelectsOnlyItself() {
        Wait.until("only that group is listed")
                .untilAsserted(() -> assertThat(
                                view(OVERVIEW, Map.of("group", ODD)).panel("Groups and topics"))
                        .map(row -> row.labels().get("group"))
                        .containsExactly(ODD));
    }

    @Test
    @Order(2)
    void withoutDataNoTileShowsANumber() {
        Instant beforeTheFirstScrape = Instant.now().minus(Duration.ofHours(1));
        for (View blind : views(beforeTheFirstScrape)) {
            assertThat(blind.dashboard().panels())
                    .filteredOn(panel -> panel.text("type").equals("stat"))
                    .isNotEmpty()
                    .allSatisfy(
                            tile -> assertThat(blind.panel(tile.text("title"))).isEmpty());
        }
    }

    @Test
    @Order(3)
    void aLostBrokerDoesNotLookLikeCalm() {
        demo.cluster().masters().get(1).kill();
        Wait.until("the dashboards show the loss").untilAsserted(() -> {
            assertThat(view(OVERVIEW).values("Brokers down")).containsExactly(1.0);
            assertThat(view(OVERVIEW).values("Partly unseen")).containsExactly((double) groups.size());
            assertThat(view(OVERVIEW).values("Exporter sees")).containsExactly(0.0);
            assertThat(view(OVERVIEW).queries().get(FAILED_REQUESTS).get()).isNotEmpty();
            assertThat(group(Incident.TOO_MANY_CONSUMERS.group()).values("State"))
                    .as("Cannot tell")
                    .containsExactly(-1.0);
            assertThat(group(ODD).values("Lag")).containsExactly(10.0);
        });
    }

    private List<View> views(Instant at) {
        List<View> views = new ArrayList<>(List.of(view(OVERVIEW), view(LATENCY), view("rocketmq-capacity")));
        groups.forEach(name -> views.add(group(name)));
        views.replaceAll(view -> new View(prometheus, view.dashboard(), view.choices(), at));
        return views;
    }

    private View group(String name) {
        return view(GROUP, Map.of("cluster", Cluster.NAME, "group", name));
    }

    private View view(String uid) {
        return view(uid, Map.of());
    }

    private View view(String uid, Map<String, String> choices) {
        return new View(prometheus, dashboards.get(uid), choices, Instant.now());
    }
}
