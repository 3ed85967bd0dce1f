package io.rocketmqlag.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.rocketmqlag.observation.BrokerId;
import io.rocketmqlag.observation.Names;
import io.rocketmqlag.observation.TopicShape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.rocketmq.common.constant.PermName;
import org.jspecify.annotations.Nullable;

/** Reads the replies that say which brokers, topics and groups exist. */
public final class CatalogReplies {
    private static final Pattern SETTING = Pattern.compile(
            "(?m)^(brokerClusterName|brokerName|brokerId|brokerRole|brokerPermission|fileReservedTime|tieredStoreFileReservedTime|tieredStorageLevel|messageStorePlugIn)=(.*)$");

    private CatalogReplies() {}

    public static final class ClusterInfo {
        public @Nullable Map<String, BrokerData> brokerAddrTable;
    }

    public static final class BrokerData {
        public @Nullable String cluster;
        public Map<Long, String> brokerAddrs = new HashMap<>();
    }

    public static final class Tables {
        public @Nullable Map<String, TopicConfig> topicConfigTable;
        public Map<String, Ignored> topicQueueMappingDetailMap = new HashMap<>();
        public @Nullable Map<String, GroupConfig> subscriptionGroupTable;
        public @Nullable Map<String, Object> dataVersion;

        String version() {
            return dataVersion == null ? "" : JSON.toJSONString(new TreeMap<>(dataVersion));
        }
    }

    public static final class TopicConfig {
        public @Nullable Integer readQueueNums;
        public @Nullable Integer writeQueueNums;
        public int perm = PermName.PERM_READ;
        public @Nullable Map<String, String> attributes;

        TopicShape shape(boolean mapped) {
            Map<String, String> set = Wire.orEmpty(attributes);
            return new TopicShape(
                    Objects.requireNonNullElse(readQueueNums, TopicShape.UNKNOWN),
                    Objects.requireNonNullElse(writeQueueNums, TopicShape.UNKNOWN),
                    PermName.isReadable(perm),
                    "COMPACTION".equalsIgnoreCase(set.get("cleanup.policy")),
                    mapped
                            ? TopicShape.STATIC_TOPIC
                            : "LITE".equalsIgnoreCase(set.get("message.type")) ? TopicShape.LITE_TOPIC : null);
        }
    }

    public static final class GroupConfig {
        public boolean consumeEnable = true;
    }

    public static final class Ignored {}

    public static final class RequestModes {
        public @Nullable Map<String, Map<String, RequestMode>> messageRequestModeMap;
    }

    public static final class RequestMode {
        public @Nullable String mode;
    }

    static List<Node> nodes(byte[] body) {
        List<Node> nodes = new ArrayList<>();
        Wire.required(Wire.decode(body, ClusterInfo.class).brokerAddrTable, "brokerAddrTable")
                .forEach((name, broker) -> {
                    if (broker.cluster != null) {
                        BrokerId id = new BrokerId(broker.cluster, name);
                        new TreeMap<>(broker.brokerAddrs)
                                .forEach((number, address) -> nodes.add(new Node(id, address, number == 0)));
                    }
                });
        return nodes;
    }

    static Versioned<Map<String, TopicShape>> topics(byte[] body) {
        Tables tables = Wire.decode(body, Tables.class);
        Map<String, TopicShape> topics = new HashMap<>();
        Interner<TopicShape> shapes = Interners.newStrongInterner();
        Wire.required(tables.topicConfigTable, "topicConfigTable")
                .forEach((name, config) -> topics.put(
                        Names.shared(name),
                        shapes.intern(config.shape(tables.topicQueueMappingDetailMap.containsKey(name)))));
        return new Versioned<>(Collections.unmodifiableMap(topics), tables.version());
    }

    static Versioned<Map<String, Boolean>> groups(byte[] body) {
        Tables tables = Wire.decode(body, Tables.class);
        return new Versioned<>(
                Wire.required(tables.subscriptionGroupTable, "subscriptionGroupTable").entrySet().stream()
                        .collect(ImmutableMap.toImmutableMap(
                                group -> Names.shared(group.getKey()), group -> group.getValue().consumeEnable)),
                tables.version());
    }

    static Set<String> popGroups(byte[] body) {
        return Wire.orEmpty(Wire.decode(body, RequestModes.class).messageRequestModeMap).values().stream()
                .flatMap(groups -> groups.entrySet().stream())
                .filter(group -> "POP".equals(group.getValue().mode))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** The rest of a broker's configuration may hold credentials, and is dropped here. */
    static Server.BrokerConfig config(byte[] body) {
        Map<String, String> said = new HashMap<>();
        SETTING.matcher(new String(body, UTF_8))
                .results()
                .forEach(line -> said.put(line.group(1), line.group(2).strip()));
        UnaryOperator<String> required = key -> Wire.required(said.get(key), key);
        boolean tiered = said.getOrDefault("messageStorePlugIn", "").contains("Tiered")
                && !"DISABLE".equals(said.get("tieredStorageLevel"));
        long hours = Math.max(
                Long.parseLong(required.apply("fileReservedTime")),
                tiered ? Long.parseLong(said.getOrDefault("tieredStoreFileReservedTime", "0")) : 0);
        return new Server.BrokerConfig(
                new BrokerId(required.apply("brokerClusterName"), required.apply("brokerName")),
                required.apply("brokerId").equals("0") && !"SLAVE".equals(said.get("brokerRole")),
                Duration.ofHours(hours),
                PermName.isReadable(Integer.parseInt(said.getOrDefault("brokerPermission", "6"))));
    }
}
