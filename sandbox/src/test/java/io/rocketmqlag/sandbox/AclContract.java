package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Account;
import io.rocketmqlag.sandbox.cluster.ClusterSpec;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What holds under either version of ACL. */
abstract class AclContract {
    static final String SECRET = "right-secret-71c4";

    SecuredCluster cluster;

    /** An account with the least permissions that the docs list. */
    abstract Account least();

    abstract ClusterSpec spec();

    @BeforeAll
    void start() {
        cluster = new SecuredCluster(spec());
        Stage stage = cluster.stage();
        Topic topic = stage.topic("payments", 1);
        stage.group("slow").member(topic).traced().threads(1).push(Work.sleeping(Duration.ofMillis(200)));
        topic.flow(20);
    }

    @AfterAll
    void close() {
        Closing.all(cluster);
    }

    @Test
    void theLeastPermissionsGiveLagTraceAndStacks() {
        Stage stage = cluster.stage();
        // On 4.9, a queue that is readable but no longer written takes requests of its own.
        Topic shrunk = stage.topic("shrunk", 2);
        shrunk.send(shrunk.queues().get(1), 10);
        stage.group("draining").commit(shrunk, 0);
        shrunk.resize(2, 1);

        try (Watch watch =
                new Watch(as(least(), SECRET).config("groups.policies = [{ match = slow, max-delay = 1s }]"))) {
            cluster.assertServesTheTruth(watch);
            watch.eventually(
                    "draining", group -> assertThat(group.value("lag_messages")).isEqualTo(10));
            watch.eventually("slow", group -> {
                assertThat(group.value("consumers")).isOne();
                assertThat(group.value("consume_duration_seconds_count")).isPositive();
                assertThat(group.value("threads")).isOne();
                assertThat(group.value("retention_remaining_seconds")).isPositive();
            });
            watch.always(all -> assertThat(all.where("reason", "denied").value("request_failures_total"))
                    .isIn(null, 0.0));
            assertNeverShown(watch, SECRET);
        }
    }

    @Test
    void aWrongKeyIsNamedAndGivesNoZeros() {
        String wrong = "wrong-secret-09be";
        try (Watch watch = new Watch(as(least(), wrong))) {
            cluster.assertRefused(watch, "denied", "(?i)signature|secret.key");
            watch.eventually(all -> assertThat(all.value("access_denied")).isPositive());
            assertNeverShown(watch, wrong);
        }
    }

    ExporterSpec as(Account account, String secret) {
        return cluster.exporter().env("RLE_ACL_ACCESS_KEY", account.accessKey()).env("RLE_ACL_SECRET_KEY", secret);
    }

    /** The metric, the log and the page name the one request that is refused, and lag is still served. */
    void assertOneRefusalIsNamed(Watch watch) {
        watch.eventually(all -> {
            assertThat(all.value("access_denied")).isOne();
            String request = all.filter(sample -> sample.value() == 1)
                    .labels("access_denied", "request")
                    .iterator()
                    .next();
            assertThat(watch.log()).contains(request);
            assertThat(watch.exporter().http().text("/")).contains(request);
        });
        cluster.assertServesTheTruth(watch);
    }

    private static void assertNeverShown(Watch watch, String secret) {
        assertThat(watch.log()).doesNotContain(secret);
        for (String path : List.of("/", "/api/groups", "/metrics")) {
            assertThat(watch.exporter().http().text(path)).doesNotContain(secret);
        }
    }
}
