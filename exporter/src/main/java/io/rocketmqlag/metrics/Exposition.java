package io.rocketmqlag.metrics;

import com.google.common.collect.Iterators;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.report.Snapshot;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renders one snapshot as metric families, one at a time, so that a scrape never holds them all. */
public final class Exposition extends Collector implements Collector.Describable {
    private static final Logger LOG = LoggerFactory.getLogger(Exposition.class);

    private final Supplier<Snapshot> snapshots;
    private final List<Family<Snapshot>> essential;
    private final List<Family<Snapshot>> optional;
    private final int seriesLimit;
    private final AtomicBoolean overLimit = new AtomicBoolean();

    public Exposition(Settings settings, String version, Supplier<Snapshot> snapshots) {
        this.snapshots = snapshots;
        this.essential = Stream.of(
                        ExporterMetrics.families(version, settings.shard()),
                        BacklogMetrics.FAMILIES,
                        ConsumerMetrics.FAMILIES)
                .flatMap(List::stream)
                .toList();
        this.optional = Stream.of(BacklogMetrics.queueDetail(settings.queueDetail()), TraceMetrics.FAMILIES)
                .flatMap(List::stream)
                .toList();
        this.seriesLimit = settings.limits().series();
    }

    @Override
    public List<MetricFamilySamples> collect() {
        List<MetricFamilySamples> all = new ArrayList<>();
        families().forEachRemaining(all::add);
        return all;
    }

    /** No names, so that the registry neither collects on registration nor filters this collector out. */
    @Override
    public List<MetricFamilySamples> describe() {
        return List.of();
    }

    /** Every family that can be served, also those without samples. */
    List<Family<?>> declared() {
        return Stream.of(essential, optional, List.of(ExporterMetrics.LIMITS))
                .<Family<?>>flatMap(List::stream)
                .toList();
    }

    Iterator<MetricFamilySamples> families() {
        Scrape scrape = new Scrape(snapshots.get());
        Iterator<MetricFamilySamples> all = Iterators.concat(
                Iterators.transform(essential.iterator(), family -> scrape.render(family, false)),
                Iterators.transform(optional.iterator(), family -> scrape.render(family, true)),
                Iterators.transform(Iterators.singletonIterator(scrape), Scrape::limits));
        return Iterators.filter(all, family -> !family.samples.isEmpty());
    }

    private final class Scrape {
        private final Snapshot snapshot;
        private long series;

        Scrape(Snapshot snapshot) {
            this.snapshot = snapshot;
        }

        /** A family is served whole or not at all. */
        MetricFamilySamples render(Family<Snapshot> family, boolean dispensable) {
            MetricFamilySamples samples =
                    family.collect(dispensable && series > seriesLimit ? Snapshot.STARTING : snapshot);
            series += samples.samples.size();
            return dispensable && series > seriesLimit ? family.collect(Snapshot.STARTING) : samples;
        }

        MetricFamilySamples limits() {
            Set<String> limits = new TreeSet<>(
                    snapshot.report() == null
                            ? Set.of()
                            : snapshot.report().health().limitsExceeded());
            boolean over = series > seriesLimit;
            if (over) {
                limits.add("series");
            }
            if (overLimit.getAndSet(over) != over) {
                LOG.warn(
                        over
                                ? "limits.series is exceeded: queue detail and trace series are left out; raise it"
                                : "Resolved: limits.series is exceeded");
            }
            return ExporterMetrics.LIMITS.collect(limits);
        }
    }
}
