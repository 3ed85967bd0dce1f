package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.stage.Downstream;
import io.rocketmqlag.sandbox.stage.Incident;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The diagnose command on the demo's incidents. */
class DiagnoseIT {
    private static final int HEALTHY = 0;
    private static final int TROUBLED = 1;
    private static final int USAGE = 2;
    private static final int COULD_NOT_TELL = 3;
    private static final String SLOW = Incident.SLOW_DOWNSTREAM.group();

    private ExporterSpec jar;
    private Child table;
    private Child report;
    private Child json;

    /** The commands that sample for some seconds do so side by side. */
    @BeforeAll
    void start() {
        DemoStack demo = DemoStack.get();
        demo.watch().eventually(all -> {
            assertThat(all.group(SLOW).causes()).contains("slow_consume");
            assertThat(all.group(Incident.TOO_FEW_THREADS.group()).causes()).contains("too_few_threads");
        });
        jar = DemoStack.exporter(demo.cluster());
        table = jar.command("diagnose");
        report = jar.command("diagnose", SLOW);
        json = jar.command("diagnose", Incident.TOO_FEW_THREADS.group(), "--json");
    }

    @Test
    void theTableListsEveryGroupWorstFirst() {
        assertThat(outputOf(table, TROUBLED))
                .contains(Stream.of(Incident.values()).map(Incident::group).toList())
                .containsSubsequence(SLOW, Incident.HEALTHY.group())
                .containsPattern(SLOW + ".* 2 s .*slow_consume")
                .containsPattern(Incident.STUCK_QUEUE.group() + ".*stuck_queue");
    }

    @Test
    void oneGroupsReportShowsWhereItsThreadsWait() {
        assertThat(outputOf(report, TROUBLED))
                .contains("slow_consume", "network", Downstream.class.getName() + ".call")
                .doesNotContain("too_few_threads");
    }

    @Test
    void jsonIsAllThatGoesToStandardOutput() {
        assertThat(JsonParser.parseString(outputOf(json, TROUBLED)).toString())
                .contains("too_few_threads", "consumeThreadMin");
    }

    @Test
    void aHealthyGroupExitsWithZero() {
        String name = Incident.HEALTHY.group();
        assertThat(outputOf(jar.command("diagnose", name), HEALTHY)).contains(name);
    }

    @Test
    void anUnknownGroupGetsTheNearestNames() {
        Child typo = jar.command("diagnose", "payment-setle");
        outputOf(typo, USAGE);
        assertThat(typo.log()).contains(SLOW);
    }

    @Test
    void aBadSettingOrOptionIsAUsageError() {
        Child setting = Exporter.of(DemoStack.get().cluster().namesrv())
                .config("brokers.request-timeout = 10")
                .command("diagnose");
        Child option = jar.command("diagnose", "--jsno");
        outputOf(setting, USAGE);
        outputOf(option, USAGE);
        assertThat(setting.stderr()).contains("exporter.conf", "request-timeout");
        assertThat(option.stderr()).contains("--jsno");
    }

    @Test
    void withoutANameServerItCannotTell() {
        String nobody = Ports.address(Ports.next());
        Child blind = Exporter.of(nobody).command("diagnose");
        outputOf(blind, COULD_NOT_TELL);
        assertThat(blind.log()).contains(nobody);
    }

    private static String outputOf(Child command, int exitCode) {
        assertThat(command.exitCode()).as(command::log).isEqualTo(exitCode);
        return command.stdout();
    }
}
