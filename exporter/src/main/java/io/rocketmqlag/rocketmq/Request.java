package io.rocketmqlag.rocketmq;

import java.util.Locale;
import org.apache.rocketmq.remoting.protocol.RequestCode;

/** Every request that the exporter makes. None of them changes anything. */
enum Request {
    CLUSTER_INFO(RequestCode.GET_BROKER_CLUSTER_INFO, "none"),
    TOPICS(RequestCode.GET_ALL_TOPIC_CONFIG, "List on Topic:*"),
    GROUPS(RequestCode.GET_ALL_SUBSCRIPTIONGROUP_CONFIG, "List on Group:*"),
    POP_MODES(RequestCode.GET_ALL_MESSAGE_REQUEST_MODE, "List on Topic:* and Group:*"),
    BROKER_CONFIG(RequestCode.GET_BROKER_CONFIG, "Get on the cluster"),
    CONSUMER_OFFSETS(RequestCode.GET_ALL_CONSUMER_OFFSET, "Get on the cluster"),
    TOPIC_STATS(RequestCode.GET_TOPIC_STATS_INFO, "Get on the topic"),
    TOPIC_ENDS(RequestCode.GET_CONSUME_STATS, "Get on the topics and on Group:TOOLS_CONSUMER"),
    MIN_OFFSET(RequestCode.GET_MIN_OFFSET, "Get on the topic"),
    MAX_OFFSET(RequestCode.GET_MAX_OFFSET, "Get on the topic"),
    CONSUME_STATS(RequestCode.GET_CONSUME_STATS, "Get on the topic and group"),
    TIME_SPAN(RequestCode.QUERY_CONSUME_TIME_SPAN, "Get on the topic and group"),
    OLDEST_TIME(RequestCode.GET_EARLIEST_MSG_STORETIME, "Get on the topic"),
    OFFSET_BY_TIME(RequestCode.SEARCH_OFFSET_BY_TIMESTAMP, "Get on the topic"),
    QUEUE_INDEX(RequestCode.QUERY_CONSUME_QUEUE, "Get on the topic"),
    CONNECTIONS(RequestCode.GET_CONSUMER_CONNECTION_LIST, "Get on the group"),
    RUNNING_INFO(RequestCode.GET_CONSUMER_RUNNING_INFO, "Get on the group"),
    PULL_TRACE(RequestCode.PULL_MESSAGE, "Sub on the trace topic and on Group:TOOLS_CONSUMER");

    final int code;
    /** In the terms of ACL 2.0. */
    final String permission;

    final String label = name().toLowerCase(Locale.ROOT);

    Request(int code, String permission) {
        this.code = code;
        this.permission = permission;
    }

    /** Other requests can stand in for it, so an error is an answer. */
    boolean shortcut() {
        return this == TOPIC_ENDS;
    }
}
