package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Alertmanager;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.stage.Incident;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The demo's incidents under two replicas of the jar, Prometheus with the shipped rules, Alertmanager with the shipped
 * routing, and a receiver. It runs from first use until the JVM ends; {@link Turn} says which classes may use it. It may
 * be of any age when a test gets it: await what you need.
 */
public record DemoStack(Cluster cluster, Watch watch, Prometheus prometheus, Receiver receiver, Instant since) {
    /** One more group: latency-sensitive, of the payments team, with a listener that never returns. */
    public static final String STALLED = "refund-stalled";

    /** An offline group that only the replicas watch. Read as a regular expression, it matches the healthy group and not itself. */
    public static final String ODD = "eu%orders|" + Incident.HEALTHY.group();

    /** Part of the client id of the stalled group's member. */
    static final String MARKUP = "<img id=injected src=x onerror=\"document.title='injected'\">";

    private static DemoStack stack;

    public static synchronized DemoStack get() {
        if (stack == null) {
            stack = start(SharedCluster.DEFAULT.get());
        }
        return stack;
    }

    /** An exporter with the demo's policies that sees the demo's groups only. */
    static ExporterSpec exporter(Cluster cluster) {
        return exporter(cluster, "", "").config("poll-interval = 1s");
    }

    /** The same at the default poll, with one more glob to include and one more policy. */
    static ExporterSpec exporter(Cluster cluster, String glob, String policy) {
        String groups = Arrays.stream(Incident.values()).map(Incident::group).collect(Collectors.joining(", "));
        String stalled = "{ match = " + STALLED + ", tier = latency-sensitive, max-delay = 2s, team = payments }";
        return Exporter.of(cluster.namesrv())
                .config("groups.include = [" + groups + ", " + STALLED + ", " + glob + "]")
                .config("groups.policies = [" + Incident.policies() + stalled + ", " + policy + "]");
    }

    private static DemoStack start(Cluster cluster) {
        Stage stage = new Stage(cluster);
        Topic orders = stage.topic("odd-orders", 2);
        stage.group(ODD).commit(orders, 0);
        orders.queues().forEach(queue -> orders.send(queue, 5));
        orders.resize(1, 2);
        ExporterSpec replica =
                exporter(cluster, "\"eu%*\"", "{ match = \"eu%*\", max-delay = 2s }, { match = misspelt }");
        Exporter second = replica.start();
        Watch watch = new Watch(replica.config("poll-interval = 1s"));
        Receiver receiver = new Receiver();
        Alertmanager alertmanager = Alertmanager.start(receiver.url());
        Prometheus prometheus =
                Prometheus.start(Duration.ofSeconds(2), List.of(watch.exporter(), second), List.of(alertmanager));

        // Only now, so that the exporter sees each incident from its beginning.
        Instant since = Instant.now();
        Arrays.stream(Incident.values()).forEach(incident -> incident.start(stage));
        Topic refunds = stage.topic(STALLED + "-events", 1);
        stage.group(STALLED).establish(refunds).member(refunds).instance(MARKUP).push(Work.hanging());
        refunds.flow(1);
        return new DemoStack(cluster, watch, prometheus, receiver, since);
    }
}
