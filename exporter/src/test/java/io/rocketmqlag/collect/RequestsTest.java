package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.collect.schedule.Rotation;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.rocketmq.Failure;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A poll takes few requests, and each that it saves costs no truth. */
class RequestsTest {
    private final Rig rig = new Rig();

    private long inOneMinute(String request) {
        List.of(rig.a, rig.b).forEach(broker -> broker.asked.clear());
        rig.run(60);
        return Stream.of(rig.a, rig.b)
                .flatMap(broker -> broker.asked.stream())
                .filter(request::equals)
                .count();
    }

    private void groupsWithATopicEach(int count) {
        IntStream.range(0, count).forEach(i -> {
            rig.topic("t" + i, 1);
            rig.subscribe("g" + i, "t" + i);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void topicsWhoseGroupsKeepUpAreReadTogetherWhereTheBrokerCan(boolean brokersCan) {
        List.of(rig.a, rig.b).forEach(broker -> broker.listsTopics = brokersCan);
        groupsWithATopicEach(20);
        rig.join("g0", "c", "t0");
        rig.produce("t0", 10);
        rig.start("");
        rig.run(30);
        long before = rig.lag("g0", "t0").counters().produced();

        assertThat(inOneMinute("ranges")).isEqualTo(brokersCan ? 0 : 20 * 2 * 6);
        assertThat(rig.lag("g0", "t0").counters().produced() - before).isEqualTo(600);
    }

    @Test
    void amongManyGroupsThoseThatKeepUpAreNotDated_andOneThatStopsHasItsExactAge() {
        groupsWithATopicEach(200);
        List<FakeClient> members = IntStream.range(0, 200)
                .mapToObj(i -> rig.join("g" + i, "c" + i, "t" + i))
                .toList();
        members.forEach(member -> {
            member.commitEvery = 7000;
            rig.produce(member.topic, 2);
        });
        rig.start("");
        rig.run(62);

        // What is left is each group's fresh look on each broker, once in five minutes.
        assertThat(inOneMinute("ages")).isLessThan(200 * 2 / 4);

        members.getFirst().millis = 3_600_000;
        rig.run(48);
        assertThat(rig.lag("g0", "t0").age()).isBetween(45_000L, 48_000L);
    }

    @Test
    void expiryIsSeenInTheFirstPollThatItCanMatter() {
        groupsWithATopicEach(1);
        rig.start("");
        rig.a.send("t0", 0, 100);
        rig.run(10);
        rig.a.log("t0", 0).min = 60;
        rig.run(10);

        TopicLag lag = rig.lag("g0", "t0");
        assertThat(List.of(lag.messages(), lag.counters().expired())).containsExactly(40L, 60L);
    }

    @Test
    void aStartThatMovedBehindACaughtUpGroupIsKnownOnceTheGroupIsRewound() {
        groupsWithATopicEach(1);
        rig.a.send("t0", 0, 100);
        rig.a.commit("g0", "t0", 0, 100);
        rig.start("");
        rig.a.log("t0", 0).min = 60;
        rig.run(30);
        rig.a.commit("g0", "t0", 0, 0);
        rig.run(10);

        assertThat(rig.lag("g0", "t0").messages()).isEqualTo(40);
    }

    @Test
    void manyStandingBacklogsTakeFewRequests_andTheirExpiryShowsAtTheNextPoll() {
        groupsWithATopicEach(600);
        for (int wave = 0; wave < 3; wave++) {
            // The first wave, and so the oldest message, is in one topic alone.
            IntStream.range(0, wave == 0 ? 1 : 600).forEach(i -> rig.a.send("t" + i, 0, 10));
            rig.run(100);
        }
        rig.start("");
        rig.run(10);

        // Each once in five minutes, and the oldest at every poll.
        assertThat(IntStream.range(0, 5).mapToLong(_ -> inOneMinute("ranges")).sum())
                .isBetween(600L, 640L);

        IntStream.range(0, 600).forEach(i -> rig.a.log("t" + i, 0).min = i == 0 ? 20 : 10);
        rig.run(10);
        assertThat(IntStream.range(0, 600).mapToObj(i -> rig.lag("g" + i, "t" + i)))
                .allMatch(lag -> lag.messages() == 10 && lag.complete());
    }

    @Test
    void aTopicsOwnRetentionShowsWithinAMinute_amongManyOlderBacklogs() {
        groupsWithATopicEach(600);
        rig.a.send("t0", 0, 10);
        rig.run(100);
        IntStream.range(1, 600).forEach(i -> rig.a.send("t" + i, 0, 10));
        rig.run(3600);
        rig.start("");
        rig.run(30);

        rig.a.log("t7", 0).min = 4;
        rig.run(60);

        assertThat(rig.lag("g7", "t7").messages()).isEqualTo(6);
    }

    @Test
    void aBrokerWithNothingOfAGroupIsNotAskedAboutIt_untilAMemberComesThere() {
        rig.b.getsHeartbeats = false;
        rig.b.topic("other", 1, 1);
        IntStream.range(0, 120).forEach(i -> {
            rig.a.topic("t" + i, 1, 1);
            rig.subscribe("g" + i, "t" + i);
            rig.b.groups.add("g" + i);
            rig.join("g" + i, "c" + i, "t" + i);
        });
        rig.start("");
        rig.run(30);

        rig.b.asked.clear();
        rig.run(300);
        // What is left looks for a proxy at every third poll.
        assertThat(rig.b.asked).filteredOn("connections"::equals).hasSize(10);

        rig.b.getsHeartbeats = true;
        rig.b.topic("%RETRY%g7", 1, 1);
        rig.a.getsHeartbeats = false;
        rig.b.asked.clear();
        rig.run(130);
        assertThat(rig.group("g7").evidence().roster().connections()).isEqualTo(1);
    }

    @Test
    void topicsThatAreMadeAgainAndOvertakeTheirOldEndsAreReadFromTheirNewStarts() {
        groupsWithATopicEach(600);
        IntStream.range(0, 600).forEach(i -> {
            rig.a.send("t" + i, 0, 30);
            rig.a.log("t" + i, 0).min = i == 0 ? 0 : 20;
            rig.a.commit("g" + i, "t" + i, 0, 5);
            rig.run(i == 0 ? 100 : 0);
        });
        rig.start("");
        rig.run(70);

        // One whose turn it is would have every start read.
        List<Integer> remade = Stream.of(1, 2, 3, 4, 5, 6)
                .filter(i -> !new Rotation(rig.report().health().work().collections() + 1, 600).calm("g" + i))
                .toList();
        remade.forEach(i -> {
            rig.a.logs.remove("t" + i);
            rig.a.topic("t" + i, 1, 1);
            rig.a.send("t" + i, 0, 31);
        });
        rig.run(10);

        assertThat(remade)
                .hasSize(5)
                .allSatisfy(
                        i -> assertThat(rig.lag("g" + i, "t" + i).messages()).isEqualTo(26));
    }

    @Test
    void retriesThatHaveExpiredAreNoLag() {
        groupsWithATopicEach(1);
        rig.a.topic("%RETRY%g0", 1, 1);
        rig.a.commit("g0", "%RETRY%g0", 0, 0);
        rig.a.send("%RETRY%g0", 0, 10);
        rig.a.log("%RETRY%g0", 0).min = 7;
        rig.start("");

        assertThat(rig.group("g0").retryLag()).isEqualTo(3);
    }

    @Test
    void oneBrokerLooksOutForTheMembersOfAnOfflineGroup() {
        groupsWithATopicEach(600);
        rig.start("");
        rig.run(30);

        assertThat(inOneMinute("connections")).isBetween(600L, 900L);

        IntStream.range(0, 600).forEach(i -> rig.join("g" + i, "c" + i, "t" + i));
        rig.run(60);
        assertThat(rig.report().groups())
                .allMatch(group -> group.evidence().roster().online());
    }

    @Test
    void oneOfManyBrokersListsACalmGroupsMembers_andTheOthersConfirmAChangeAtTheNextPoll() {
        FakeBroker c = new FakeBroker("c", rig);
        rig.addresses.put("c:1", c);
        rig.listed.add(Rig.node("c", "c:1", true));
        groupsWithATopicEach(120);
        List<FakeClient> leaving = IntStream.range(0, 120)
                .mapToObj(i -> {
                    c.topic("t" + i, 1, 1);
                    c.commit("g" + i, "t" + i, 0, 0);
                    rig.join("g" + i, "stays" + i, "t" + i);
                    return rig.join("g" + i, "leaves" + i, "t" + i, List.of());
                })
                .toList();
        rig.start("");
        rig.run(30);

        // Of five turns, it has each for a third of the groups and one for the others.
        c.asked.clear();
        rig.run(100);
        assertThat(c.asked).filteredOn("connections"::equals).hasSizeBetween(280, 290);

        rig.clients.removeAll(leaving);
        rig.run(30);
        assertThat(rig.report().groups())
                .map(group -> group.evidence().roster().connections())
                .containsOnly(1);
    }

    @Test
    void anotherBrokerTakesOverFromALookoutThatDies() {
        groupsWithATopicEach(600);
        rig.start("");
        rig.run(30);
        rig.a.outage = new Failure(Failure.Reason.UNREACHABLE, "refused");
        rig.run(10);

        IntStream.range(0, 600).forEach(i -> rig.join("g" + i, "c" + i, "t" + i));
        rig.run(60);
        assertThat(rig.report().groups())
                .allMatch(group -> group.evidence().roster().online());
    }

    @Test
    void amongThousandsOfMembersOneThatStallsIsLateAsSoon() {
        groupsWithATopicEach(600);
        rig.topic("quiet", 1);
        IntStream.range(0, 1600).forEach(i -> rig.join("crowd" + i % 8, "c" + i, "quiet", List.of()));
        FakeClient member = rig.join("g0", "c", "t0");
        rig.produce("t0", 10);
        rig.start("");
        rig.run(100);

        member.millis = 0;
        rig.run(80);

        assertThat(rig.lag("g0", "t0").late()).isTrue();
        assertThat(rig.lag("g0", "t0").age()).isBetween(70_000L, 80_000L);
        assertThat(rig.causes("g0")).isNotEmpty().doesNotContain(Cause.UNKNOWN);
    }
}
