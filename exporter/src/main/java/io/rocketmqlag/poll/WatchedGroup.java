package io.rocketmqlag.poll;

import com.google.common.primitives.ImmutableLongArray;
import io.rocketmqlag.backlog.Abandonment;
import io.rocketmqlag.backlog.RetryBacklog;
import io.rocketmqlag.backlog.Standing;
import io.rocketmqlag.backlog.TopicBacklog;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.backlog.Witness;
import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.GroupId;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.TopicSample;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.consumers.Membership;
import io.rocketmqlag.consumers.Roster;
import io.rocketmqlag.consumers.ThreadSample;
import io.rocketmqlag.consumers.Witnesses;
import io.rocketmqlag.diagnosis.Baseline;
import io.rocketmqlag.diagnosis.Diagnosis;
import io.rocketmqlag.diagnosis.Evidence;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.diagnosis.Hindsight;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.trace.GroupTrace;
import io.rocketmqlag.trace.TraceSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Everything remembered of one group, and the making of its report. */
final class WatchedGroup {
    private static final int HISTORY = 60;
    /** Longer than a healthy member takes to commit, so its members may have left. */
    private static final long STALLED_MILLIS = 15_000;

    private record Topic(TopicBacklog backlog, Abandonment abandonment) {}

    final GroupId id;
    final Policy policy;
    final Membership membership;
    private final Settings settings;
    private final Map<String, Topic> topics = new TreeMap<>();
    private final RetryBacklog retries = new RetryBacklog();
    private final Baseline baseline = new Baseline();
    private final Hindsight hindsight = new Hindsight();
    private final Set<String> listedOn = new HashSet<>(4);
    private final Map<String, Set<String>> uncommitted = new HashMap<>(4);
    private volatile @Nullable GroupTrace trace;
    private ImmutableLongArray history = ImmutableLongArray.of();
    private long historyRound = -1;
    private Interest interest = Interest.NEW;
    private @Nullable GroupReport report;

    WatchedGroup(GroupId id, Settings settings) {
        this.id = id;
        this.settings = settings;
        this.policy = settings.groups().policyOf(id.name());
        this.membership = new Membership(id.name());
    }

    void observe(BrokerReading broker, GroupReading reading) {
        String name = broker.node().broker().name();
        reading.topics.forEach(this::watch);
        topics.forEach((topic, state) -> {
            TopicSample sample = reading.samples.get(topic);
            if (sample != null) {
                state.backlog()
                        .observe(
                                name,
                                sample,
                                !broker.node().master(),
                                broker.catalog().retention());
            } else if (!broker.catalog().mayHold(topic)) {
                state.backlog().forget(name);
            } else if (broker.full() || broker.outage() != null) {
                state.backlog().lose(name);
            }
        });

        if (reading.connections != null) {
            membership.brokerSays(name, reading.connections);
        } else if (reading.askedConnections) {
            membership.lose(name);
        }
        if (broker.full() && broker.node().master()) {
            uncommitted.put(name, membership.connectedTo(name) ? reading.uncommitted(id.name()) : Set.of());
        }
        // A slave's copy trails the master's, and a counter must not take the catching up for growth.
        if (broker.node().master() && reading.retryLag != null) {
            retries.observeRetries(name, reading.retryLag);
        }
        if (broker.node().master() && reading.deadLetters != null) {
            retries.observeDeadLetters(name, reading.deadLetters);
        }
    }

    private void watch(String topic) {
        topics.computeIfAbsent(
                topic,
                name -> new Topic(
                        new TopicBacklog(name, policy.maxDelay()),
                        new Abandonment(policy.namesGroup(), settings.groups().abandonedAfter())));
    }

    void proxySays(String proxy, @Nullable Connections connections) {
        if (connections == null) {
            membership.lose(proxy);
        } else {
            membership.proxySays(proxy, connections);
        }
    }

    void lose(String broker) {
        topics.values().forEach(topic -> topic.backlog().lose(broker));
        membership.lose(broker);
    }

