package io.rocketmqlag.sandbox.cluster;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * An ACL account.
 *
 * @param grants actions by resource, as ACL 2.0 writes them: "Topic:*" to "Get" and "List". ACL 1.0 takes only the
 *     "Sub" grants on named topics and groups.
 */
public record Account(String accessKey, String secretKey, Map<String, List<String>> grants) {
    /** The sandbox's own account, which may do anything. */
    static final Account ADMIN = new Account("sandbox-admin", "sandbox-admin-secret", Map.of());

    /** This account as an entry of ACL 1.0's plain_acl.yml. */
    String plainAcl() {
        return """
                  - accessKey: %s
                    secretKey: %s
                    admin: %s
                    defaultTopicPerm: DENY
                    defaultGroupPerm: DENY
                    topicPerms: [%s]
                    groupPerms: [%s]
                """.formatted(accessKey, secretKey, equals(ADMIN), subscribable("Topic:"), subscribable("Group:"));
    }

    private String subscribable(String kind) {
        return grants.entrySet().stream()
                .filter(grant ->
                        grant.getKey().startsWith(kind) && grant.getValue().contains("Sub"))
                .map(grant -> grant.getKey().substring(kind.length()) + "=SUB")
                .collect(Collectors.joining(", "));
    }
}
