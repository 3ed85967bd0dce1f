package io.rocketmqlag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapTrimmerTest {
    /** Where the JVM collects by itself. */
    private static final int LIMIT = 350;

    private long megabytes;
    private long millis;
    private int collections;

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "nothing to collect, 20, 0, 100, 1, 20",
        "a calm cluster, 20, 1, 100, 18, 27",
        "a large one, 90, 1, 300, 4, 121",
        "a storm, 150, 40, 600, 1, 350"
    })
    void overTenMinutes(String name, int live, int promotedInFiveSeconds, int pauseMillis, int expected, int mostUsed) {
        HeapTrimmer trimmer = new HeapTrimmer(
                () -> megabytes << 20,
                () -> {
                    megabytes = live;
                    millis += pauseMillis;
                    collections++;
                },
                () -> TimeUnit.MILLISECONDS.toNanos(millis));
        megabytes = live;
        for (int look = 0; look < 120; look++) {
            millis += 5000;
            megabytes = (megabytes + promotedInFiveSeconds > LIMIT ? live : megabytes) + promotedInFiveSeconds;
            assertThat(megabytes).isLessThanOrEqualTo(mostUsed);
            trimmer.trimIfDue();
        }

        assertThat(collections).isEqualTo(expected);
    }
}
