package io.rocketmqlag.poll;

import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.rocketmq.RequestLog;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts what is due at each tick, and publishes a report when the answers are in. Runs on the owner thread only. */
final class Poller {
    private final Context context;
    private final Consumer<Report> publish;
    private final Directory directory;
    private final Proxies proxies;
    private final WatchedGroups groups;
    private final Inspector inspector;
    private final Traces traces;
    private final HealthWatch health;
    private final Round round = new Round();
    private @Nullable Long firstMeasuredAt;
    private boolean published;

    Poller(Context context, RequestLog requests, Consumer<Report> publish) {
        this.context = context;
        this.publish = publish;
        this.directory = new Directory(context);
        this.groups = new WatchedGroups(context.settings());
        this.proxies = new Proxies(context, groups);
        this.inspector = new Inspector(context, groups, this::reportIfSettled);
        this.traces = new Traces(context, groups);
        this.health = new HealthWatch(context.settings(), requests);
    }

    void tick() {
        directory.brokers().stream().filter(WatchedBroker::becameOverdue).forEach(broker -> groups.lose(broker.id));
        directory.forgetMissing().forEach(broker -> {
            groups.forget(broker.id);
            round.arrived(broker.id);
        });
        inspector.renewBudget();
        boolean newRound = round.begin(context.now(), context.pollMillis(), context.tickMillis());
        if (newRound) {
            directory.refresh(() -> {
                startReads(false);
                reportIfSettled();
            });
            directory.brokers().forEach(broker -> {
                broker.requestPoll();
                round.await(broker.id);
            });
            proxies.poll(round.started());
        }
        startReads(true);
        traces.follow(directory.brokers(), newRound);
        // Carries whatever a slow broker or client has kept back since the last tick.
        report();
    }

    private void startReads(boolean sensitiveDue) {
        for (WatchedBroker broker : directory.brokers()) {
            boolean full = broker.pollDue();
            Supplier<BrokerReading> read =
                    broker.nextRead(groups.interests(broker.id.cluster()), round.started(), sensitiveDue);
            if (read == null) {
                continue;
            }
            if (full) {
                round.await(broker.id);
            }
            Runnable ended = () -> {
                if (full) {
                    round.arrived(broker.id);
                }
                reportIfSettled();
            };
            context.inBackground(
                    read,
                    reading -> {
                        broker.finished(reading);
                        groups.apply(reading);
                        ended.run();
                    },
                    failure -> {
                        broker.failed(failure);
                        groups.lose(broker.id);
                        ended.run();
                    });
        }
    }

    private void reportIfSettled() {
        if (directory.brokers().stream().noneMatch(WatchedBroker::busy)) {
            report();
        }
    }

    /** The first report waits a little for every broker and for the clients, since a part would pass for the whole. */
    private void report() {
        boolean complete = round.complete() && directory.settled();
        long patience = context.settings().brokers().requestTimeout().toMillis() + context.tickMillis();
        if (firstMeasuredAt == null && !complete && round.openFor(context.now()) <= patience) {
            return;
        }
        List<GroupReport> reports =
                groups.evaluate(directory.brokers(), round.finished() + (complete ? 1 : 0), context.now());
        if (complete) {
            round.end(context.now());
        }
        inspector.schedule(directory.brokers());
        if (firstMeasuredAt == null) {
            firstMeasuredAt = context.now();
            traces.follow(directory.brokers(), false);
            proxies.poll(round.started());
        }
        published |= inspector.idle() || context.now() - firstMeasuredAt >= context.tickMillis();
        if (published) {
            publish.accept(new Report(context.now(), reports, health.check(directory, proxies, groups, traces, round)));
        }
    }
}
