package io.rocketmqlag.sandbox.played;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.common.TopicConfig;
import org.apache.rocketmq.common.constant.PermName;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.remoting.protocol.DataVersion;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RemotingSerializable;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.admin.ConsumeStats;
import org.apache.rocketmq.remoting.protocol.admin.OffsetWrapper;
import org.apache.rocketmq.remoting.protocol.admin.TopicOffset;
import org.apache.rocketmq.remoting.protocol.admin.TopicStatsTable;
import org.apache.rocketmq.remoting.protocol.body.ConsumeQueueData;
import org.apache.rocketmq.remoting.protocol.body.MessageRequestModeSerializeWrapper;
import org.apache.rocketmq.remoting.protocol.body.QueryConsumeQueueResponseBody;
import org.apache.rocketmq.remoting.protocol.body.QueryConsumeTimeSpanBody;
import org.apache.rocketmq.remoting.protocol.body.QueueTimeSpan;
import org.apache.rocketmq.remoting.protocol.body.SubscriptionGroupWrapper;
import org.apache.rocketmq.remoting.protocol.body.TopicConfigAndMappingSerializeWrapper;
import org.apache.rocketmq.remoting.protocol.subscription.SubscriptionGroupConfig;

/** A 5.x master's replies to the requests that the exporter makes. Every group exists on it, as after "updateSubGroup -c". */
final class PlayedBroker {
    private final String name;
    private final Map<String, PlayedGroup> groups = new HashMap<>();
    private final Map<String, PlayedTopic> topics = new HashMap<>();
    private final TopicConfigAndMappingSerializeWrapper topicTable = new TopicConfigAndMappingSerializeWrapper();
    private final SubscriptionGroupWrapper groupTable = new SubscriptionGroupWrapper();

    PlayedBroker(String name, Layout layout) {
        this.name = name;
        for (PlayedGroup group : layout.groups()) {
            SubscriptionGroupConfig config = new SubscriptionGroupConfig();
            config.setGroupName(group.name());
            groupTable.getSubscriptionGroupTable().put(group.name(), config);
            if (group.topic.brokers().contains(name)) {
                groups.put(group.name(), group);
                topics.put(group.topic.name(), group.topic);
                create(group.topic.name(), PlayedTopic.QUEUES_A_BROKER);
                create(MixAll.getRetryTopic(group.name()), 1);
            }
        }
    }

    private void create(String topic, int queues) {
        topicTable
                .getTopicConfigTable()
                .put(topic, new TopicConfig(topic, queues, queues, PermName.PERM_READ | PermName.PERM_WRITE));
    }

    RemotingCommand reply(RemotingCommand request, long now) {
        Map<String, String> header = Objects.requireNonNullElse(request.getExtFields(), Map.of());
        return switch (request.getCode()) {
            case RequestCode.GET_BROKER_CONFIG ->
                Replies.ok(
                        "brokerClusterName=%s\nbrokerName=%s\nbrokerId=0\nbrokerRole=ASYNC_MASTER\nbrokerPermission=6\nfileReservedTime=72\n"
                                .formatted(PlayedCluster.NAME, name)
                                .getBytes(UTF_8));
            case RequestCode.GET_ALL_TOPIC_CONFIG -> topicPage(header.containsKey("topicSeq"));
            case RequestCode.GET_ALL_SUBSCRIPTIONGROUP_CONFIG -> groupPage(header.containsKey("groupSeq"));
            case RequestCode.GET_ALL_MESSAGE_REQUEST_MODE -> Replies.ok(new MessageRequestModeSerializeWrapper());
            case RequestCode.GET_ALL_CONSUMER_OFFSET -> offsets(now);
            case RequestCode.GET_TOPIC_STATS_INFO -> ranges(header.getOrDefault("topic", ""), now);
            case RequestCode.QUERY_CONSUME_QUEUE -> index(Long.parseLong(header.getOrDefault("index", "0")));
            default ->
                MixAll.TOOLS_CONSUMER_GROUP.equals(header.get("consumerGroup"))
                        ? ends(Splitter.on(';').split(header.getOrDefault("topicList", "")), now)
                        : aboutGroup(request.getCode(), header, now);
        };
    }

    private RemotingCommand aboutGroup(int code, Map<String, String> header, long now) {
        PlayedGroup group = groups.get(header.getOrDefault("consumerGroup", header.getOrDefault("group", "")));
        if (group == null) {
            return code == RequestCode.GET_CONSUMER_CONNECTION_LIST
                    ? Replies.error(ResponseCode.CONSUMER_NOT_ONLINE, "the consumer group is not online")
                    : Replies.notPlayed(code);
        }
        String client = header.getOrDefault("clientId", "");
        return switch (code) {
            case RequestCode.GET_CONSUMER_CONNECTION_LIST -> Replies.ok(PlayedClient.connections(group));
            case RequestCode.GET_CONSUME_STATS -> progress(group, now);
            case RequestCode.QUERY_CONSUME_TIME_SPAN -> timeSpans(group, now);
            case RequestCode.GET_CONSUMER_RUNNING_INFO ->
                group.frozen(client, now)
                        ? Replies.error(ResponseCode.CONSUME_MSG_TIMEOUT, "the consumer did not answer")
                        : Replies.ok(PlayedClient.runningInfo(
                                group, client, "true".equals(header.get("jstackEnable")), now));
            default -> Replies.notPlayed(code);
        };
    }

