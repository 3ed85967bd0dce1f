package io.rocketmqlag.consumers;

import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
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
 * @param delicate a member may stall if it is asked about itself; see {@link #risky}
 * @param listed filter expression by topic, as the servers last had it
 */
public record Roster(
        @Nullable Integer connections,
        Mode mode,
        boolean fromFirstOffset,
        boolean proxied,
        boolean delicate,
        Map<String, String> listed,
        List<Member> members) {

    public boolean online() {
        return !members.isEmpty();
    }

    public boolean nobody() {
        return connections != null && connections == 0;
    }

    public List<ClientInfo> heard() {
        return members.stream().map(Member::current).filter(Objects::nonNull).toList();
    }

    public boolean allHeard() {
        return online() && members.stream().allMatch(member -> member.current() != null);
    }

    /** True between a group's appearance and its first answer, when even its mode is a guess. */
    boolean untried() {
        return online() && !proxied && !delicate && members.stream().allMatch(Member::untried);
    }

    /**
     * Asked about a queue that has no offset yet, a 5.x Java client asks the broker in turn, and needs a second
     * callback thread to take the reply. With one processor it has none: it stops pulling for 5 s for each such queue.
     */
    public boolean risky(Member member) {
        return delicate && (member.info() == null || !member.info().spareCallbackThread());
    }

    public @Nullable Integer threads() {
        int threads = heard().stream().mapToInt(ClientInfo::threads).sum();
        return allHeard() && threads > 0 ? threads : null;
    }

    Set<String> topics() {
        Set<String> topics = new HashSet<>(listed.keySet());
        members.stream()
                .map(Member::info)
                .filter(Objects::nonNull)
                .forEach(info -> topics.addAll(info.subscriptions().keySet()));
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
        if (connections == null || mode == Mode.POP || mode == Mode.BROADCAST) {
            return null;
        } else if (connections == 0) {
            return 0;
        } else if (mostQueues == 0 || topics().isEmpty()) {
            return null;
        } else if (heard().stream().allMatch(ClientInfo::evenAllocation)) {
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
