package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.alibaba.fastjson2.JSON;
import com.google.common.collect.Sets;
import io.rocketmqlag.capacity.Capacity;
import io.rocketmqlag.capacity.Limit;
import io.rocketmqlag.config.Language;
import io.rocketmqlag.forecast.Verdict;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.report.Snapshot;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.view.CapacityPlan;
import io.rocketmqlag.view.Templates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Capacity and the number of consumers needed, from groups in memory. */
class CapacityTest {
    private static final String POLICY = "groups.policies = [{ match = g, max-delay = 20s }]";

    private final Rig rig = new Rig();

    private final List<Integer> steps = new ArrayList<>();
    private ConsumerKind kind = ConsumerKind.PUSH;

    /** Members of two threads and 50 ms, which take 40 messages a second each. */
    private void members(int count) {
        List<QueueKey> queues = rig.queues("t");
        Map<QueueKey, Long> done = new HashMap<>();
        rig.clients.forEach(client -> done.putAll(client.done));
        while (rig.clients.size() < count) {
            FakeClient member = rig.join("g", "c" + rig.clients.size(), "t", List.of());
            member.mode = kind;
            member.threads = 2;
            member.millis = 50;
            member.successesPerSecond = 10;
        }
        rig.clients.subList(count, rig.clients.size()).clear();
        for (int i = 0, from = 0; i < count; i++) {
            int to = from + queues.size() / count + (i < queues.size() % count ? 1 : 0);
            FakeClient member = rig.clients.get(i);
            member.done.clear();
            (kind == ConsumerKind.BROADCAST ? queues : queues.subList(from, to))
                    .forEach(queue -> member.done.put(queue, done.getOrDefault(queue, 0L)));
            from = to;
        }
    }

    private void calm(int queuesPerBroker, int members, double traffic) {
        rig.topic("t", queuesPerBroker);
        members(members);
        rig.produce("t", traffic);
        rig.start(POLICY);
        rig.run(120);
    }

    private Capacity capacity() {
        return rig.group("g").capacity();
    }

    private void assertCeiling(double perSecond, Limit limit, boolean measured) {
        assertThat(capacity().ceiling().perSecond()).isCloseTo(perSecond, withinPercentage(5));
        assertThat(List.of(capacity().ceiling().limit(), capacity().ceiling().measured()))
                .containsExactly(limit, measured);
    }

    @Test
    void aLatencySensitiveGroupsCapacityIsWorkedOutTwiceAPoll() {
        calm(2, 1, 8);
        rig.reconfigure("groups.policies = [{ match = g, tier = latency-sensitive }]");
        rig.run(20);

        Set<Capacity> seen = Sets.newIdentityHashSet();
        for (int second = 0; second < 60; second++) {
            rig.run(1);
            seen.add(capacity());
        }

        assertThat(seen).hasSizeBetween(12, 13);
        assertCeiling(40, Limit.THREADS, false);
    }

