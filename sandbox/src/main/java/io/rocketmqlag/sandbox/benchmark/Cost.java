package io.rocketmqlag.sandbox.benchmark;

import com.google.common.math.Stats;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Child;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CPU seconds and requests, a minute, with the standard error of the servers' CPU. They count the requests themselves. */
record Cost(double ownSeconds, double serverSeconds, double serverNoise, double requests) {
    static final Duration SCRAPE_INTERVAL = Duration.ofSeconds(15);
    private static final Pattern REQUESTS = Pattern.compile("RequestCode Distribution: \\{(.*)}");
    private static final Pattern COUNT = Pattern.compile(":(\\d+)");

    /** What the cluster and this process, if any, use in each minute while it is scraped as Prometheus would. */
    static Cost over(Duration window, Cluster cluster, @Nullable Child process, Runnable scrape) {
        List<Cost> minutes = new ArrayList<>();
        Cost before = total(cluster, process);
        while (minutes.size() < window.toMinutes()) {
            long started = System.nanoTime();
            Figures.repeat(Duration.ofMinutes(1), SCRAPE_INTERVAL, scrape);
            Cost after = total(cluster, process);
            minutes.add(after.minus(before).times(60e9 / (System.nanoTime() - started)));
            before = after;
        }
        Stats servers = Stats.of(minutes.stream().mapToDouble(Cost::serverSeconds));
        return new Cost(
                Stats.of(minutes.stream().mapToDouble(Cost::ownSeconds)).mean(),
                servers.mean(),
                minutes.size() < 2 ? Double.NaN : Math.sqrt(servers.sampleVariance() / minutes.size()),
                Stats.of(minutes.stream().mapToDouble(Cost::requests)).mean());
    }

    Cost minus(Cost other) {
        return new Cost(
                ownSeconds - other.ownSeconds,
                serverSeconds - other.serverSeconds,
                Math.hypot(serverNoise, other.serverNoise),
                requests - other.requests);
    }

    Cost ofServers() {
        return new Cost(0, serverSeconds, serverNoise, requests);
    }

    private Cost times(double factor) {
        return new Cost(ownSeconds * factor, serverSeconds * factor, serverNoise * factor, requests * factor);
    }

    void print(String who) {
        Figures.print(who + ": own CPU", ownSeconds, "s a minute");
        Figures.print(who + ": brokers' and name server's CPU", serverSeconds, "s a minute");
        if (!Double.isNaN(serverNoise)) {
            Figures.print(who + ": its standard error", serverNoise, "s a minute");
        }
        Figures.print(who + ": requests", requests, "a minute");
    }

    private static Cost total(Cluster cluster, @Nullable Child process) {
        List<Child> servers = Stream.concat(cluster.masters().stream(), cluster.nameServers().stream())
                .map(Server::process)
                .toList();
        return new Cost(
                process == null ? 0 : seconds(process),
                // Less their compilers, which in production have long been idle.
                servers.stream()
                        .mapToDouble(server -> seconds(server) - Figures.threadSeconds(server, "C[12] Compiler"))
                        .sum(),
                0,
                servers.stream()
                        .flatMap(server -> REQUESTS.matcher(server.stdout()).results())
                        .flatMap(line -> COUNT.matcher(line.group(1)).results())
                        .mapToDouble(count -> Long.parseLong(count.group(1)))
                        .sum());
    }

    static double seconds(Child process) {
        return process.cpuTime().toMillis() / 1000.0;
    }
}
