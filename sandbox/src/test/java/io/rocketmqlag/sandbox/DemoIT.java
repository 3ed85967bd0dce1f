package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import io.rocketmqlag.sandbox.stage.Incident;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Each incident of the demo gets the diagnosis that its script makes true. */
@Order(Turn.AFTER_THE_DEMO)
class DemoIT {
    private Watch watch;

    @BeforeAll
    void start() {
        watch = DemoStack.get().watch();
    }

    @Test
    void theHealthyGroupIsNeverLateAndHasNoCause() {
        watch.eventually(
                Incident.HEALTHY.group(),
                group -> assertThat(group.value("consume_duration_seconds_count"))
                        .isGreaterThan(100));
        watch.always(Incident.HEALTHY.group(), group -> {
            assertThat(group.value("late_seconds_total")).isIn(null, 0.0);
            assertThat(group.causes()).isEmpty();
        });
    }

    @Test
    void theBurstIsDrainingAndThenOnTimeAgain() {
        watch.eventually(Incident.BURST.group(), group -> {
            assertThat(group.value("late_seconds_total")).isPositive();
            assertThat(group.value("lag_seconds")).isLessThan(10);
            assertThat(group.causes()).isEmpty();
        });
        assertThat(watch.history().stream()
                        .flatMap(all -> all.group(Incident.BURST.group()).causes().stream())
                        .distinct())
                .contains("draining")
                .isSubsetOf("draining", "unknown");
    }

    @Test
    void theSlowDownstreamIsSlowConsumeOnTheNetworkAndGetsNoThreadAdvice() {
        watch.eventually(Incident.SLOW_DOWNSTREAM.group(), group -> {
            assertThat(group.causes()).containsExactly("slow_consume");
            assertThat(group.where("state", "network").value("threads")).isGreaterThanOrEqualTo(3);
            assertThat(group.value("consume_threads_needed")).isNull();
        });
    }

    @Test
    void oneThreadIsTooFewAndIsToldHowManyItNeeds() {
        watch.eventually(Incident.TOO_FEW_THREADS.group(), group -> {
            assertThat(group.causes()).containsExactly("too_few_threads");
            assertThat(group.value("consume_threads")).isOne();
            // 40 messages a second at 50 ms keep two threads busy, before headroom.
            assertThat(group.value("consume_threads_needed")).isBetween(3.0, 6.0);
        });
    }

    @Test
    void fiveConsumersOnTwoQueuesAreASurplus() {
        watch.eventually(Incident.TOO_MANY_CONSUMERS.group(), group -> {
            assertThat(group.causes()).containsExactly("surplus_consumers");
            assertThat(group.value("idle_consumers")).isEqualTo(3);
        });
    }

    @Test
    void theHungMessageIsAStuckQueueWithItsBrokerQueueOffsetAndClient() {
        String name = Incident.STUCK_QUEUE.group();
        watch.eventually(name, group -> {
            assertThat(group.causes()).containsExactly("stuck_queue");
            assertThat(group.named("queue_owner").samples())
                    .singleElement()
                    .satisfies(owner -> assertThat(owner.labels())
                            .containsEntry("broker", "broker-a")
                            .containsEntry("queue", "0")
                            .containsEntry("client", "127.0.0.1@" + name));
            assertThat(watch.exporter().http().text("/api/group?cluster=" + Cluster.NAME + "&name=" + name))
                    .contains("offset 0");
        });
    }

    @Test
    void theBadInstanceIsNamed() {
        watch.eventually(
                Incident.BAD_INSTANCE.group(),
                group -> assertThat(group.causes()).containsExactly("slow_instance"));
    }

    @Test
    void aGroupThatIsOnTimeHasItsCapacityAndIsToldWhatMoreTrafficNeeds() {
        String name = Incident.NEAR_CAPACITY.group();
        watch.eventually(name, group -> {
            assertThat(group.where("basis", "upper_bound")
                            .where("limit", "threads")
                            .value("capacity_messages_per_second"))
                    .isCloseTo(20, withinPercentage(5));
            assertThat(group.value("utilization_ratio")).isCloseTo(0.85, withinPercentage(8));
            assertThat(group.value("consumers_needed")).isEqualTo(2);
        });
        ExporterSpec alone = DemoStack.exporter(DemoStack.get().cluster());
        ExporterSpec beside = DemoStack.exporter(DemoStack.get().cluster())
                .listenOn(watch.exporter().http().address());
        // One after the other: a starved producer catches up, and a sample of seconds would take that for traffic.
        for (ExporterSpec jar : List.of(beside, alone)) {
            Child plan = jar.command("capacity", "--traffic", "3");
            assertThat(plan.exitCode()).as(plan::log).isOne();
            assertThat(plan.stdout())
                    .containsPattern(name
                            + ".*upper bound.*Falls behind .* needs 1[456] threads on each instance, or 4 instances");
        }
    }

    @Test
    void promtoolAcceptsALiveScrape() {
        watch.eventually(all -> assertThat(List.of("threads", "cause", "queue_owner", "delivery_delay_seconds_count"))
                .allMatch(name -> all.value(name) != null));
        Path folder = Workspace.folder("promtool");
        Workspace.write(folder.resolve("scrape"), watch.exporter().http().text("/metrics"));
        Child promtool =
                new Child(folder, List.of("sh", "-c", "exec \"$0\" check metrics <scrape", Programs.find("promtool")));
        assertThat(promtool.exitCode()).as(promtool::log).isZero();
    }
}
