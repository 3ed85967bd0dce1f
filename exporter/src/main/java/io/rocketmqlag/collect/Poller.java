package io.rocketmqlag.collect;

import io.rocketmqlag.collect.clients.Inspector;
import io.rocketmqlag.collect.clients.Proxies;
import io.rocketmqlag.collect.discovery.Directory;
import io.rocketmqlag.collect.discovery.NodeRead;
import io.rocketmqlag.collect.discovery.WatchedBroker;
import io.rocketmqlag.collect.offsets.BrokerReading;
import io.rocketmqlag.collect.schedule.Context;
import io.rocketmqlag.collect.schedule.Hints;
import io.rocketmqlag.collect.schedule.PollCycle;
import io.rocketmqlag.collect.trace.Traces;
import io.rocketmqlag.group.Groups;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.history.Memory;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.Times;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.rocketmq.RequestLog;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts what is due at each tick, and publishes a report when the answers are in. Runs on the owner thread only. */
public final class Poller {
    private final Context context;
    private final Consumer<Report> publish;
    private final Hints hints = new Hints();
    private final PollCycle cycle = new PollCycle();
    private final Directory directory;
    private final Groups groups;
    private final Proxies proxies;
    private final Inspector inspector;
    private final Traces traces;
    private final HealthWatch health;
    private @Nullable Long firstMeasuredAt;
    private boolean published;
    private long reportedAt = Times.LONG_AGO;

    public Poller(Context context, RequestLog requests, Memory memory, Consumer<Report> publish) {
        this.context = context;
        this.publish = publish;
        this.directory = new Directory(context, memory);
        this.groups = new Groups(context.settings(), new HintKeeper());
        this.proxies = new Proxies(context, hints, this::observe);
        this.inspector = new Inspector(
                context,
                hints,
                this::observe,
                (group, answer) -> groups.applyQuietly(group, answer, context.now()),
                this::reportIfSettled);
        this.traces = new Traces(context);
        this.health = new HealthWatch(context, requests);
        groups.recall(memory.currentGroups(context.now()));
    }

    /** What a later run should know. */
    public Memory memory() {
        long now = context.now();
        return Memory.of(context.settings().nameServers(), now, directory.toRemember(), groups.toRemember(now));
    }

    private final class HintKeeper implements Groups.Watcher {
        @Override
        public void evaluated(GroupId group, ReadHints latest) {
            if (hints.put(group, latest)) {
                traces.watch(group);
            }
        }

        @Override
        public void removed(GroupId group) {
            hints.remove(group);
            traces.forget(group);
        }

        @Override
        public void failed(GroupId group, RuntimeException defect) {
            context.defects().report("group", "the group " + group.name(), defect);
        }
    }

    private void observe(GroupId group, Observation observation) {
        groups.apply(group, observation, context.now());
    }

    public void tick() {
        groups.reconfigure(context.settings(), context.now());
        directory.brokers().stream().filter(WatchedBroker::becameOverdue).forEach(broker -> lose(broker.id()));
        directory.forgetMissing().forEach(broker -> forget(broker.id()));
        inspector.renewBudget();
        boolean newPoll = cycle.begin(context.now(), context.pollMillis(), context.tickMillis());
        if (newPoll) {
            directory.refresh(() -> {
                startReads(false);
                reportIfSettled();
            });
            directory.brokers().forEach(broker -> {
                broker.requestPoll();
                cycle.await(broker.id());
            });
            proxies.poll(cycle.started());
        }
        startReads(true);
        traces.follow(directory.brokers(), newPoll);
        // Carries whatever a slow broker or client has kept back. With nothing to carry, the reads just begun will
        // report.
        if (groups.anyChanged() || !reading() || context.now() - reportedAt >= context.tickMillis()) {
            report();
        }
    }

