package io.rocketmqlag.history;

import com.alibaba.fastjson2.JSON;
import com.google.common.collect.Sets;
import io.rocketmqlag.observation.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the memory and the incidents in the data folder. Whatever goes wrong with that costs nothing else. */
public final class Storage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

    /** A small memory is cheap to save, and so is saved more often. */
    private static final int FEW_GROUPS = 200;

    private static final long OFTEN_MILLIS = 10_000;
    private static final long SELDOM_MILLIS = 45_000;

    private final Incidents incidents = new Incidents();
    private final @Nullable Path path;
    private @Nullable DataFolder folder;
    private Memory recalled = Memory.EMPTY;
    private boolean stamped;
    private long nextSaveAt;
    private volatile @Nullable String problem;

    /** What is wrong with a record that was left alone. The rest of the folder is still used. */
    private @Nullable String damage;

    /** Opens and reads the folder. With no path, incidents are kept only while the process runs. */
    public Storage(@Nullable Path path, List<String> nameServers) {
        this.path = path == null ? null : path.toAbsolutePath();
        if (path != null) {
            DataFolder opening = new DataFolder(path, nameServers);
            try {
                Memory memory = opening.open();
                readIncidents(opening);
                recalled = memory;
                folder = opening;
                report(damage);
            } catch (IOException e) {
                IOUtils.closeQuietly(opening);
                report("is not used: " + DataFolder.explain(e)
                        + ". Nothing is remembered across restarts until storage.path names a usable or empty folder");
            }
        }
    }

    private void readIncidents(DataFolder from) throws IOException {
        Map<String, Incident> open = new HashMap<>();
        from.openIncidents().forEach(incident -> open.put(incident.id(), incident));
        Set<String> filedIds = from.incidentIds();
        for (String id : new TreeSet<>(Sets.union(filedIds, open.keySet())).reversed()) {
            try {
                String json = filedIds.contains(id) ? from.incident(id) : JSON.toJSONString(open.get(id));
                Incident filed = DataFolder.parse(json, Incident.class);
                Incident latest = open.getOrDefault(id, filed);
                incidents.recall(!filed.closed() && latest.seenAt() > filed.seenAt() ? latest : filed, json.length());
            } catch (IOException e) {
                damage = "holds a damaged incident record, " + id + ", which is left out; delete its file";
            }
        }
    }

    /** What the folder held. It is handed over once, and not kept. */
    public Memory takeMemory() {
        Memory memory = recalled;
        recalled = Memory.EMPTY;
        return memory;
    }

    public Incidents incidents() {
        return incidents;
    }

    /** Saves what is due, or with {@code all} everything. It may wait for the disk, so the poller's thread never calls it. */
    public synchronized void save(Supplier<Memory> memory, boolean all, long now) {
        Incidents.Unsaved unsaved = incidents.takeUnsaved(all, now);
        if (folder == null) {
            return;
        }
        Deque<Incident> unwritten = new ArrayDeque<>(unsaved.written());
        try {
            for (String id : unsaved.deleted()) {
                folder.deleteIncident(id);
            }
            boolean due = all || now >= nextSaveAt;
            if (due) {
                Memory latest = memory.get();
                nextSaveAt = now + (latest.groups().size() <= FEW_GROUPS ? OFTEN_MILLIS : SELDOM_MILLIS);
                folder.save(latest);
            }
            if (!stamped) {
                folder.stamp();
                stamped = true;
            }
            for (; !unwritten.isEmpty(); unwritten.remove()) {
                folder.saveIncident(unwritten.element().id(), JSON.toJSONString(unwritten.element()));
            }
            if (unsaved.open() != null) {
                folder.saveOpenIncidents(unsaved.open());
            }
            if (due) {
                report(damage);
            }
        } catch (IOException e) {
            report("cannot be written: " + DataFolder.explain(e) + ". What is learnt now would be lost in a restart");
        } finally {
            incidents.giveBack(unwritten);
        }
    }

    private void report(@Nullable String what) {
        String next = what == null ? null : Names.printable("The data folder " + path + " " + what);
        if (next != null && !next.equals(problem)) {
            LOG.warn("{}", next);
        } else if (next == null && problem != null) {
            LOG.info("Resolved: the data folder is written again");
        }
        problem = next;
    }

    /** Absent when no folder is wanted. */
    public @Nullable Boolean working() {
        return path == null ? null : problem == null;
    }

    public @Nullable String problem() {
        return problem;
    }

    @Override
    public synchronized void close() {
        IOUtils.closeQuietly(folder);
        folder = null;
    }
}
