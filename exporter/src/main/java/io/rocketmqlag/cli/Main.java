package io.rocketmqlag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rocketmqlag.config.ConfigError;
import io.rocketmqlag.config.Layers;
import io.rocketmqlag.config.LiveSettings;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.config.SharedPolicies;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ScopeType;

/** The command line. Without a subcommand, it serves until it is stopped. */
@Command(
        name = "rocketmq-lag-exporter",
        description =
                "Serves the backlog of Apache RocketMQ consumer groups to Prometheus, and says why a group is behind.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {Diagnose.class, PlanCapacity.class, CheckConfig.class, Healthcheck.class})
public final class Main implements Callable<Integer> {
    static final String VERSION =
            Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");

    private final Map<String, String> environment;

    @Mixin
    private final Options options = new Options();

    private Main(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) {
        MemoryGuard.start();
        System.exit(run(
                System.getenv(),
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                arguments));
    }

    static int run(Map<String, String> environment, PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine command =
                new CommandLine(new Main(environment)).setOut(out).setErr(err).setExpandAtFiles(false);
        Stream.concat(Stream.of(command), command.getSubcommands().values().stream())
                .forEach(each -> each.getCommandSpec().version("rocketmq-lag-exporter " + VERSION));
        command.setExecutionExceptionHandler((thrown, failed, parsed) -> {
            if (thrown instanceof ConfigError) {
                err.println(thrown.getMessage());
                return CommandLine.ExitCode.USAGE;
            }
            thrown.printStackTrace(err);
            return Diagnose.COULD_NOT_TELL;
        });
        int code = command.execute(arguments);
        out.flush();
        return code;
    }

    Settings settings(Map<String, String> overrides) {
        return options.settings(environment, overrides, Layers::load);
    }

    /** The same under the policies that a running exporter has shared. */
    Settings settings(Map<String, String> overrides, String policies) {
        return options.settings(
                environment,
                overrides,
                (file, variables, flags) -> SharedPolicies.adopt(file, variables, flags, policies));
    }

    @Override
    public Integer call() throws InterruptedException {
        Service service = new Service(options.settings(environment, Map.of(), LiveSettings::new));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.close();
            // A requested stop is a success; the JVM would report the signal.
            Runtime.getRuntime().halt(0);
        }));
        new CountDownLatch(1).await();
        return 0;
    }
}
