package io.rocketmqlag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.collect.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleLengthTest {
    private final Rig rig = new Rig();

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "five quick polls, false, 5, 5, true",
        "six, false, 6, 6, false",
        "three slow ones, false, 3, 40, true",
        "three that took a minute, false, 3, 60, false",
        "four slow ones, false, 4, 13, false",
        "four slow ones of one group, true, 4, 13, true"
    })
    void aCalmGroup(String name, boolean oneGroup, int polls, int seconds, boolean more) {
        rig.topic("t", 1);
        rig.subscribe("g", "t");
        rig.start("poll-interval = 1s");
        while (rig.report().health().work().collections() < polls) {
            rig.run(1);
        }

        assertThat(SampleLength.of(oneGroup, true).wantsMore(rig.report(), seconds * 1000L))
                .isEqualTo(more);
    }

    @Test
    void aClusterWithoutGroupsTakesOnePoll() {
        rig.start("");

        assertThat(SampleLength.of(false, true).wantsMore(rig.report(), 1000)).isFalse();
    }

    @Test
    void aCauseThatIsStillToComeIsAwaitedForHalfAMinute() {
        rig.topic("t", 2);
        rig.join("g", "c", "t").slowDown(1, 20);
        rig.produce("t", 100);
        rig.a.send("t", 0, 5000);
        rig.now += 120_000;
        rig.start("poll-interval = 1s");
        SampleLength length = new SampleLength(1, 0, true);

        assertThat(length.wantsMore(rig.report(), 29_000)).isTrue();
        assertThat(length.wantsMore(rig.report(), 30_000)).isFalse();
        assertThat(SampleLength.ONE_POLL.wantsMore(rig.report(), 1000)).isFalse();
    }
}
