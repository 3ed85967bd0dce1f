package io.rocketmqlag.consumers;

import io.rocketmqlag.backlog.ClientProgress;
import io.rocketmqlag.observation.ClientInfo;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.Times;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A group's members at one moment.
 *
 * @param connections absent when unknown; one member may hold several, by mistake
 * @param proxied the members are behind a proxy, and cannot be asked
 * @param departures members that have left in the last ten minutes
 * @param listed filter expression by topic, as the servers last had it
 */
public record Roster(
        @Nullable Integer connections,
        ConsumerKind kind,
        ClientProgress.Start start,
        boolean proxied,
        Caution caution,
        int departures,
        Map<String, String> listed,
        List<Member> members) {

    public static final Roster UNKNOWN = new Roster(
            null,
            ConsumerKind.assumed(),
            new ClientProgress.Start(false, false, Times.UNKNOWN),
            false,
            Caution.NONE,
            0,
            Map.of(),
            List.of());

    /** Whether a member may stall if it is asked about itself; see {@link #risky}. */
    public enum Caution {
        NONE,
        /** The group may just be starting, and will then be safe to ask within a minute. */
        ASK_ONCE_IF_LATE,
        /** A topic's offsets are overdue. Either no member holds those queues, or the one that does is not consuming them. */
        ASK_ONCE
    }

    public boolean online() {
        return !members.isEmpty();
    }

    public boolean nobody() {
        return connections != null && connections == 0;
    }

    public List<ClientInfo> heard() {
        List<ClientInfo> heard = new ArrayList<>(members.size());
        for (Member member : members) {
            if (member.current() != null) {
                heard.add(member.current());
            }
        }
        return heard;
    }

    public boolean allHeard() {
        return online() && heard().size() == members.size();
    }

    /** Whether it has the same members and subscriptions as before, and each member answers as it did then. */
    public boolean resembles(Roster before, long now) {
        boolean same = Objects.equals(connections, before.connections)
                && kind == before.kind
                && listed.equals(before.listed)
                && members.size() == before.members.size();
        for (int i = 0; same && i < members.size(); i++) {
            Member is = members.get(i);
            Member was = before.members.get(i);
            same = is.id().equals(was.id())
                    && is.failures() == was.failures()
                    && is.untried() == was.untried()
                    && (is.failures() > 0 || !is.silent(now));
        }
        return same;
    }

    /** True between a group's appearance and its first answer, when even its mode is a guess. */
    boolean untried() {
        return online()
                && !proxied
                && caution == Caution.NONE
                && members.stream().allMatch(Member::untried);
    }

    /**
     * Asked about a queue that has no offset yet, a 5.x Java client asks the broker in turn, and needs a second
     * callback thread to take the reply. With one processor it has none: it stops pulling for 5 s for each such queue.
     */
    public boolean risky(Member member) {
        return caution != Caution.NONE
                && (member.info() == null || !member.info().setup().spareCallbackThread());
    }

    public @Nullable Member member(@Nullable String id) {
        return members.stream()
                .filter(member -> member.id().equals(id))
                .findFirst()
                .orElse(null);
    }

    /** Whether some members broadcast while others share the queues. */
    public boolean mixesModels() {
        Set<ClientInfo.Model> models = EnumSet.noneOf(ClientInfo.Model.class);
        for (Member member : members) {
            if (member.info() != null) {
                models.add(member.info().setup().model());
            }
        }
        return models.contains(ClientInfo.Model.CLUSTERING) && models.contains(ClientInfo.Model.BROADCASTING);
    }

    public @Nullable Integer threads() {
        int threads = heard().stream().mapToInt(ClientInfo::threads).sum();
        return allHeard() && threads > 0 ? threads : null;
    }

    Set<String> topics() {
        Set<String> topics = new HashSet<>(listed.keySet());
        for (Member member : members) {
            if (member.info() != null) {
                topics.addAll(member.info().subscriptions().keySet());
            }
        }
        return topics;
    }

    /** The topics on which a server or a member names a tag or SQL filter. */
    public Set<String> filteredTopics() {
        Set<String> topics = new HashSet<>();
        BiConsumer<String, String> note = (topic, expression) -> {
            if (!expression.equals("*")) {
                topics.add(topic);
            }
        };
        listed.forEach(note);
        heard().forEach(client -> client.subscriptions().forEach(note));
        return topics;
    }

    /** Queues are dealt out topic by topic, and the same members lose each time, so only the largest topic counts. */
    public @Nullable Integer idle(int mostQueues) {
        if (connections == null || !kind.dealsQueues()) {
            return null;
        } else if (connections == 0) {
            return 0;
        } else if (mostQueues == 0 || (listed.isEmpty() && topics().isEmpty())) {
            return null;
        } else if (heard().stream().allMatch(client -> client.setup().evenAllocation())) {
            int surplus = Math.max(0, members.size() - mostQueues);
            return surplus > 0 && (untried() || proxied) ? null : surplus;
        }
        return allHeard()
                ? (int) heard().stream()
                        .filter(client -> client.ownQueues() == 0)
                        .count()
                : null;
    }
}
