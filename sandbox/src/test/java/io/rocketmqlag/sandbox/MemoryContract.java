package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.process.Child;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** What must outlast {@code kill -9} of the exporter. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class MemoryContract {
    abstract Restarts restarts();

    abstract Cluster cluster();

    private static void assertDiagnose(Child diagnose, String memory) {
        assertThat(diagnose.exitCode()).as(diagnose::log).isOne();
        assertThat(diagnose.stdout())
                .contains("too_few_threads", "healthy baseline is 30", "late after 10 s")
                .doesNotContain("slow_consume");
        assertThat(diagnose.stderr()).contains(memory);
    }

    @Test
    @Order(1)
    void theAdviceIsTheSameBeforeAndAfterAndFromDiagnose() {
        restarts()
                .watch()
                .eventually("kept-doubling", group -> assertThat(group.causes()).containsExactly("too_few_threads"));
        assertThat(restarts().watch().log()).containsPattern("Incident \\S+ of sandbox/kept-doubling started");
        assertDiagnose(restarts().diagnoseWithoutSettings(), "Using what the exporter at");

        restarts().close();
        assertDiagnose(restarts().diagnose(), "Using what it saved");
        restarts().restart();

        restarts()
                .watch()
                .eventually("kept-doubling", group -> assertThat(group.causes()).containsExactly("too_few_threads"));
        restarts()
                .watch()
                .always("kept-doubling", group -> assertThat(group.causes()).doesNotContain("slow_consume"));
        restarts().watch().always(all -> assertThat(all.value("storage_up")).isOne());
    }

    @Test
    @Order(2)
    void aTenSecondStallCanBeExplainedFromItsRecord() {
        Http http = restarts().watch().exporter().http();
        JsonObject incident = http.json("/api/incidents?name=kept-stall")
                .getAsJsonObject()
                .getAsJsonArray("incidents")
                .get(0)
                .getAsJsonObject();
        String record =
                http.text("/incidents?format=markdown&id=" + incident.get("id").getAsString());

        assertThat(incident.get("peakLagSeconds").getAsDouble()).as(record).isBetween(7.0, 12.0);
        assertThat(record)
                .contains(
                        "Cause: slow_consume",
                        "127.0.0.1@kept-stall",
                        "4 × sleeping",
                        "at " + Restarts.class.getName(),
                        "**recovered**");
    }

    @Test
    @Order(3)
    void aBrokerThatDiedIsStillDownAfterARestart() {
        Server dead = cluster().masters().get(0);
        dead.kill();
        cluster().admin().awaitDropped(dead);

        restarts().restart();

        restarts()
                .watch()
                .eventually("kept-doubling", group -> assertThat(group.causes()).contains("broker_unreadable"));
        restarts().watch().always(all -> {
            assertThat(all.where("broker", dead.name()).value("broker_up"))
                    .isEqualTo(all.value("polling_up") == 1 ? 0.0 : null);
            assertThat(all.value("lag_complete")).isIn(null, 0.0);
        });
    }
}
