package io.rocketmqlag.sandbox.benchmark;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Child;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CPU seconds and requests, a minute. The servers count the requests themselves. */
record Cost(double ownSeconds, double serverSeconds, double requests) {
    private static final Duration SCRAPE_INTERVAL = Duration.ofSeconds(15);
    private static final Pattern REQUESTS = Pattern.compile("RequestCode Distribution: \\{(.*)}");
    private static final Pattern COUNT = Pattern.compile(":(\\d+)");

    /** What the cluster and this process, if any, use while it is scraped as Prometheus would. */
    static Cost over(Duration window, Cluster cluster, @Nullable Child process, Runnable scrape) {
        Cost before = total(cluster, process);
        double minutes = Figures.millis(() -> Figures.repeat(window, SCRAPE_INTERVAL, scrape)) / 60_000;
        Cost used = total(cluster, process).minus(before);
        return new Cost(used.ownSeconds / minutes, used.serverSeconds / minutes, used.requests / minutes);
    }

    Cost minus(Cost other) {
        return new Cost(ownSeconds - other.ownSeconds, serverSeconds - other.serverSeconds, requests - other.requests);
    }

    void print(String who) {
        Figures.print(who + ": own CPU", ownSeconds, "s a minute");
        Figures.print(who + ": brokers' and name server's CPU", serverSeconds, "s a minute");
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
