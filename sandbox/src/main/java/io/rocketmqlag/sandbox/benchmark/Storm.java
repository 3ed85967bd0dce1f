package io.rocketmqlag.sandbox.benchmark;

import com.google.common.math.Stats;
import io.rocketmqlag.sandbox.monitor.Alertmanager;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.played.Layout;
import io.rocketmqlag.sandbox.played.Load;
import io.rocketmqlag.sandbox.played.PlayedCluster;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A wide cluster, first calm and then with a third of its groups late at once, watched by the whole alert chain. */
record Storm(Layout layout, PlayedCluster cluster, Exporter exporter, StormTruth truth) {
    private static final Duration SAMPLE = Duration.ofSeconds(10);

    static void run() {
        Layout layout = Layout.of(16, 3000);
        Figures.heading(String.format(
                Locale.ROOT,
                "%d played brokers, %,d groups, %,d members",
                layout.brokers().size(),
                layout.groups().size(),
                layout.members()));
        try (PlayedCluster cluster = new PlayedCluster(layout)) {
            ExporterSpec spec = Exporter.of(cluster.namesrv())
                    .config(Layout.settings())
                    .listenOn(Ports.address(Ports.next()))
                    .jvmOptions(Figures.containerOptions());
            long launched = System.nanoTime();
            try (Exporter exporter = spec.start();
                    Inbox inbox = new Inbox();
                    Alertmanager alertmanager = Alertmanager.start(inbox.url());
                    Prometheus prometheus =
                            Prometheus.start(Duration.ofSeconds(15), List.of(exporter), List.of(alertmanager))) {
                Storm storm = new Storm(layout, cluster, exporter, new StormTruth(layout, exporter.http()));
                storm.calm(launched);
                storm.rage(prometheus);
                inbox.print();
                Figures.heading("Each interface, in the storm");
                Interfaces.print(exporter, spec, layout.groups().getFirst().name(), "slow_consume");
                storm.stand();
            }
        }
    }

    private void calm(long launched) {
        exporter.process().await("the exporter is ready", () -> exporter.http().ok("/-/ready"));
        Figures.print("start to first metrics", (System.nanoTime() - launched) / 1e9, "s");
        Wait.until("every group has its capacity")
                .atMost(Duration.ofMinutes(15))
                .pollInterval(SAMPLE)
                .until(() -> {
                    truth.sample();
                    return truth.everyCapacityIsRight();
                });
        Figures.print("start to every group's capacity", (System.nanoTime() - launched) / 1e9, "s");
        truth.printStart();
        Figures.repeat(Duration.ofMinutes(2), SAMPLE, truth::sample);
        Figures.heading("Calm");
        measure(Duration.ofMinutes(2));
    }

    private void rage(Prometheus prometheus) {
        Figures.heading("The storm");
        layout.timeline().startStorm(System.currentTimeMillis());
        measure(Duration.ofMinutes(6));
        truth.print();
        Figures.print(
                "pages firing",
                Figures.value(prometheus.query("count(ALERTS{severity='critical',alertstate='firing'})"), ""),
                "");
        RuleTimes.print(prometheus, Duration.ofSeconds(65));
    }

    private void stand() {
        Figures.heading("Half a minute after all traffic has stopped");
        layout.timeline().stopTraffic(System.currentTimeMillis());
        Figures.repeat(Duration.ofSeconds(30), Duration.ofSeconds(30), () -> {});
        truth.sample();
        Figures.print("groups whose lag is not exact", (double) truth.inexactLags(), "");
        Scrape scrape = exporter.scrape();
        scrape.named("request_failures_total")
                .samples()
                .forEach(errors -> Figures.print("failed: " + errors.labels().values(), errors.value(), ""));
    }

    private void measure(Duration window) {
        cluster.takeLoad();
        List<Double> cores = new ArrayList<>();
        for (long minute = 0; minute < window.toMinutes(); minute++) {
            double before = Cost.seconds(exporter.process());
            double millis = Figures.millis(() -> Figures.repeat(Duration.ofMinutes(1), SAMPLE, truth::sample));
            cores.add((Cost.seconds(exporter.process()) - before) * 1000 / millis);
        }
        Load.Peaks load = cluster.takeLoad();
        Figures.print("CPU, mean", Stats.meanOf(cores), "cores");
        Figures.print("CPU, busiest minute", Collections.max(cores), "cores");
        Figures.print("CPU, last minute", cores.getLast(), "cores");
        Figures.print("resident memory", Figures.residentMegabytes(exporter.process()), "MB");
        Figures.print("live heap", Figures.liveMegabytes(exporter.process()), "MB");
        Figures.print("one poll", Figures.pollMillis(exporter), "ms");
        Figures.print("longest time between two polls of a broker", load.longestGapMillis() / 1000.0, "s");
        Figures.print(
                "requests to each broker",
                1.0 * load.requests() / layout.brokers().size() / window.toSeconds(),
                "a second");
        Figures.print("most reads in flight on one broker", load.reads(), "");
        Figures.print("most questions to clients on one broker", load.questions(), "");
    }
}
