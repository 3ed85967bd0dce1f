package io.rocketmqlag.cli;

import com.google.common.collect.Lists;
import io.rocketmqlag.config.Language;
import io.rocketmqlag.config.Nearest;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.report.Snapshot;
import io.rocketmqlag.report.Status;
import io.rocketmqlag.view.GroupDetail;
import io.rocketmqlag.view.GroupSummary;
import io.rocketmqlag.view.Overview;
import io.rocketmqlag.view.Templates;
import io.rocketmqlag.wording.Catalogue;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "diagnose",
        description =
                "Says which groups are behind and why, from the running exporter or from a few seconds' sample of the cluster.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:healthy", "1:troubled", "2:bad arguments or settings, or no such group", "3:could not tell"})
@SuppressWarnings("NullAway.Init")
final class Diagnose implements Callable<Integer> {
    static final int TROUBLED = 1;
    static final int COULD_NOT_TELL = 3;

    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Report on this group in full, with its stacks.")
    private @Nullable String group;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    private CommandContext context;
    private Language language;

    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        context = new CommandContext(main, spec.commandLine().getErr());
        language = context.settings().language();
        Memory memory = context.recall(group);
        if (group != null) {
            return printOne(sampler().sample(group, memory, true), group);
        }
        // A few seconds are too short to hear every member of a large cluster, and the exporter has heard them already.
        Overview known = context.exporterJudgesAlike() ? context.ask("/api/groups", Overview.class) : null;
        if (known != null && !known.groups().isEmpty()) {
            context.warn(known.problems());
            return printAll(known);
        }
        return printAll(
                Overview.of(new Snapshot(sampler().sample(null, memory, true), true), "", Integer.MAX_VALUE, language));
    }

    private int printAll(Overview overview) {
        boolean blind = overview.blind();
        if (json) {
            out().println(Templates.json(overview));
        } else if (!overview.groups().isEmpty()) {
            out().println(GroupTable.of(overview, language));
        } else {
            out().println(Catalogue.of(language).say(blind ? "page.cannot_tell" : "page.no_groups", Map.of()));
        }
        return exitCode(Lists.transform(overview.groups(), GroupSummary::status), blind);
    }

    /** A name that is in several clusters gets a report for each. */
    private int printOne(Report report, String name) throws InterruptedException {
        List<GroupReport> groups = report.groups().stream()
                .filter(each -> each.id().name().equals(name))
                .toList();
        if (groups.isEmpty()) {
            return report.health().blind() ? COULD_NOT_TELL : suggest(name);
        }
        for (GroupReport each : groups) {
            GroupDetail detail = GroupDetail.of(each, List.of(), true, language);
            if (json) {
                out().println(Templates.json(detail));
            } else {
                Templates.terminal("group.txt", language).render(detail, Map.of(), out());
            }
        }
        return exitCode(Lists.transform(groups, each -> each.status().label()), false);
    }

    private static int exitCode(List<String> statuses, boolean othersMayExist) {
        if (statuses.contains(Status.LATE.label()) || statuses.contains(Status.WARNING.label())) {
            return TROUBLED;
        }
        return statuses.contains(Status.UNKNOWN.label()) || othersMayExist ? COULD_NOT_TELL : ExitCode.OK;
    }

    private int suggest(String name) throws InterruptedException {
        context.say(
                "command.no_such_group",
                Map.of(
                        "name",
                        name,
                        "nearest",
                        String.join(", ", Nearest.to(name, sampler().groupNames(), 3))));
        return ExitCode.USAGE;
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private Sampler sampler() {
        return new Sampler(context);
    }
}