    private void startReads(boolean sensitiveDue) {
        for (WatchedBroker broker : directory.brokers()) {
            boolean full = broker.pollDue();
            Supplier<NodeRead> read =
                    broker.nextRead(hints.inCluster(broker.id().cluster()), cycle.started(), sensitiveDue);
            if (read == null) {
                continue;
            }
            if (full) {
                cycle.await(broker.id());
            }
            Runnable ended = () -> {
                if (full) {
                    cycle.arrived(broker.id());
                }
                reportIfSettled();
            };
            context.inBackground(
                    read,
                    result -> {
                        broker.finished(result);
                        apply(broker.id(), result.reading());
                        ended.run();
                    },
                    failure -> {
                        broker.failed(failure);
                        lose(broker.id());
                        ended.run();
                    });
        }
    }

    private void apply(BrokerId broker, BrokerReading reading) {
        if (reading.outage() != null) {
            lose(broker);
        } else if (reading.full()) {
            cycle.read(context.now());
        }
        reading.observations().forEach((name, observations) -> {
            GroupId group = new GroupId(broker.cluster(), name);
            boolean listed = reading.selection().watched().contains(name);
            // A slave may not have heard of a group yet.
            if (reading.full() && (listed || !reading.source().trails())) {
                groups.listed(group, broker.name(), listed, context.now());
            }
            observations.forEach(observation -> observe(group, observation));
        });
    }

    private void lose(BrokerId broker) {
        groups.assumeListed(broker, context.now());
        groups.inCluster(broker.cluster()).forEach(group -> observe(group, new Observation.BrokerLost(broker.name())));
    }

    private void forget(BrokerId broker) {
        for (GroupId group : groups.inCluster(broker.cluster())) {
            observe(group, new Observation.BrokerForgotten(broker.name()));
            groups.listed(group, broker.name(), false, context.now());
        }
        cycle.arrived(broker);
    }

    private void reportIfSettled() {
        if (!reading()) {
            report();
        }
    }

    private boolean reading() {
        return directory.brokers().stream().anyMatch(WatchedBroker::busy);
    }

    /** The first report waits a little for every broker and for the clients, since a part would pass for the whole. */
    private void report() {
        boolean complete = cycle.complete() && directory.settled();
        long patience = context.settings().brokers().requestTimeout().toMillis() + context.tickMillis();
        if (firstMeasuredAt == null && !complete && cycle.openFor(context.now()) <= patience) {
            return;
        }
        if (complete) {
            inspector.schedule(directory.brokers(), cycle.finished() + 1);
        }
        evaluate();
        if (complete) {
            cycle.end(context.now());
            if (!directory.brokers().isEmpty() && directory.brokers().stream().allMatch(WatchedBroker::up)) {
                groups.forgetUnmet();
            }
        }
        inspector.schedule(directory.brokers(), cycle.finished());
        if (firstMeasuredAt == null) {
            firstMeasuredAt = context.now();
            traces.follow(directory.brokers(), false);
            proxies.poll(cycle.started());
        }
        published |= inspector.idle() || context.now() - firstMeasuredAt >= context.tickMillis();
        if (published) {
            reportedAt = context.now();
            publish.accept(new Report(
                    context.now(), groups.reports(), health.check(directory, proxies, groups, traces, cycle)));
        }
    }

    /**
     * A group whose members are being asked waits up to a tick for them, so that its lag does not jump and fall back.
     * While brokers keep coming in, it waits for them too, or it would be evaluated once for each.
     */
    private void evaluate() {
        Map<String, ClusterView> clusters = new HashMap<>();
        long now = context.now();
        boolean moreToCome = firstMeasuredAt != null && cycle.underWay(now, context.tickMillis());
        groups.changed().forEach((group, since) -> {
            if ((!moreToCome || groups.latencySensitive(group))
                    && (now - since >= context.tickMillis() || !inspector.awaits(group))) {
                groups.apply(group, clusters.computeIfAbsent(group.cluster(), directory::view), now);
                traces.totals(group).ifPresent(totals -> groups.apply(group, totals, now));
                groups.evaluate(group, inspector.crowded(), now);
            }
        });
    }
}
