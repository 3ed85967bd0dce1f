package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.config.Language;
import io.rocketmqlag.report.Snapshot;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.view.Sight;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Among many groups the idle ones take turns, and none may be the later for it. */
class RestingTest {
    private static final int GROUPS = 600;

    private final Rig rig = new Rig();
    private final List<String> names =
            IntStream.range(0, GROUPS).mapToObj(i -> "group-" + i).toList();

    @BeforeEach
    void manyIdleGroups() {
        rig.topic("orders", 1);
        names.forEach(name -> rig.subscribe(name, "orders"));
        rig.start("");
        rig.run(300);
    }

    @Test
    void eachIsEvaluatedOnceInFiveMinutes_andItsPageStillShowsTheLastPoll() {
        assertThat(rig.report().groups().stream()
                        .filter(group -> rig.now - group.evidence().now() < 10_000))
                .hasSizeBetween(1, GROUPS / 10);
        assertThat(rig.report().groups()).allSatisfy(group -> {
            assertThat(rig.now - group.evidence().now()).isLessThanOrEqualTo(300_000);
            assertThat(Sight.of(new Snapshot(rig.report(), true), group, Language.ENGLISH)
                            .ageSeconds())
                    .isLessThanOrEqualTo(10);
        });
    }

    @Test
    void aMessageShowsAtTheNextPollWithItsOwnAge() {
        rig.run(3);
        rig.a.send("orders", 0, 5);
        rig.run(10);

        assertThat(names).allSatisfy(name -> {
            TopicLag lag = rig.lag(name, "orders");
            assertThat(lag.messages()).isEqualTo(5);
            assertThat(lag.complete()).isTrue();
            assertThat(lag.age()).isLessThanOrEqualTo(10_000);
            assertThat(lag.queues()).allMatch(queue -> queue.stillFor() <= 10_000);
        });
    }

    @Test
    void whatWasSentAndConsumedBetweenTwoPollsIsCounted() {
        rig.a.send("orders", 0, 5);
        names.forEach(name -> rig.a.commit(name, "orders", 0, 5));
        rig.run(10);

        assertThat(names)
                .allSatisfy(
                        name -> assertThat(rig.lag(name, "orders").counters().consumed())
                                .isEqualTo(5));
    }

    @Test
    void aLostBrokerAndItsReturnShowAtOnce() {
        rig.blind();
        rig.run(10);
        assertThat(names).noneMatch(name -> rig.lag(name, "orders").complete());

        rig.a.outage = null;
        rig.b.outage = null;
        rig.run(20);
        assertThat(names).allMatch(name -> rig.lag(name, "orders").complete());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTopicThatCannotBeReadIsNotTakenForUnchanged(boolean brokerListsTopics) {
        rig.a.listsTopics = brokerListsTopics;
        rig.a.refused.put("ends", new Failure(Failure.Reason.DENIED, "denied"));
        rig.a.refused.put("ranges", new Failure(Failure.Reason.DENIED, "denied"));
        rig.run(10);

        assertThat(names).noneMatch(name -> rig.lag(name, "orders").complete());
    }

    @Test
    void aMemberThatJoinsIsSeenWithinAMinute() {
        rig.join("group-7", "c1", "orders");
        rig.run(60);

        assertThat(rig.group("group-7").evidence().roster().members()).hasSize(1);
    }

    @Test
    void aTopicThatSpreadsToAnotherBrokerIsReadThere() {
        rig.a.topic("narrow", 1, 1);
        rig.a.commit("local", "narrow", 0, 0);
        rig.b.groups.add("local");
        rig.run(120);

        rig.b.topic("narrow", 1, 1);
        rig.b.send("narrow", 0, 4);
        rig.run(40);

        assertThat(rig.lag("local", "narrow").messages()).isEqualTo(4);
    }
}
