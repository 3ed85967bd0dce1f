package io.rocketmqlag.diagnosis;

import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.consumers.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Causes that lie in who the members are and how they are set up. */
final class MemberRules {
    private static final double FAILING_SHARE = 0.05;
    private static final int MOST_NAMED = 3;

    private MemberRules() {}

    static @Nullable Finding noConsumers(Evidence evidence) {
        return evidence.roster().nobody()
                ? new Finding(
                        Cause.NO_CONSUMERS,
                        "No consumer is connected.",
                        "Start the consumers, or find why they stopped. If the group is retired, delete it.")
                : null;
    }

    /** An orderly listener retries one message once a second, which is a tiny share and still blocks its queue. */
    static @Nullable Finding failing(Evidence evidence, Set<Cause> found) {
        List<ClientInfo> clients = evidence.roster().heard();
        double failed =
                clients.stream().mapToDouble(client -> client.rates().failed()).sum();
        double all = failed
                + clients.stream()
                        .mapToDouble(client -> client.rates().succeeded())
                        .sum();
        boolean blocks = found.contains(Cause.STUCK_QUEUE) && clients.stream().anyMatch(ClientInfo::orderly);
        if (failed == 0 || (failed < FAILING_SHARE * all && !blocks)) {
            return null;
        }
        return new Finding(
                Cause.FAILING,
                "The listener fails " + Amounts.number(failed) + " messages a second, "
                        + Amounts.number(100 * failed / all) + "% of all.",
                "Read the listener's errors in the consumer's log. "
                        + (blocks
                                ? "An orderly queue waits until its failing message succeeds or maxReconsumeTimes is reached."
                                : "Failed messages are retried, then become dead letters."));
    }

    static @Nullable Finding subscriptionMismatch(Evidence evidence) {
        Map<Map<String, String>, String> variants = new LinkedHashMap<>();
        for (Member member : evidence.roster().members()) {
            if (member.info() != null) {
                variants.putIfAbsent(member.info().subscriptions(), member.id());
            }
        }
        if (variants.size() < 2) {
            return null;
        }
        return new Finding(
                Cause.SUBSCRIPTION_MISMATCH,
                variants.entrySet().stream()
                        .limit(MOST_NAMED)
                        .map(variant -> variant.getValue() + " subscribes to " + variant.getKey())
                        .collect(Collectors.joining("; ", "", ".")),
                "Give every member the same topics and filters, or split the group. Until then, queues starve or messages are skipped.");
    }

    static @Nullable Finding duplicateClientId(Evidence evidence) {
        Integer connections = evidence.roster().connections();
        int ids = evidence.roster().members().size();
        if (connections == null || connections <= ids || evidence.roster().mode() == Mode.POP) {
            return null;
        }
        return new Finding(
                Cause.DUPLICATE_CLIENT_ID,
                connections + " connections share " + Amounts.count(ids, "client id") + ".",
                "Give each instance its own instanceName. Twins take the same queues and leave others to nobody.");
    }

    static @Nullable Finding surplusConsumers(Evidence evidence) {
        Integer idle = evidence.idleConsumers();
        if (idle == null || idle == 0) {
            return null;
        }
        return new Finding(
                Cause.SURPLUS_CONSUMERS,
                idle + " of " + evidence.roster().members().size() + " members can get no queue: the largest topic has "
                        + Amounts.count(evidence.mostQueues(), "queue") + ".",
                "More instances will not help. Add queues to the topic, or run fewer instances with more threads.");
    }
}
