package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.observation.QueueKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManyLateGroupsTest {
    private static final int GROUPS = 300;
    private static final int MEMBERS = 4;

    private static List<String> groupsWithATopicEach(Rig rig, int count, int queuesPerBroker) {
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> "group-" + i).toList();
        for (String name : names) {
            rig.topic(name, queuesPerBroker);
            rig.subscribe(name, name);
        }
        return names;
    }

    @ParameterizedTest
    @CsvSource({"150, 300, 550", "450, 500, 700"})
    void longBacklogsTakeTurnsToBeDated_andEveryAgeStaysWithinAPoll(int groups, int dated, int mostRanges) {
        Rig rig = new Rig();
        List<String> names = groupsWithATopicEach(rig, groups, 1);
        rig.start("");

        // Two messages a second arrive in each queue, and one is committed.
        long start = rig.now;
        for (int second = 1; second <= 360; second++) {
            for (FakeBroker broker : List.of(rig.a, rig.b)) {
                for (String name : names) {
                    broker.send(name, 0, 2);
                    broker.commit(name, name, 0, second);
                }
                if (second == 300) {
                    broker.asked.clear();
                }
            }
            rig.run(1);
            if (second >= 180 && second % 10 == 0) {
                long age = (rig.now - start) / 2;
                assertThat(names).map(name -> rig.lag(name, name)).allSatisfy(lag -> {
                    assertThat(lag.complete()).isTrue();
                    assertThat(lag.age()).isBetween(age - 10_000, age + 1000);
                });
            }
        }

        assertThat(rig.a.asked).filteredOn("ages"::equals).hasSizeBetween(dated, dated + 50);
        assertThat(rig.a.asked).filteredOn("ranges"::equals).hasSizeLessThan(mostRanges);
    }

    /** These groups are still on the messages of the backlog's first seconds. */
    @Test
    void backlogsThatBarelyMoveTakeTurnsToo() {
        Rig rig = new Rig();
        List<String> names = groupsWithATopicEach(rig, 150, 1);
        names.forEach(name -> rig.a.commit(name, name, 0, 0));
        rig.start("");
        rig.run(35);
        long start = rig.now;
        for (int second = 1; second <= 180; second++) {
            for (String name : names) {
                rig.a.send(name, 0, 20);
                rig.a.commit(name, name, 0, second);
            }
            if (second == 120) {
                rig.a.asked.clear();
            }
            rig.run(1);
            if (second >= 120 && second % 10 == 5) {
                long age = (rig.now - start) * 19 / 20;
                assertThat(names)
                        .allSatisfy(
                                name -> assertThat(rig.lag(name, name).age()).isBetween(age - 10_000, age + 1000));
            }
        }
        assertThat(rig.a.asked).filteredOn("ages"::equals).hasSizeBetween(300, 350);
    }

    /** No poll saw their first messages arrive, so only the broker can date those. */
    @ParameterizedTest(name = "the consumers first commit after {0} s")
    @ValueSource(ints = {0, 12})
    void backlogsThatBeganJustBeforeTheExporterStayComplete(int pause) {
        Rig rig = new Rig();
        List<String> names = groupsWithATopicEach(rig, 150, 1);
        for (String name : names) {
            rig.a.commit(name, name, 0, 0);
            rig.a.send(name, 0, 1000);
        }
        long start = rig.now;
        rig.now += 4000;
        rig.start("");
        for (int second = 1; second <= 150; second++) {
            for (String name : names) {
                rig.a.send(name, 0, 20);
                rig.a.commit(name, name, 0, Math.max(0, second - pause));
            }
            rig.run(1);
            assertThat(names)
                    .as("at %d s", second)
                    .allMatch(name -> rig.lag(name, name).complete());
        }
        assertThat(names).map(name -> rig.lag(name, name).age()).containsOnly(rig.now - start);
    }

    @Test
    void membersTakeTurnsUntilTheirGroupIsLate_andOnceItsCauseIsKnown() {
        Rig rig = new Rig();
        List<String> names = groupsWithATopicEach(rig, GROUPS, MEMBERS / 2);
        List<FakeClient> members = new ArrayList<>();
        for (String name : names) {
            for (QueueKey queue : rig.queues(name)) {
                FakeClient member = rig.join(name, name + queue, name, List.of(queue));
                member.threads = 1;
                members.add(member);
            }
            rig.produce(name, 4);
        }
        rig.start("");
        rig.run(120);
        members.forEach(member -> member.millis = 10_000);
        long slowedAt = rig.now;
        rig.run(25);
        // An answer from before would make its member look like the healthy one of a slow instance.
        assertThat(names)
                .flatMap(name -> rig.group(name).evidence().roster().members())
                .allMatch(member -> member.heardAt() > slowedAt);
        rig.run(5);
        for (int second = 0; second < 20; second++) {
            assertThat(questionsInASecond(rig)).isBetween(1L, 105L);
        }
        rig.run(45);
        assertThat(names).allSatisfy(name -> assertThat(rig.causes(name)).startsWith(Cause.SLOW_CONSUME));
        rig.run(55);
        for (int second = 0; second < 40; second++) {
            assertThat(questionsInASecond(rig)).isBetween(1L, 100L);
            assertThat(names).allSatisfy(name -> assertThat(rig.causes(name)).startsWith(Cause.SLOW_CONSUME));
        }
    }

    private static long questionsInASecond(Rig rig) {
        rig.a.asked.clear();
        rig.b.asked.clear();
        rig.run(1);
        return Stream.concat(rig.a.asked.stream(), rig.b.asked.stream())
                .filter(request -> request.startsWith("client"))
                .count();
    }
}
