package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.config.Settings;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Keeps one node's {@link Catalog} and {@link Selection} current, asking only every few polls unless something is new.
 */
final class Inventory {
    private static final int CATALOG_EVERY = 3;
    private static final int RETENTION_EVERY = 30;

    private final Settings settings;
    private Catalog catalog = Catalog.UNREAD;
    private Selection selection = Selection.NONE;
    private int offsetKeys;
    private long polls;

    Inventory(Settings settings) {
        this.settings = settings;
    }

    /** Throws the pass's outage, since a catalog that was read in part cannot be used. */
    void refresh(Pass pass, Map<String, Map<String, Map<Integer, Long>>> offsets) {
        int keys = offsets.entrySet().stream()
                .mapToInt(group -> group.getKey().hashCode()
                        * (31 + group.getValue().keySet().hashCode()))
                .sum();
        if (polls % CATALOG_EVERY == 0 || keys != offsetKeys) {
            catalog = catalog.refreshed(pass, polls % RETENTION_EVERY == 0);
            if (pass.outage() != null) {
                throw pass.outage();
            }
            select(offsets.keySet());
        }
        offsetKeys = keys;
        polls++;
    }

    private void select(Set<String> withOffsets) {
        Set<String> listed = new HashSet<>(
                catalog.groups() == null ? withOffsets : catalog.groups().table());
        if (withOffsets.contains(Names.LIGHT_QUEUES)) {
            listed.add(Names.LIGHT_QUEUES);
        }
        if (!listed.equals(selection.listed())) {
            selection = Selection.of(listed, settings);
        }
    }

    /** Has the next refresh ask for everything. */
    void distrust() {
        polls = 0;
    }

    /** The broker has said that it does not have these topics. */
    void lacks(Set<String> topics) {
        catalog = catalog.lacking(topics);
    }

    Catalog catalog() {
        return catalog;
    }

    Selection selection() {
        return selection;
    }
}
