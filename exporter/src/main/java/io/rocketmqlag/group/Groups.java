package io.rocketmqlag.group;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.Remembered;
import io.rocketmqlag.report.GroupReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All watched groups: applies observations to them, and evaluates those that changed. A fault in one costs that one alone. */
public final class Groups {

    /** Told of what concerns the collectors. */
    public interface Watcher {
        void evaluated(GroupId group, ReadHints hints);

        void removed(GroupId group);

        /** A defect of the exporter has kept the group from being measured. */
        void failed(GroupId group, RuntimeException defect);
    }

    private static final class Entry {
        final GroupState state;
        Set<String> listedOn = Set.of();

        Policy policy;

        @Nullable
        GroupReport report;

        boolean damaged;

        /** Its place in the list of reports. */
        int place;

        Entry(GroupState state, Policy policy) {
            this.state = state;
            this.policy = policy;
        }
    }

    private Settings settings;
    private final Watcher watcher;
    private final Map<GroupId, Entry> entries = new HashMap<>();
    private final Map<GroupId, Entry> ordered = new TreeMap<>();

    /** With the time of each one's first change since it was evaluated. */
    private final Map<GroupId, Long> changed = new LinkedHashMap<>();

    /** Absent after a group has come or gone. */
    private GroupReport @Nullable [] inOrder;

    private @Nullable List<GroupReport> reports;
    private boolean refusedAny;

    /** What an earlier run knew of groups that this one has not met yet. */
    private final Map<GroupId, Remembered> unmet = new HashMap<>();

    public Groups(Settings settings, Watcher watcher) {
        this.settings = settings;
        this.watcher = watcher;
    }

    /** Each group that is still watched keeps its state, and is evaluated under its new policy. */
    @SuppressWarnings("ReferenceEquality") // The settings are the same object until they change.
    public void reconfigure(Settings latest, long now) {
        if (latest != settings) {
            settings = latest;
            unmet.keySet().removeIf(id -> !latest.watches(id.name()));
            entries.keySet().stream()
                    .filter(id -> !latest.watches(id.name()))
                    .toList()
                    .forEach(this::remove);
            entries.forEach((id, entry) -> {
                Policy policy = latest.groups().policyOf(id.name());
                if (!policy.equals(entry.policy)) {
                    entry.policy = policy;
                    changed.putIfAbsent(id, now);
                }
            });
        }
    }

    public void recall(List<Remembered> groups) {
        groups.stream()
                .filter(past -> settings.watches(past.group()))
                .forEach(past -> unmet.put(new GroupId(past.cluster(), past.group()), past));
    }

    /** A broker that cannot be read is taken to list the groups that it listed in an earlier run. */
    public void assumeListed(BrokerId broker, long now) {
        for (Remembered past : List.copyOf(unmet.values())) {
            if (past.cluster().equals(broker.cluster()) && past.brokers().contains(broker.name())) {
                listed(new GroupId(past.cluster(), past.group()), broker.name(), true, now);
            }
        }
    }

    /** Every broker has been read, so a group that none lists is gone. */
    public void forgetUnmet() {
        unmet.clear();
    }

    public List<Remembered> toRemember(long now) {
        List<Remembered> all = new ArrayList<>(unmet.values());
        entries.forEach((id, entry) ->
                all.add(entry.state.toRemember(id.cluster(), ImmutableList.sortedCopyOf(entry.listedOn), now)));
        return all;
    }

    /** A group is watched while any broker lists it, and new ones up to {@code limits.groups}. */
    public void listed(GroupId id, String broker, boolean listed, long now) {
        Entry entry = entries.get(id);
        if (entry == null && listed && settings.watches(id.name())) {
            refusedAny |= entries.size() >= settings.limits().groups();
            if (entries.size() < settings.limits().groups()) {
                entry = new Entry(
                        new GroupState(new GroupId(settings.publishedName(id.cluster()), id.name()), settings),
                        settings.groups().policyOf(id.name()));
                entries.put(id, entry);
                ordered.put(id, entry);
                Remembered past = unmet.remove(id);
                if (past != null) {
                    apply(id, past, now);
                }
            }
        }
        if (entry != null && listed != entry.listedOn.contains(broker)) {
            entry.listedOn = Set.copyOf(Sets.symmetricDifference(entry.listedOn, Set.of(broker)));
            if (entry.listedOn.isEmpty()) {
                remove(id);
            }
        }
    }

    private void remove(GroupId id) {
        entries.remove(id);
        ordered.remove(id);
        changed.remove(id);
        inOrder = null;
        reports = null;
        refusedAny = false;
        watcher.removed(id);
    }

    /** An observation of a group that is not watched is dropped. */
    public void apply(GroupId id, Observation observation, long now) {
        if (applyQuietly(id, observation, now)) {
            changed.putIfAbsent(id, now);
        }
    }

    /** For what can wait until the group is next evaluated anyway. Returns whether the group is watched. */
    public boolean applyQuietly(GroupId id, Observation observation, long now) {
        Entry entry = entries.get(id);
        if (entry != null) {
            try {
                entry.state.apply(observation, now);
            } catch (RuntimeException defect) {
                entry.damaged = true;
                watcher.failed(id, defect);
            }
        }
        return entry != null;
    }

    public boolean latencySensitive(GroupId id) {
        return Objects.requireNonNull(entries.get(id)).policy.latencySensitive();
    }

    public List<GroupId> inCluster(String cluster) {
        return ordered.keySet().stream()
                .filter(id -> id.cluster().equals(cluster))
                .toList();
    }

    /** The groups that are due an evaluation, with the time since which each has been. */
    public Map<GroupId, Long> changed() {
        return new LinkedHashMap<>(changed);
    }

    public boolean anyChanged() {
        return !changed.isEmpty();
    }

    public void evaluate(GroupId id, boolean crowded, long now) {
        Entry entry = Objects.requireNonNull(entries.get(id));
        changed.remove(id);
        reports = null;
        GroupReport report;
        try {
            Evaluation evaluation = entry.state.evaluate(entry.policy, crowded, now);
            entry.state.apply(evaluation, now);
            report = entry.damaged ? entry.state.unknown(entry.policy, now) : evaluation.report();
            watcher.evaluated(id, evaluation.hints());
        } catch (RuntimeException defect) {
            report = entry.state.unknown(entry.policy, now);
            watcher.failed(id, defect);
        }
        if (entry.report == null) {
            inOrder = null;
        } else if (inOrder != null) {
            inOrder[entry.place] = report;
        }
        entry.report = report;

        entry.damaged = false;
    }

    /** In order of name. */
    public List<GroupReport> reports() {
        if (inOrder == null) {
            List<GroupReport> all = new ArrayList<>(ordered.size());
            for (Entry entry : ordered.values()) {
                if (entry.report != null) {
                    entry.place = all.size();
                    all.add(entry.report);
                }
            }
            inOrder = all.toArray(GroupReport[]::new);
        }
        if (reports == null) {
            reports = Collections.unmodifiableList(Arrays.asList(inOrder.clone()));
        }
        return reports;
    }

    public boolean overLimit() {
        return refusedAny;
    }
}
