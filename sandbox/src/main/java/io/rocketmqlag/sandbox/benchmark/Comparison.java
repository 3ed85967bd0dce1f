package io.rocketmqlag.sandbox.benchmark;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One size: what the exporter costs, how fast each of its interfaces is, and the same for the peer. */
record Comparison(Cluster cluster, Fleet fleet, Duration warmUp, Duration window) {

    void run(@Nullable Path peerJar) {
        Figures.heading(String.format(Locale.ROOT, "%,d groups", fleet.size()));
        ExporterSpec spec = Exporter.of(cluster.namesrv())
                .config(Fleet.POLICIES)
                .config("storage.path = \"" + Workspace.folder("data") + "\"")
                .listenOn(Ports.address(Ports.next()))
                .jvmOptions(Figures.containerOptions());
        warmBrokers();
        Cost watched;
        Cost beside = null;
        try (Exporter exporter = start(spec, "start to first complete metrics")) {
            List<Double> polls = new ArrayList<>();
            if (peerJar == null) {
                warm(exporter.http());
            } else {
                beside = beside(exporter, peerJar);
            }
            watched = Cost.over(window, cluster, exporter.process(), () -> polls.add(Figures.pollMillis(exporter)));
            requireTruth(exporter);
            Figures.print("poll, median", Figures.median(polls), "ms");
            Figures.print("poll, slowest sampled", Collections.max(polls), "ms");
            Figures.print("resident memory", Figures.residentMegabytes(exporter.process()), "MB");
            Figures.print(
                    "series of a healthy online group",
                    exporter.scrape().group("online-1").samples().size(),
                    "");
            Interfaces.print(exporter, spec, "group-0", "no_consumers");
            Figures.print("live heap", Figures.liveMegabytes(exporter.process()), "MB");
            rules(exporter);
        }
        start(spec, "the same from a full data folder").close();

        Cost idle = Cost.over(window, cluster, null, () -> {});
        idle.print("no exporter");
        watched.minus(idle).print("exporter");
        if (beside != null) {
            beside.minus(watched.ofServers()).print("peer");
        }
    }

    private Exporter start(ExporterSpec spec, String figure) {
        long launched = System.nanoTime();
        Exporter exporter = spec.start();
        exporter.process().await("the exporter is ready", () -> exporter.http().ok("/-/ready"));
        double millis = (System.nanoTime() - launched) / 1e6;
        // The first report does not wait long for a slow broker, and says what it lacks.
        if (!fleet.isTrue(exporter.scrape())) {
            exporter.process().await("every lag is complete and true", () -> fleet.isTrue(exporter.scrape()));
            millis = (System.nanoTime() - launched) / 1e6;
        }
        Figures.print(figure, millis, "ms");
        return exporter;
    }

    /** A production broker compiled these requests' code long ago. The peer's first collection does the same for it. */
    private void warmBrokers() {
        try (Exporter hurried = Exporter.of(cluster.namesrv())
                .config(Fleet.POLICIES)
                .config("poll-interval = 100ms")
                .jvmOptions(Figures.containerOptions())
                .start()) {
            Wait.until("the brokers are warm")
                    .atMost(Duration.ofMinutes(5))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> Figures.value(
                                    Scrape.parse(hurried.http()
                                            .text("/metrics?name%5B%5D=rocketmq_exporter_requests_total")),
                                    "requests_total")
                            > Math.min(200_000, 200 * fleet.size()));
        }
    }

    /** In its first minutes, compiling takes more of a JVM's CPU than its work does. */
    private void warm(Http... exporters) {
        Figures.repeat(warmUp, Cost.SCRAPE_INTERVAL, () -> scrape(exporters));
    }

    private static void scrape(Http... exporters) {
        Stream.of(exporters).forEach(http -> Download.discard(http, "/metrics", true));
    }

    private void requireTruth(Exporter exporter) {
        if (!fleet.isTrue(exporter.scrape())) {
            throw new IllegalStateException(
                    "The lag served is not the true lag.\n" + exporter.process().log());
        }
    }

    private static void rules(Exporter exporter) {
        try (Prometheus prometheus = Prometheus.start(Duration.ofSeconds(15), List.of(exporter), List.of())) {
            prometheus
                    .process()
                    .await(
                            "the rules have run",
                            () -> !prometheus
                                    .query("count(group_topic:rocketmq_backlog:state)")
                                    .samples()
                                    .isEmpty());
            RuleTimes.print(prometheus, Duration.ofSeconds(65));
        }
    }

    /** The peer's own CPU, and what the servers use for both exporters. */
    private Cost beside(Exporter exporter, Path jar) {
        try (Peer peer = Peer.start(jar, cluster.namesrv())) {
            peer.awaitFirstCollection();
            warm(exporter.http(), peer.http());
            Cost cost = Cost.over(window, cluster, peer.process(), () -> scrape(exporter.http(), peer.http()));
            Scrape scrape = Scrape.parse(peer.http().text("/metrics"));
            Figures.print(
                    "peer: share of the true lag served",
                    100 * fleet.shareServed(scrape.named("rocketmq_group_diff")),
                    "%");
            Figures.print("peer: collection, fastest", peer.fastestCollectionMillis(), "ms");
            Figures.print("peer: resident memory", Figures.residentMegabytes(peer.process()), "MB");
            Figures.print("peer: series", scrape.samples().size(), "");
            Interfaces.scrapes("peer: ", peer.http());
            return cost;
        }
    }
}
