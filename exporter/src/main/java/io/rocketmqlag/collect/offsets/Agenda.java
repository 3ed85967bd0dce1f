package io.rocketmqlag.collect.offsets;

import io.rocketmqlag.collect.schedule.Rotation;
import io.rocketmqlag.consumers.MemberListing;
import io.rocketmqlag.group.ReadHints;
import io.rocketmqlag.observation.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one poll of a node asks about each group besides its offsets, and which groups it may pass over. */
final class Agenda {
    /** The groups whose members are to be listed. */
    final List<String> members = new ArrayList<>();
    /** The groups whose retry and dead-letter topics are to be read. */
    final List<String> retries = new ArrayList<>();

    /** Groups with no member, backlog or traffic, which are passed over unless the poll finds that something has moved. */
    final Map<String, LastPoll> idle = new HashMap<>();

    private final String broker;
    private final Inventory inventory;
    private final Rotation turns;
    private final boolean steady;

    /** {@code steady} when the node, its topics and its groups are those of the last poll. */
    Agenda(String broker, Inventory inventory, Rotation turns, boolean steady) {
        this.broker = broker;
        this.inventory = inventory;
        this.turns = turns;
        this.steady = steady;
    }

    /**
     * Whether a group that has no offset here can be passed over, as most can on a wide cluster. A member that came would
     * make the group's retry topic, and so change the catalog. Only an offline group needs a turn, to be evaluated at all.
     */
    boolean stillElsewhere(String group, ReadHints hint, LastPoll before) {
        return steady
                && before.elsewhere()
                && hint.topics().equals(before.topics())
                && !hint.listing().all().contains(broker)
                && !hint.listing().outdated().contains(broker)
                && !inventory.selection().sensitive().contains(group)
                && (hint.direct() ? !turns.everyPoll() : !turns.offline(group) && !keepsWatch(group, hint));
    }

    /** Whether the broker has none of the group's offsets, topics or members. */
    boolean elsewhere(String group, GroupOffsets offsets) {
        return offsets.samples.isEmpty()
                && !offsets.retriesWait
                && !offsets.topics.isEmpty()
                && offsets.elsewhere(inventory.catalog())
                && (offsets.connections == null || offsets.saidOffline())
                && !inventory.catalog().mayHold(Names.RETRY + group);
    }

    void add(String group, GroupOffsets offsets, @Nullable LastPoll before) {
        if (before == null) {
            members.add(group);
            retries.add(group);
            return;
        }
        ReadHints hint = offsets.hint;
        if (membersDue(group, offsets, before)) {
            members.add(group);
        }
        if ((hint.online() ? turns.calm(group) : turns.offline(group))
                || before.retriesWait()
                || offsets.retriedSince(before)) {
            retries.add(group);
        } else if (steady && hint.idle()) {
            idle.put(group, before);
        }
    }

    /** Whether this broker is to look for the first member of an offline group in this poll. */
    private boolean keepsWatch(String group, ReadHints hint) {
        return !hint.online() && (hint.lookout() == null || hint.lookout().equals(broker)) && turns.calm(group);
    }

    /** Members that leave show as a backlog, and members that come as offsets that move. */
    private boolean membersDue(String group, GroupOffsets offsets, LastPoll before) {
        ReadHints hint = offsets.hint;
        MemberListing listing = hint.listing();
        if (turns.offline(group)
                || listing.outdated().contains(broker)
                || inventory.selection().sensitive().contains(group)) {
            return true;
        } else if (!hint.online()) {
            return keepsWatch(group, hint) || offsets.movedSince(before);
        } else if (listing.enough().contains(broker)) {
            return turns.calm(group) || hint.urgent();
        } else if (listing.all().contains(broker)) {
            return turns.calm(group) && hint.urgent() && hint.longLate().isEmpty();
        }
        // Its members have no reason to come to a broker that has none of its queues.
        return !before.samples().isEmpty() && (turns.calm(group) || hint.urgent());
    }
}