    void forget(String broker) {
        topics.values().forEach(topic -> topic.backlog().forget(broker));
        retries.forget(broker);
        uncommitted.remove(broker);
        membership.lose(broker);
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

    @Nullable
    GroupReport report() {
        return report;
    }

    /** {@code round} counts finished polls; the history gains one point for each. */
    void evaluate(List<WatchedBroker> brokers, long round, long now) {
        Roster roster = roster(brokers, now);
        roster.topics().forEach(this::watch);
        Map<String, String> unsupported = new TreeMap<>();
        List<TopicLag> lags = new ArrayList<>(topics.size());
        for (String topic : List.copyOf(topics.keySet())) {
            String reason = brokers.stream()
                    .map(broker -> broker.catalog().unsupported(topic))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            TopicLag lag = reason == null ? measure(topic, roster, brokers, now) : null;
            if (reason != null) {
                unsupported.put(topic, reason);
            } else if (lag == null) {
                topics.remove(topic);
            } else {
                lags.add(lag);
            }
        }
        List<TopicLag> expected =
                lags.stream().filter(lag -> !lag.standing().abandoned()).toList();
        boolean late = expected.stream().anyMatch(TopicLag::late);
        ThreadSample threads = membership.threadsSince(now
                - 2 * settings.stacks().interval().toMillis()
                - 2 * settings.pollInterval().toMillis());
        Evidence evidence = new Evidence(
                policy, expected, roster, late ? threads : null, summarise(lags, roster, now), baseline.seconds());
        baseline.observe(roster.online() ? evidence.consumeSeconds() : null, expected, now);
        remember(expected, round);
        List<Finding> findings = Diagnosis.of(evidence);
        List<String> names = brokers.stream().map(broker -> broker.id.name()).toList();
        report = new GroupReport(
                id,
                evidence,
                lags,
                unsupported,
                retries.retryLag(names),
                retries.deadLetters(names),
                findings,
                hindsight.update(late, findings, now),
                history);
        boolean urgent = late
                || expected.stream().anyMatch(lag -> lag.doubtful() || (roster.online() && lag.age() > STALLED_MILLIS));
        interest = new Interest(
                Set.copyOf(topics.keySet()), urgent, roster.online(), roster.online() && !roster.proxied());
    }

    private Roster roster(List<WatchedBroker> brokers, long now) {
        // Members send heartbeats to the brokers that hold their topics.
        boolean answered = topics.isEmpty()
                || brokers.stream().allMatch(WatchedBroker::readable)
                || brokers.stream()
                        .anyMatch(broker ->
                                broker.up() && topics.keySet().stream().anyMatch(broker.catalog()::mayHold));
        long consumedAt = topics.values().stream()
                .mapToLong(topic -> topic.backlog().consumedAt())
                .max()
                .orElse(Long.MIN_VALUE / 2);
        var surroundings = new Membership.Surroundings(
                answered,
                brokers.stream().anyMatch(broker -> broker.catalog().proxyRuns()),
                brokers.stream().anyMatch(broker -> broker.catalog().popGroups().contains(id.name())),
                uncommitted.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
        return membership.roster(surroundings, consumedAt, now);
    }

    /** Absent when the topic is gone, or was never more than a subscription that has ended. */
    private @Nullable TopicLag measure(String name, Roster roster, List<WatchedBroker> brokers, long now) {
        Topic topic = Objects.requireNonNull(topics.get(name));
        TopicBacklog backlog = topic.backlog();
        List<String> holders = brokers.stream()
                .filter(broker -> broker.catalog().mayHold(name))
                .map(broker -> broker.id.name())
                .toList();
        Standing standing = topic.abandonment().update(roster.interestIn(name), backlog.consumedAt(), now);
        boolean hasOffsets = backlog.everCommitted() && roster.mode() != Mode.BROADCAST;
        if (holders.isEmpty() || (standing == Standing.UNSUBSCRIBED && !hasOffsets)) {
            return null;
        }
        Witness witness = Witnesses.of(roster, name, now);
        TopicLag lag = backlog.measure(witness, standing, holders, now);
        return topic.abandonment().longGone(lag) ? backlog.measure(witness, Standing.OFFLINE, holders, now) : lag;
    }

    private @Nullable TraceSummary summarise(List<TopicLag> lags, Roster roster, long now) {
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

    private void remember(List<TopicLag> lags, long round) {
        if (round != historyRound && lags.stream().anyMatch(TopicLag::measured)) {
            historyRound = round;
            history = ImmutableLongArray.builder(Math.min(HISTORY, history.length() + 1))
                    .addAll(history.subArray(Math.max(0, history.length() - HISTORY + 1), history.length()))
                    .add(lags.stream().mapToLong(TopicLag::messages).sum())
                    .build();
        }
    }
}
