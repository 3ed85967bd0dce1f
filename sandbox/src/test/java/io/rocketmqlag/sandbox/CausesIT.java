package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.MemberSpec;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Troubles of real listeners and the cause that each must get. {@link DemoIT} has the rest. */
@Order(Turn.QUIET_CLUSTER)
class CausesIT {
    private static final Duration SLOW = Duration.ofMillis(200);

    private Stage stage;
    private Watch watch;
    private Topic topic;

    @BeforeAll
    void stage() {
        stage = new Stage(SharedCluster.DEFAULT.get());
        // 40 messages a second are twice what four threads manage at 200 ms. Nobody here sends trace.
        topic = stage.topic("causes-events", 1);
        member("sleeping").push(Work.sleeping(SLOW));
        member("lock").push(Work.locked(SLOW));
        member("network").push(Work.calling(stage.downstream(SLOW)));
        member("mute").mute().push(Work.sleeping(SLOW));
        member("healthy").push(Work.sleeping(Duration.ofMillis(10)));
        member("orderly").orderly().push(Work.instant().failsOnPoison());
        topic.send(topic.queues().get(0), Work.POISON);
        topic.flow(40);

        Topic narrow = stage.topic("causes-narrow", 1);
        narrow.flow(2);
        Group tags = stage.group("causes-tags").establish(narrow);
        tags.member(narrow).tags("red").push(Work.instant());
        tags.member(narrow).tags("blue").push(Work.instant());
        Group twins = stage.group("causes-twins");
        twins.member(narrow).push(Work.instant());
        twins.member(narrow).instance("twin").push(Work.instant());
        twins.member(narrow).instance("twin").duplicateClientId().push(Work.instant());
        for (int i = 0; i < 3; i++) {
            stage.group("causes-pop").member(narrow).pop().push(Work.instant());
            stage.group("causes-broadcast").member(narrow).broadcast().push(Work.instant());
        }
        watch = new Watch(Watch.spec(stage.cluster().namesrv(), "causes-*")
                .config("groups.policies = [{ match = \"*\", max-delay = 5s }]"));
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sleeping", "lock", "network"})
    void aSlowListenerIsToldWhereItWaitsWithinAMinuteOfBeingLate(String state) {
        String name = "causes-" + state;
        Predicate<Scrape> diagnosed = group -> group.causes().equals(Set.of("slow_consume"))
                && Objects.requireNonNullElse(group.where("state", state).value("threads"), 0.0) >= 3;
        watch.eventually(
                name, group -> assertThat(group).matches(diagnosed, "slow_consume with most threads " + state));

        Scrape first = watch.history().stream()
                .map(all -> all.group(name))
                .filter(diagnosed)
                .findFirst()
                .orElseThrow();
        assertThat(first.value("late_seconds_total")).isLessThanOrEqualTo(60);
        assertThat(first.value("threads")).isEqualTo(4);
        watch.always(name, group -> assertThat(group.causes()).doesNotContain("too_few_threads"));
    }

    @Test
    void theClientsGiveConsumeTimeWhereTracingIsOff() {
        watch.eventually("causes-sleeping", group -> {
            assertThat(group.value("consume_time_seconds")).isCloseTo(0.2, withinPercentage(25));
            assertThat(group.value("consume_duration_seconds_count")).isNull();
        });
    }

    @Test
    void aHealthyGroupGetsNoCause() {
        watch.eventually(
                "causes-healthy",
                group -> assertThat(group.value("consumed_messages_total")).isGreaterThan(400));
        watch.always("causes-healthy", group -> assertThat(group.causes()).isEmpty());
    }

    @Test
    void anOrderlyListenerThatFailsForEverIsStuckAndFailing() {
        watch.eventually(
                "causes-orderly", group -> assertThat(group.causes()).containsExactly("failing", "stuck_queue"));
    }

    @Test
    void differentTagsAreASteadyMismatch() {
        watch.steadily("causes-tags", 7, group -> assertThat(group.causes()).contains("subscription_mismatch"));
    }

    @Test
    void threeConnectionsWithTwoClientIdsAreDuplicates() {
        watch.eventually("causes-twins", group -> assertThat(group.causes()).contains("duplicate_client_id"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"causes-pop", "causes-broadcast"})
    void moreMembersThanQueuesAreNoSurplusWhereQueuesAreShared(String name) {
        watch.eventually(name, group -> {
            assertThat(group.value("consumers")).isEqualTo(3);
            assertThat(group.value("queues")).isEqualTo(2);
            assertThat(group.value("idle_consumers")).isNull();
        });
        watch.always(name, group -> assertThat(group.causes()).doesNotContain("surplus_consumers"));
    }

    @Test
    void aClientThatNeverAnswersLeavesLagPollingAlone() {
        watch.eventually("causes-mute", group -> {
            assertThat(group.value("late_seconds_total")).isPositive();
            assertThat(group.value("lag_complete")).isOne();
            assertThat(group.causes()).containsExactly("unknown");
        });
        watch.always(all -> assertThat(all.named("broker_up").samples()).allMatch(broker -> broker.value() == 1));
    }

    private MemberSpec member(String name) {
        return stage.group("causes-" + name).member(topic).instance("causes-" + name);
    }
}
