package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.stage.Downstream;
import io.rocketmqlag.sandbox.stage.Incident;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The status page in a real browser, and its JSON. */
class StatusPageIT {
    private static final String SLOW = Incident.SLOW_DOWNSTREAM.group();

    private Http http;

    @BeforeAll
    void awaitFindings() {
        Watch watch = DemoStack.get().watch();
        watch.eventually(all -> {
            assertThat(all.group(SLOW).causes()).contains("slow_consume");
            assertThat(all.group(SLOW).value("threads")).isPositive();
            assertThat(all.group(Incident.TOO_FEW_THREADS.group()).causes()).contains("too_few_threads");
            assertThat(all.group(DemoStack.STALLED).value("queue_owner")).isPositive();
        });
        http = watch.exporter().http();
    }

    @Test
    void theOverviewListsGroupsWorstFirstAndLoadsNothingFromElsewhere() {
        Document page = Chromium.open(http.url("/"), "status-page");
        assertThat(page.select("a[href*='group?']").eachText())
                .containsAll(Stream.of(Incident.values()).map(Incident::group).toList())
                .containsSubsequence(SLOW, Incident.HEALTHY.group());
        assertThat(page.select("tr:contains(" + SLOW + ")").text()).containsPattern("(?i)slow.consume");
        assertThat(page.text()).contains("broker-a", "broker-b");
        assertThat(page.select("[src], link[href]:not([href^=data:])")).isEmpty();
    }

    @Test
    void markupInAClientIdIsShownAsText() {
        Document page = Chromium.open(http.url(about("/group", DemoStack.STALLED)), "group-page");
        assertThat(page.text()).contains(DemoStack.MARKUP);
        assertThat(page.select("#injected")).isEmpty();
        assertThat(page.title()).isNotEqualTo("injected");
    }

    @Test
    void theJsonHoldsTheSameFindings() {
        assertThat(http.json("/api/groups").toString())
                .containsSubsequence(SLOW, Incident.HEALTHY.group())
                .contains("slow_consume", "too_few_threads");
        assertThat(http.json(about("/api/group", SLOW)).toString())
                .contains("slow_consume")
                .doesNotContain("too_few_threads");
        assertThat(http.get(about("/api/group", "no-such-group")).statusCode()).isEqualTo(404);
    }

    @Test
    void theApplicationsFramesAreHiddenByDefault() {
        for (String path : List.of("/", "/api/groups", about("/group", SLOW), about("/api/group", SLOW))) {
            assertThat(http.text(path)).contains(SLOW).doesNotContain(Downstream.class.getName());
        }
    }

    private static String about(String path, String group) {
        return path + "?cluster=" + Cluster.NAME + "&name=" + Http.encode(group);
    }
}
