package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Member;
import io.rocketmqlag.sandbox.stage.MemberSpec;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of consumer in the latency-sensitive tier: commit delay is not lateness, and real trouble is. */
@Order(Turn.DURING_THE_TROUBLES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsumerKindsIT {
    private static final String RARE = "rare";

    /** More than twice the longest commit delay, the lite-pull consumer's. */
    private static final int POLLS = 25;

    private final Map<String, Member> healthy = new HashMap<>();
    private Stage stage;
    private Watch watch;

    @BeforeAll
    void stage() {
        stage = new Stage(SharedCluster.STRICT.get());
        Topic fast = healthyGroupsOn("fast");
        Topic slow = healthyGroupsOn("slow");

        Topic poisoned = stage.topic("kinds-poisoned", 1);
        stage.group("kinds-hung").member(poisoned).push(Work.instant().hangsOnPoison());
        poisoned.send(poisoned.queues().get(0), Work.POISON);
        stage.group("kinds-blocked-pop").member(poisoned).pop().push(Work.hanging());
        stage.group("kinds-stalled-broadcast").member(poisoned).broadcast().push(Work.instant());
        stage.group("kinds-stalled-broadcast").member(poisoned).broadcast().push(Work.hanging());
        stage.group("kinds-starved").member(poisoned).push(Work.instant());
        stage.group("kinds-starved").member(slow).push(Work.instant());

        // Once a member has had a message from each queue, it is past its own start.
        Stream.of(fast, slow).forEach(topic -> topic.queues().forEach(queue -> topic.send(queue, RARE)));
        healthy.forEach((name, member) -> Wait.until(name + " consumes")
                .until(() -> member.handled() >= fast.queues().size()));
        fast.flow(20, number -> number % 21 == 20 ? RARE : "common");
        slow.flow(0.2, number -> number % 3 == 2 ? RARE : "common");
        poisoned.flow(1);

        watch = new Watch(Watch.spec(stage.cluster().namesrv(), "kinds-*")
                .config("groups.policies = [{ match = \"*\", tier = latency-sensitive, max-delay = 3s }]"));
        watch.awaitPolls(POLLS);
    }

    @AfterAll
    void close() {
        Closing.all(watch, stage);
    }

    List<String> healthyGroups() {
        return healthy.keySet().stream().sorted().toList();
    }

    @ParameterizedTest
    @MethodSource("healthyGroups")
    void aHealthyGroupCountsNoLateSecond(String name) {
        Scrape latest = watch.eventually(name, group -> {
            assertThat(group.value("produced_messages_total")).isPositive();
            assertThat(group.value("consumers")).isOne();
        });
        watch.always(name, group -> {
            assertThat(group.value("late_seconds_total")).isIn(null, 0.0);
            assertThat(group.causes()).isEmpty();
        });
        assertThat(latest.value("late_seconds_total")).isZero();
    }

    @Test
    void aHungMessageIsLate() {
        watch.eventually("kinds-hung", ConsumerKindsIT::assertLate);
    }

    @Test
    void aStalledBroadcastMemberIsLate() {
        watch.eventually("kinds-stalled-broadcast", ConsumerKindsIT::assertLate);
    }

    @Test
    void aBlockedPopListenerIsLateAndItsUnacknowledgedMessagesCount() {
        watch.eventually("kinds-blocked-pop", group -> {
            assertLate(group);
            assertThat(group.value("unacked_messages")).isGreaterThan(10);
            assertThat(group.value("lag_messages")).isGreaterThanOrEqualTo(group.value("unacked_messages"));
        });
    }

    @Test
    void aTopicStarvedByAMismatchIsLateInEveryScrape() {
        watch.steadily("kinds-starved", 4, group -> {
            Scrape starved = group.where("topic", "kinds-poisoned");
            assertLate(starved);
            assertThat(starved.value("abandoned")).isNull();
            assertThat(group.causes()).contains("subscription_mismatch");
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void noBacklogAppearsWhenABroadcastGroupLeaves() {
        healthy.get("kinds-broadcast-fast").close();
        watch.steadily("kinds-broadcast-fast", 5, group -> {
            assertThat(group.value("consumers")).isIn(null, 0.0);
            assertThat(group.value("lag_messages")).isIn(null, 0.0);
            assertThat(group.value("late_seconds_total")).isIn(null, 0.0);
        });
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aBroadcastMemberThatLeftButIsStillListedIsNotLate() {
        healthy.get("kinds-lingering-fast").close();
        watch.steadily("kinds-lingering-fast", 3, group -> {
            assertThat(group.value("consumers")).isOne();
            assertThat(group.value("lag_complete")).isZero();
            assertThat(group.value("lag_messages")).isNull();
            assertThat(group.value("late_seconds_total")).isIn(null, 0.0);
        });
    }

    private Topic healthyGroupsOn(String pace) {
        Topic topic = stage.topic("kinds-" + pace, 2);
        Map<String, Function<MemberSpec, Member>> kinds = Map.of(
                "push", member -> member.push(Work.instant()),
                // A client has a callback thread for each CPU, and answers the exporter's questions on them.
                "one-cpu",
                        member -> member.instance("one-cpu-" + pace)
                                .with(consumer -> consumer.setClientCallbackExecutorThreads(1))
                                .push(Work.instant()),
                "orderly", member -> member.orderly().push(Work.instant()),
                "lite-pull", member -> member.litePull(Work.instant()),
                "broadcast", member -> member.broadcast().push(Work.instant()),
                "lingering", member -> member.broadcast().lingering().push(Work.instant()),
                "filtered", member -> member.tags(RARE).push(Work.instant()),
                "pop", member -> member.pop().push(Work.instant()));
        kinds.forEach((kind, start) -> {
            String name = "kinds-" + kind + "-" + pace;
            Group group = stage.group(name);
            // The one-CPU client's group is new: without offsets in memory, a question can freeze that client.
            if (!Set.of("broadcast", "lingering", "one-cpu").contains(kind)) {
                group.establish(topic);
            }
            healthy.put(name, start.apply(group.member(topic)));
        });
        return topic;
    }

    private static void assertLate(Scrape group) {
        assertThat(group.value("lag_messages")).isPositive();
        assertThat(group.value("lag_seconds")).isGreaterThan(3);
        assertThat(group.value("late_seconds_total")).isPositive();
    }
}
