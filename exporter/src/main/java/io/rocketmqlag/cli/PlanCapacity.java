package io.rocketmqlag.cli;

import io.rocketmqlag.config.Language;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.report.Snapshot;
import io.rocketmqlag.view.CapacityPlan;
import io.rocketmqlag.view.Templates;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "capacity",
        description =
                "Ranks the groups by their headroom over their recent peak, and says what those that would fall behind need.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:none that can be judged falls behind",
            "1:some would fall behind",
            "2:bad arguments or settings",
            "3:could not tell"
        })
@SuppressWarnings("NullAway.Init")
final class PlanCapacity implements Callable<Integer> {
    @Option(
            names = "--traffic",
            paramLabel = "FACTOR",
            description = "Plan for this many times the recent peak. Default: 1.")
    private String traffic = "1";

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        CommandContext context = new CommandContext(main, spec.commandLine().getErr());
        Language language = context.settings().language();
        Double factor = CapacityPlan.factor(traffic);
        if (factor == null) {
            context.say("error.factor", Map.of("name", traffic));
            return ExitCode.USAGE;
        }
        Memory memory = context.recall(null);
        // The running exporter has watched the mix of the traffic for longer than a sample can.
        CapacityPlan plan = context.ask("/api/capacity?traffic=" + factor, CapacityPlan.class);
        if (plan == null) {
            plan = CapacityPlan.of(
                    new Snapshot(new Sampler(context).sample(null, memory, false), true),
                    factor,
                    Integer.MAX_VALUE,
                    language);
        } else {
            context.warn(plan.problems());
        }
        spec.commandLine().getOut().println(json ? Templates.json(plan) : GroupTable.of(plan, language));
        return plan.behind() > 0
                ? Diagnose.TROUBLED
                : plan.blind() || plan.judged() == 0 ? Diagnose.COULD_NOT_TELL : ExitCode.OK;
    }
}
