package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.diagnosis.Cause;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asking a client about itself must not harm it. */
class InspectionTest {
    private final Rig rig = new Rig();

    @BeforeEach
    void topic() {
        rig.topic("t", 1);
    }

    private long asked(String request) {
        return Stream.of(rig.a, rig.b)
                .flatMap(broker -> broker.asked.stream())
                .filter(request::equals)
                .count();
    }

    @Test
    void aLateGroupAwaitsItsCauseUntilItsMemberHasBeenTimed() {
        FakeClient member = rig.join("g", "c", "t");
        member.threads = 1;
        member.millis = 20;
        rig.produce("t", 100);
        rig.a.send("t", 0, 5000);
        rig.now += 120_000;
        rig.start("poll-interval = 1s");

        assertThat(rig.group("g").awaitsCause()).isTrue();
        for (int second = 0; second < 10 && rig.group("g").awaitsCause(); second++) {
            rig.run(1);
        }
        assertThat(rig.causes("g")).containsExactly(Cause.TOO_FEW_THREADS);
        assertThat(rig.group("g").awaitsCause()).isFalse();
    }

    @Test
    void aClientInSeveralGroupsGetsOneQuestionAtATime() {
        Stream.of("g1", "g2", "g3").forEach(group -> rig.join(group, "shared", "t").silent = true);
        rig.start("");
        rig.run(9);
        assertThat(asked("hung")).isEqualTo(1);
    }

    @Test
    void aBrokerThatAGroupNeverComesToDoesNotKeepItsMembersFromBeingAsked() {
        rig.a.topic("on-a", 1, 1);
        rig.b.getsHeartbeats = false;
        rig.join("g", "c", "on-a").java5 = true;
        rig.subscribe("g", "on-a");
        rig.a.commit("g", "%RETRY%g", 0, 0);
        rig.start("");
        rig.run(20);
        assertThat(rig.group("g").evidence().roster().allHeard()).isTrue();
    }

    @Test
    void everyOneOfThousandsOfCalmMembersIsAskedAgainWithinSixMinutes() {
        rig.topic("quiet", 1);
        IntStream.range(0, 2400).forEach(i -> rig.join("g" + i % 8, "c" + i, "quiet", List.of()));
        rig.start("");
        rig.run(400);
        assertThat(rig.report().groups().stream().flatMap(group -> group.evidence().roster().members().stream()))
                .hasSize(2400)
                .allMatch(member -> rig.now - member.heardAt() < 360_000);
    }

    @Test
    void aCalmJava5ClientIsLeftAloneUntilEveryQueueHasAnOffset() {
        Stream.of("c1", "c2", "c3").forEach(id -> rig.join("g", id, "t").java5 = true);
        rig.start("");
        rig.run(120);
        assertThat(asked("clientInfo")).isZero();
        assertThat(rig.group("g").evidence().idleConsumers()).isEqualTo(1);
        List.of(rig.a, rig.b).forEach(broker -> broker.commit("g", "%RETRY%g", 0, 0));
        rig.run(10);
        assertThat(rig.group("g").evidence().roster().allHeard()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLateOneIsAskedAgainOnlyIfItHasAThreadToSpare(boolean spare) {
        FakeClient client = rig.join("g", "c", "t");
        client.java5 = true;
        client.spareCallbackThread = spare;
        client.slowDown(1, 500);
        rig.produce("t", 20);
        rig.start("");
        rig.run(300);
        assertThat(asked("clientInfo") + asked("stacks") > 1).isEqualTo(spare);
        assertThat(rig.causes("g")).containsExactly(Cause.SLOW_CONSUME);
    }
}
