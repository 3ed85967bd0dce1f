package io.rocketmqlag.observation;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** RocketMQ's naming conventions. */
public final class Names {
    public static final String RETRY = "%RETRY%";
    public static final String DEAD_LETTER = "%DLQ%";
    /** Starts a filter expression that is SQL, and not a list of tags. */
    public static final String SQL_FILTER = "SQL: ";

    /** Stands for every light message queue, and every group of one; there can be millions. */
    public static final String LIGHT_QUEUES = "%LMQ%*";
    /** Cluster-mode proxies share heartbeats through this group, so it is online whenever one runs. */
    public static final String PROXY_GROUP = "CID_DefaultHeartBeatSyncerTopic";

    private static final Set<String> SYSTEM_GROUPS = Set.of(
            "DEFAULT_CONSUMER",
            "TOOLS_CONSUMER",
            "SCHEDULE_CONSUMER",
            "FILTERSRV_CONSUMER",
            "__MONITOR_CONSUMER",
            "SELF_TEST_C_GROUP",
            "CID_ONS-HTTP-PROXY",
            "CID_ONSAPI_PERMISSION",
            "CID_ONSAPI_OWNER",
            "CID_ONSAPI_PULL",
            "CID_SYS_RMQ_TRANS",
            PROXY_GROUP);

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Names() {}

    public static boolean isSystemGroup(String group) {
        return SYSTEM_GROUPS.contains(group) || group.startsWith("CID_RMQ_SYS_");
    }

    public static boolean isRetryTopic(String topic) {
        return topic.startsWith(RETRY);
    }

    public static String foldLightQueues(String name) {
        return name.startsWith("%LMQ%") ? LIGHT_QUEUES : name;
    }

    /** Every broker and client repeats the same names at every poll, and one copy of each is enough to keep. */
    public static String shared(String name) {
        return name.intern();
    }

    /** The name as message trace writes it. */
    public static String withoutNamespace(String group) {
        return group.substring(group.indexOf('%') + 1);
    }

    /** A constant as metrics, JSON and the catalogues write it. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Text from the cluster, made safe for a log line or a terminal. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }
}
