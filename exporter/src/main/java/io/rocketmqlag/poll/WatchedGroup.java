package io.rocketmqlag.poll;

import io.rocketmqlag.backlog.LagHistory;
import io.rocketmqlag.backlog.RetryBacklog;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.GroupId;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.consumers.Membership;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.diagnosis.Baseline;
import io.rocketmqlag.diagnosis.Diagnosis;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.diagnosis.Hindsight;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.trace.GroupTrace;
import io.rocketmqlag.trace.TraceSummary;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds all that is remembered of one group, and turns it into the group's report. */
final class WatchedGroup {
    final GroupId id;
    final Policy policy;
    final Membership membership;

    private final Settings settings;
    private final WatchedTopics topics;
    private final RetryBacklog retries = new RetryBacklog();
    private final LagHistory history = new LagHistory();
    private final Baseline baseline = new Baseline();
    private final Hindsight hindsight = new Hindsight();
    private final Set<String> listedOn = new HashSet<>(4);
    private volatile @Nullable GroupTrace trace;
    private Interest interest = Interest.NEW;
    private @Nullable GroupReport report;

    WatchedGroup(GroupId id, Settings settings) {
        this.id = id;
        this.settings = settings;
        this.policy = settings.groups().policyOf(id.name());
        this.membership = new Membership(id.name());
        this.topics = new WatchedTopics(policy, settings.groups().abandonedAfter());
    }

    void observe(BrokerReading broker, GroupReading reading) {
        String name = broker.node().broker().name();
        topics.observe(broker, reading);
        if (reading.connections != null) {
            membership.brokerSays(name, reading.connections);
        } else if (reading.askedConnections) {
            membership.lose(name);
        }
        // A slave's copy trails the master's, and a counter must not take the catching up for growth.
        if (broker.full() && broker.node().master()) {
            membership.offsetsMissing(name, () -> reading.uncommitted(id.name()));
            retries.observe(name, reading.retryLag, reading.deadLetters);
        }
    }

    /** The broker could not be read. */
    void lose(String broker) {
        topics.lose(broker);
        membership.lose(broker);
    }

    /** The broker is gone for good. */
    void forget(String broker) {
        topics.forget(broker);
        retries.forget(broker);
        membership.forget(broker);
    }

    /** Returns whether any broker still lists the group. */
    boolean listed(String broker, boolean listed) {
        if (listed) {
            listedOn.add(broker);
        } else {
            listedOn.remove(broker);
        }
        return !listedOn.isEmpty();
    }

    /** Called by trace readers, which the joiner lets in one at a time. */
    GroupTrace trace() {
        GroupTrace known = trace;
        if (known == null) {
            known = new GroupTrace();
            trace = known;
        }
        return known;
    }

    Interest interest() {
        return interest;
    }

    /** Every group is evaluated before anything asks for its report. */
    GroupReport report() {
        return Objects.requireNonNull(report);
    }

    /** {@code round} counts finished polls. */
    void evaluate(ClusterView cluster, long round, long now) {
        Roster roster = membership.roster(cluster.around(id.name(), topics.names()), topics.consumedAt(), now);
        WatchedTopics.Measured measured = topics.measure(roster, cluster, now);
        long stacksCurrentFor =
                2 * settings.stacks().interval().plus(settings.pollInterval()).toMillis();
        Evidence evidence = Evidence.of(
                policy,
                measured.lags(),
                roster,
                membership.threadsSince(now - stacksCurrentFor),
                summariseTrace(measured.lags(), roster, now),
                baseline.seconds());
        baseline.observe(evidence, now);
        List<Finding> findings = Diagnosis.of(evidence);
        report = new GroupReport(
                id,
                evidence,
                measured.lags(),
                measured.unsupported(),
                retries.retryLag(cluster.brokers()),
                retries.deadLetters(cluster.brokers()),
                findings,
                hindsight.update(evidence.late(), findings, now),
                history.update(evidence.topics(), round));
        interest = Interest.of(topics.names(), evidence);
    }

    private @Nullable TraceSummary summariseTrace(List<TopicLag> lags, Roster roster, long now) {
        GroupTrace known = trace;
        if (known == null) {
            return null;
        }
        long consumed =
                lags.stream().mapToLong(lag -> lag.counters().consumed()).sum();
        int copies = roster.mode() == Mode.BROADCAST ? roster.members().size() : 1;
        boolean pulls = roster.mode() == Mode.PULL || roster.heard().stream().anyMatch(ClientInfo::pulls);
        return known.summarise(consumed, copies, pulls, now);
    }
}