    /** The exporter asks only for the whole table, or for a page past its end. */
    private RemotingCommand topicPage(boolean pastTheEnd) {
        TopicConfigAndMappingSerializeWrapper empty = new TopicConfigAndMappingSerializeWrapper();
        empty.setDataVersion(topicTable.getDataVersion());
        RemotingCommand reply = Replies.ok(pastTheEnd ? empty : topicTable);
        reply.addExtField(
                "totalTopicNum", String.valueOf(topicTable.getTopicConfigTable().size()));
        return reply;
    }

    private RemotingCommand groupPage(boolean pastTheEnd) {
        SubscriptionGroupWrapper empty = new SubscriptionGroupWrapper();
        empty.setDataVersion(groupTable.getDataVersion());
        RemotingCommand reply = Replies.ok(pastTheEnd ? empty : groupTable);
        reply.addExtField(
                "totalGroupNum",
                String.valueOf(groupTable.getSubscriptionGroupTable().size()));
        return reply;
    }

    private RemotingCommand offsets(long now) {
        Map<String, Map<Integer, Long>> offsets = new HashMap<>();
        Map<String, List<String>> topicsOfGroups = new HashMap<>();
        for (PlayedGroup group : groups.values()) {
            String retries = MixAll.getRetryTopic(group.name());
            offsets.put(
                    group.topic.name() + "@" + group.name(),
                    group.topic.queuesOn(name).stream()
                            .collect(Collectors.toMap(MessageQueue::getQueueId, queue -> group.committed(queue, now))));
            offsets.put(retries + "@" + group.name(), Map.of(0, 0L));
            topicsOfGroups.put(group.name(), List.of(group.topic.name(), retries));
        }
        Map<String, Object> table = new TreeMap<>(
                Map.of("dataVersion", new DataVersion(), "groupTopicMap", topicsOfGroups, "offsetTable", offsets));
        // A broker indents this one.
        return Replies.ok(RemotingSerializable.toJson(table, true).getBytes(UTF_8));
    }

    private RemotingCommand ranges(String topicName, long now) {
        TopicConfig config = topicTable.getTopicConfigTable().get(topicName);
        if (config == null) {
            return Replies.error(ResponseCode.TOPIC_NOT_EXIST, "the topic does not exist");
        }
        PlayedTopic topic = topics.get(topicName);
        TopicStatsTable table = new TopicStatsTable();
        for (int id = 0; id < config.getReadQueueNums(); id++) {
            MessageQueue queue = new MessageQueue(topicName, name, id);
            TopicOffset range = new TopicOffset();
            if (topic != null) {
                range.setMaxOffset(topic.stored(queue, now));
                range.setLastUpdateTimestamp(topic.storedAt(queue, range.getMaxOffset() - 1));
            }
            table.getOffsetTable().put(queue, range);
        }
        return Replies.ok(table);
    }

    /** The progress of a group that has no offsets. */
    private RemotingCommand ends(Iterable<String> topicNames, long now) {
        ConsumeStats stats = new ConsumeStats();
        for (String topicName : topicNames) {
            TopicConfig config = topicTable.getTopicConfigTable().get(topicName);
            PlayedTopic topic = topics.get(topicName);
            for (int id = 0; config != null && id < config.getReadQueueNums(); id++) {
                MessageQueue queue = new MessageQueue(topicName, name, id);
                OffsetWrapper offsets = new OffsetWrapper();
                offsets.setBrokerOffset(topic == null ? 0 : topic.stored(queue, now));
                stats.getOffsetTable().put(queue, offsets);
            }
        }
        return Replies.ok(stats);
    }

    private static RemotingCommand index(long offset) {
        ConsumeQueueData message = new ConsumeQueueData();
        message.setPhysicOffset(offset * 1000);
        QueryConsumeQueueResponseBody body = new QueryConsumeQueueResponseBody();
        body.setQueueData(List.of(message));
        return Replies.ok(body);
    }

    private RemotingCommand progress(PlayedGroup group, long now) {
        ConsumeStats stats = new ConsumeStats();
        for (MessageQueue queue : group.topic.queuesOn(name)) {
            OffsetWrapper offsets = new OffsetWrapper();
            offsets.setBrokerOffset(group.topic.stored(queue, now));
            offsets.setConsumerOffset(group.committed(queue, now));
            offsets.setPullOffset(group.pulled(queue, now));
            offsets.setLastTimestamp(group.topic.storedAt(queue, offsets.getConsumerOffset() - 1));
            stats.getOffsetTable().put(queue, offsets);
        }
        return Replies.ok(stats);
    }

    private RemotingCommand timeSpans(PlayedGroup group, long now) {
        QueryConsumeTimeSpanBody body = new QueryConsumeTimeSpanBody();
        for (MessageQueue queue : group.topic.queuesOn(name)) {
            long end = group.topic.stored(queue, now);
            long committed = group.committed(queue, now);
            QueueTimeSpan span = new QueueTimeSpan();
            span.setMessageQueue(queue);
            span.setMinTimeStamp(group.topic.storedAt(queue, 0));
            span.setMaxTimeStamp(group.topic.storedAt(queue, end - 1));
            span.setConsumeTimeStamp(group.topic.storedAt(queue, committed - 1));
            span.setDelayTime(committed < end ? now - group.topic.storedAt(queue, committed) : 0);
            body.getConsumeTimeSpanSet().add(span);
        }
        return Replies.ok(body);
    }
}