    /** An autoscaler that acts on each poll. */
    private void follow(int seconds) {
        for (int passed = 0; passed < seconds; passed += 10) {
            rig.run(10);
            int wanted = capacity().consumersNeeded();
            if (wanted != rig.clients.size()) {
                steps.add(wanted);
                members(wanted);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        // kind, queues on each broker, members, threads of the first, orderly, then capacity and limit
        "PUSH, 2, 1, 2, false, 40, THREADS",
        "PUSH, 4, 3, 2, false, 106.7, THREADS",
        "PUSH, 1, 5, 2, false, 80, THREADS",
        "PUSH, 2, 2, 6, false, 80, MEMBER",
        "PUSH, 2, 1, 20, true, 80, QUEUES",
        "PUSH, 4, 1, 2, true, 40, THREADS",
        "POP, 1, 2, 6, false, 160, THREADS",
        "BROADCAST, 2, 2, 6, false, 40, MEMBER"
    })
    void aCalmGroupHasAnUpperBoundByItsShape(
            ConsumerKind mode, int queues, int members, int threads, boolean orderly, double capacity, Limit limit) {
        kind = mode;
        calm(queues, members, 8);
        rig.clients.get(0).threads = threads;
        rig.clients.get(0).orderly = orderly;
        rig.run(70);

        assertCeiling(capacity, limit, false);
        assertThat(capacity().utilization()).isCloseTo(8 / capacity, withinPercentage(6));
    }

    @Test
    void aHotQueueCountsAndChanceDoesNot() {
        calm(2, 2, 0.05);
        assertCeiling(80, Limit.THREADS, false);

        rig.produce("t", 8);
        rig.produce(rig.queues("t").subList(0, 1), 8, 0, rig.now);
        rig.run(60);
        assertCeiling(40 / 0.75, Limit.MEMBER, false);
    }

    @Test
    void aFilterRaisesItByWhatItSkips() {
        rig.topic("t", 2);
        members(1);
        FakeClient member = rig.clients.get(0);
        member.filter = "red";
        member.millis = 12.5;
        member.reportedMillis = 50.0;
        rig.produce("t", 40);
        rig.start(POLICY);
        rig.run(180);

        assertCeiling(160, Limit.THREADS, false);
    }

    @Test
    void aDownstreamThatGivesOutIsRememberedUntilTheShapeChanges() throws IOException {
        calm(2, 1, 10);
        FakeClient member = rig.clients.get(0);
        member.threads = 20;
        rig.run(70);
        assertCeiling(400, Limit.THREADS, false);

        rig.queues("t").forEach(queue -> rig.broker(queue.broker()).send("t", queue.id(), 1000));
        member.millis = 400;
        rig.run(102);
        member.millis = 50;
        rig.run(300);
        rig.start(POLICY, rig.stop());
        rig.run(30);
        assertCeiling(50, Limit.DOWNSTREAM, true);

        member.threads = 30;
        rig.run(70);
        assertCeiling(600, Limit.THREADS, false);
    }

    @Test
    void aSlowdownIsTheCapacityOnlyWhileItLasts() {
        calm(2, 1, 20);
        rig.clients.get(0).millis = 500;
        rig.run(100);
        assertCeiling(4, Limit.DOWNSTREAM, true);

        rig.clients.get(0).millis = 50;
        rig.run(400);
        assertThat(capacity().ceiling().perSecond()).isCloseTo(40, withinPercentage(5));
    }

    @Test
    void clientsThatReportNothingHaveACapacityOnlyOnceSaturated() {
        rig.topic("t", 2);
        members(2);
        rig.clients.forEach(client -> client.silent = true);
        rig.produce("t", 20);
        rig.start(POLICY);
        rig.run(120);
        assertThat(Arrays.asList(capacity().ceiling(), capacity().consumersNeeded()))
                .containsExactly(null, 2);

        rig.produce("t", 100);
        rig.run(200);
        assertCeiling(80, Limit.UNKNOWN, true);
        assertThat(capacity().consumersNeeded()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 7})
    void tripledTrafficIsMetInOneStepWheneverItComes(int secondsIntoAPoll) {
        calm(8, 2, 50);
        rig.run(secondsIntoAPoll);
        rig.produce("t", 100);
        follow(900);

        assertThat(steps).containsExactly(6);
        assertThat(rig.group("g").verdict()).isEqualTo(Verdict.ON_TIME);
    }

    @Test
    void itNeverPassesTheNumberOfQueuesAndFallsOnlyAfterFiveCalmMinutes() {
        calm(2, 4, 10);
        assertThat(capacity().consumersNeeded()).isOne();
        members(1);
        for (int second = 0; second < 120; second++) {
            rig.queues("t").forEach(queue -> rig.broker(queue.broker()).send("t", queue.id(), 50));
            rig.run(1);
        }
        follow(300);
        assertThat(steps).containsExactly(4);

        follow(600);
        assertThat(steps).containsExactly(4, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slow", "slower but keeping up", "stuck", "blind"})
    void itAddsNobodyWhereInstancesCannotHelp(String trouble) {
        calm(8, 2, 50);
        FakeClient first = rig.clients.get(0);
        switch (trouble) {
            case "slow" -> rig.clients.forEach(client -> client.millis = 500);
            case "slower but keeping up" -> rig.clients.forEach(client -> client.millis = 72);
            case "stuck" -> {
                first.hung = rig.queues("t").get(0);
                first.hungAt = first.done.get(first.hung);
            }
            default -> {
                rig.a.outage = new Failure(Failure.Reason.TIMEOUT, "no answer");
                rig.produce("t", 100);
            }
        }
        follow(150);

        assertThat(steps).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        // queues on each broker, orderly, factor, outcome
        "4, false, 1, 'Keeps up with 40/s, at 50% of its capacity.'",
        "4, false, 1.5, 'Keeps up with 60/s, at 75% of its capacity. It could then recover from an outage of 10 min.'",
        "4, false, 3, 'Falls behind 120/s by 40/s. It needs 5 threads on each instance, or 5 instances.'",
        "1, false, 3, 'Falls behind 120/s by 40/s. It needs 5 threads on each instance, or 5 instances and 5 queues.'",
        "2, true, 3, 'Falls behind 120/s by 40/s. It needs 9 queues with the traffic spread over them, and 5 threads on each instance.'"
    })
    void thePlanSaysWhatEachGroupNeeds(int queues, boolean orderly, double factor, String outcome) {
        calm(queues, 2, 40);
        rig.clients.forEach(client -> client.orderly = orderly);
        rig.subscribe("offline", "t");
        rig.run(70);

        CapacityPlan plan = CapacityPlan.of(new Snapshot(rig.report(), true), factor, 10, Language.ENGLISH);

        assertThat(plan.groups()).singleElement().satisfies(group -> {
            assertThat(group.outcome()).isEqualTo(outcome);
            assertThat(group.longestOutageSeconds()).isCloseTo(1800, withinPercentage(1));
        });
        assertThat(plan.unjudged()).map(CapacityPlan.Unjudged::reason).containsExactly("No consumer is connected.");
        assertThat(JSON.parseObject(Templates.json(plan), CapacityPlan.class)).isEqualTo(plan);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void thePlanAsksNoThreadsOrInstancesForAListenerThatIsSlow(int slowMembers) {
        calm(3, 3, 40);
        rig.clients.subList(0, slowMembers).forEach(client -> client.millis = 2000);
        rig.run(100);

        assertThat(CapacityPlan.of(new Snapshot(rig.report(), true), 3, 10, Language.ENGLISH)
                        .groups())
                .singleElement()
                .satisfies(group -> {
                    assertThat(group.outcome()).startsWith("Falls behind").doesNotContain("It needs");
                    assertThat(group.threadsNeeded()).isNull();
                    assertThat(group.instancesNeeded()).isNull();
                });
    }
}
