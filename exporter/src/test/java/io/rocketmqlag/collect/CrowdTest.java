package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Sets;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.rocketmq.Failure;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Among thousands of members a steady group is diagnosed less often, and what changes still shows. */
class CrowdTest {
    private final Rig rig = new Rig();
    private List<FakeClient> members;

    @BeforeEach
    void aCalmGroupInACrowd() {
        rig.topic("quiet", 1);
        IntStream.range(0, 1600).forEach(i -> rig.join("crowd" + i % 8, "c" + i, "quiet", List.of()));
        rig.topic("t", 1);
        rig.subscribe("g", "t");
        members = rig.queues("t").stream()
                .map(queue -> rig.join("g", "on-" + queue.broker(), "t", List.of(queue)))
                .toList();
        members.forEach(member -> member.slowDown(2, 100));
        rig.produce("t", 20);
        rig.start("");
        rig.run(100);
    }

    private void turnLate() {
        members.forEach(member -> member.slowDown(2, 1000));
        rig.run(300);
        assertThat(rig.causes("g")).startsWith(Cause.SLOW_CONSUME);
    }

    @Test
    void aKnownCauseIsCheckedEveryThirdPoll_whileTheLagIsMeasuredAtEach() {
        turnLate();
        Set<Finding> diagnoses = Sets.newIdentityHashSet();
        for (int poll = 0; poll < 9; poll++) {
            long before = rig.lag("g", "t").messages();
            rig.run(10);
            diagnoses.add(rig.group("g").findings().getFirst());
            assertThat(rig.lag("g", "t").messages() - before).isBetween(150L, 170L);
        }
        assertThat(diagnoses).hasSizeBetween(3, 4);
    }

    @ParameterizedTest
    @CsvSource({"NO_CONSUMERS, 10", "BROKER_UNREADABLE, 10", "MEMBER_SILENT, 60", "DRAINING, 70"})
    void aNewCauseTakesOver(Cause cause, int seconds) {
        turnLate();
        switch (cause) {
            case NO_CONSUMERS -> rig.clients.removeAll(members);
            case BROKER_UNREADABLE -> rig.a.outage = new Failure(Failure.Reason.TIMEOUT, "no answer");
            case MEMBER_SILENT -> {
                members.getFirst().silent = true;
                members.getFirst().millis = 0;
            }
            default -> members.forEach(member -> member.millis = 100);
        }
        rig.run(seconds);

        assertThat(rig.causes("g")).startsWith(cause);
    }

    @Test
    void utilizationFollowsAStepInTrafficWithinTwoPolls() {
        double before = rig.group("g").capacity().utilization();

        rig.produce("t", 10);
        rig.run(20);

        assertThat(rig.group("g").capacity().utilization()).isCloseTo(1.5 * before, withinPercentage(5));
    }

    @Test
    void capacityFollowsAMemberThatGetsSlower() {
        double before = rig.group("g").capacity().ceiling().perSecond();

        members.forEach(member -> member.millis *= 1.5);
        rig.run(350);

        assertThat(rig.group("g").capacity().ceiling().perSecond()).isCloseTo(before / 1.5, withinPercentage(5));
    }
}
