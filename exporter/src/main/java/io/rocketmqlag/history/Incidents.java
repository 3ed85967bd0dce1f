package io.rocketmqlag.history;

import com.alibaba.fastjson2.JSON;
import com.google.common.collect.Maps;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.report.GroupReport;
import io.rocketmqlag.report.Report;
import io.rocketmqlag.wording.Amounts;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The incident records. The poller's thread adds to them, a saver takes what changed, and pages read them. */
public final class Incidents {
    private static final Logger LOG = LoggerFactory.getLogger(Incidents.class);

    /** A peak that merely grows is saved this often. */
    private static final long RESAVE_MILLIS = 40_000;

    /** While more are open, a change waits to be saved with all the others, in one file. */
    private static final int MANY_OPEN = 100;

    /** Records to write, the ids of those to delete, and when their time has come, all that are open. */
    record Unsaved(
            Collection<Incident> written,
            List<String> deleted,
            @Nullable List<Incident> open) {}

    private final Map<GroupId, OpenIncident> open = new HashMap<>();
    private final Archive archive = new Archive();

    /** The latest form of each record that has changed, by id. */
    private final Map<String, Incident> unsaved = new HashMap<>();

    private List<GroupReport> last = List.of();
    private boolean someMayBeGone = true;
    private long resavedAt;

    /** Comes before any report, with the latest record first. */
    synchronized void recall(Incident incident, int size) {
        if (incident.closed() || open.putIfAbsent(incident.groupId(), new OpenIncident(incident)) != null) {
            archive.add(new OpenIncident(incident).toRecord(true), size);
        }
    }

    @SuppressWarnings(
            "ReferenceEquality") // A group's report, and the list, are the same objects until it is evaluated.
    public synchronized void observe(Report report) {
        if (report.groups() == last) {
            return;
        }
        List<GroupReport> before = last;
        last = report.groups();
        boolean sameGroups = before.size() == last.size();
        for (int i = 0; i < last.size(); i++) {
            GroupReport group = last.get(i);
            GroupReport earlier = i < before.size() ? before.get(i) : null;
            if (group != earlier) {
                sameGroups &= earlier != null && earlier.id().equals(group.id());
                OpenIncident incident = open.get(group.id());
                if (incident == null
                        ? group.evidence().late()
                        : incident.seenAt() != group.evidence().now()) {
                    follow(group, incident);
                }
            }
        }
        someMayBeGone |= !sameGroups;
        if (someMayBeGone && !report.health().blind()) {
            Set<GroupId> gone = new HashSet<>(open.keySet());
            last.forEach(group -> gone.remove(group.id()));
            gone.forEach(this::close);
            someMayBeGone = false;
        }
    }

    private void follow(GroupReport group, @Nullable OpenIncident known) {
        OptionalLong start = group.backlogStart();
        // The backlog that a record of an earlier run was about may have ended while nobody watched.
        if (known != null && (start.isEmpty() ? group.evidence().complete() : start.getAsLong() > known.seenAt())) {
            close(group.id());
        }
        boolean begins = !open.containsKey(group.id());
        if (begins && !group.evidence().late()) {
            return;
        }
        OpenIncident incident = open.computeIfAbsent(group.id(), id -> OpenIncident.begin(group));
        boolean wasSustained = incident.sustained();
        if (incident.observe(group) && open.size() <= MANY_OPEN) {
            unsaved.put(incident.id(), incident.toRecord(false));
        }
        if (begins) {
            log(incident.toRecord(false), "started");
        }
        if (incident.sustained() && !wasSustained) {
            log(incident.toRecord(false), "is sustained");
        }
    }

    private void close(GroupId group) {
        Incident incident = Objects.requireNonNull(open.remove(group)).toRecord(true);
        archive.add(incident, JSON.toJSONString(incident).length());
        unsaved.put(incident.id(), incident);
        log(
                incident,
                "ended after " + Amounts.seconds((Objects.requireNonNull(incident.end()) - incident.start()) / 1000.0));
    }

    private static void log(Incident incident, String event) {
        LOG.info(
                "{}",
                Names.printable("Incident " + incident.id() + " of " + incident.cluster() + "/" + incident.group() + " "
                        + event + ": " + incident.cause() + ", peak lag " + incident.peakLag() + ", peak age "
                        + Amounts.seconds(incident.peakAge() / 1000.0)));
    }

    /** Those that go on first, and then the latest first. An empty name stands for any. */
    public List<Incident> list(String cluster, String group) {
        return matching(id -> (cluster.isEmpty() || id.cluster().equals(cluster))
                        && (group.isEmpty() || id.name().equals(group)))
                .stream()
                .sorted(Comparator.comparing((Incident incident) -> incident.end() != null)
                        .thenComparing(Incident::start, Comparator.reverseOrder()))
                .toList();
    }

    public Optional<Incident> find(String id) {
        return matching(group -> true).stream()
                .filter(incident -> incident.id().equals(id))
                .findFirst();
    }

    private synchronized List<Incident> matching(Predicate<GroupId> wanted) {
        return Stream.concat(
                        Maps.filterKeys(open, wanted::test).values().stream().map(incident -> incident.toRecord(false)),
                        archive.of(wanted))
                .toList();
    }

    /** With {@code all}, also the records whose only change is a small and recent one. */
    synchronized Unsaved takeUnsaved(boolean all, long now) {
        boolean resave = all || now - resavedAt >= RESAVE_MILLIS;
        resavedAt = resave ? now : resavedAt;
        List<String> deleted = resave || !unsaved.isEmpty() ? archive.evict(now) : List.of();
        deleted.forEach(unsaved::remove);
        Unsaved taken = new Unsaved(
                List.copyOf(unsaved.values()),
                deleted,
                resave
                        ? open.values().stream()
                                .map(incident -> incident.toRecord(false))
                                .toList()
                        : null);
        unsaved.clear();
        return taken;
    }

    /** They could not be written, and are offered again unless they have changed since. */
    synchronized void giveBack(Collection<Incident> unwritten) {
        unwritten.forEach(incident -> unsaved.putIfAbsent(incident.id(), incident));
    }
}
