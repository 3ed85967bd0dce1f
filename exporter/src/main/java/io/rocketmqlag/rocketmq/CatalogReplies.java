package io.rocketmqlag.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import io.rocketmqlag.cluster.BrokerId;
import io.rocketmqlag.cluster.Node;
import io.rocketmqlag.cluster.TopicShape;
import io.rocketmqlag.cluster.Versioned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the replies that say which brokers, topics and groups exist. */
public final class CatalogReplies {
    private static final Pattern RETENTION = Pattern.compile("(?m)^fileReservedTime=(\\d+)");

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
        public @Nullable Map<String, Ignored> subscriptionGroupTable;
        public @Nullable Map<String, Object> dataVersion;

        String version() {
            return dataVersion == null ? "" : JSON.toJSONString(new TreeMap<>(dataVersion));
        }
    }

    public static final class TopicConfig {
        public @Nullable Integer readQueueNums;
        public @Nullable Integer writeQueueNums;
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
        Wire.required(tables.topicConfigTable, "topicConfigTable")
                .forEach((name, config) -> topics.put(
                        name,
                        new TopicShape(
                                Objects.requireNonNullElse(config.readQueueNums, TopicShape.UNKNOWN),
                                Objects.requireNonNullElse(config.writeQueueNums, TopicShape.UNKNOWN),
                                tables.topicQueueMappingDetailMap.containsKey(name))));
        return new Versioned<>(topics, tables.version());
    }

    static Versioned<Set<String>> groups(byte[] body) {
        Tables tables = Wire.decode(body, Tables.class);
        return new Versioned<>(
                Set.copyOf(Wire.required(tables.subscriptionGroupTable, "subscriptionGroupTable")
                        .keySet()),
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
    static Duration retention(byte[] body) {
        Matcher hours = RETENTION.matcher(new String(body, UTF_8));
        return Duration.ofHours(
                Long.parseLong(Wire.required(hours.find() ? hours.group(1) : null, "fileReservedTime")));
    }
}
