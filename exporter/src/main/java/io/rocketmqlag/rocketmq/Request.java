package io.rocketmqlag.rocketmq;

import java.util.Locale;
import org.apache.rocketmq.remoting.protocol.RequestCode;

/** Every request that the exporter makes. None of them changes anything. */
enum Request {
    CLUSTER_INFO(RequestCode.GET_BROKER_CLUSTER_INFO),
    TOPICS(RequestCode.GET_ALL_TOPIC_CONFIG),
    GROUPS(RequestCode.GET_ALL_SUBSCRIPTIONGROUP_CONFIG),
    POP_MODES(RequestCode.GET_ALL_MESSAGE_REQUEST_MODE),
    BROKER_CONFIG(RequestCode.GET_BROKER_CONFIG),
    CONSUMER_OFFSETS(RequestCode.GET_ALL_CONSUMER_OFFSET),
    TOPIC_STATS(RequestCode.GET_TOPIC_STATS_INFO),
    MIN_OFFSET(RequestCode.GET_MIN_OFFSET),
    MAX_OFFSET(RequestCode.GET_MAX_OFFSET),
    CONSUME_STATS(RequestCode.GET_CONSUME_STATS),
    TIME_SPAN(RequestCode.QUERY_CONSUME_TIME_SPAN),
    CONNECTIONS(RequestCode.GET_CONSUMER_CONNECTION_LIST),
    RUNNING_INFO(RequestCode.GET_CONSUMER_RUNNING_INFO),
    PULL_TRACE(RequestCode.PULL_MESSAGE);

    final int code;
    final String label = name().toLowerCase(Locale.ROOT);

    Request(int code) {
        this.code = code;
    }
}
