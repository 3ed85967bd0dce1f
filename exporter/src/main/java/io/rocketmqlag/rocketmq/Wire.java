package io.rocketmqlag.rocketmq;

import io.rocketmqlag.observation.QueueKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.rocketmq.remoting.protocol.RemotingSerializable;
import org.jspecify.annotations.Nullable;

/**
 * Replies are bound to classes with boxed fields, because RocketMQ's own would read a missing offset as 0. The
 * classes are public so that the JSON library can generate readers for them.
 */
public final class Wire {
    private Wire() {}

    /** Used as a map key, and never compared. */
    public static final class MessageQueue {
        public String topic = "";
        public String brokerName = "";
        public @Nullable Integer queueId;

        int id() {
            return required(queueId, "queueId");
        }

        QueueKey key() {
            return new QueueKey(topic, brokerName, id()).shared();
        }
    }

    static <T> T decode(byte[] body, Class<T> type) {
        return required(RemotingSerializable.decode(body, type), "body");
    }

    static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw new Failure(Failure.Reason.MALFORMED, "the reply lacks its " + field);
        }
        return value;
    }

    /** Clients in other languages write null for an empty table. */
    static <K, V> Map<K, V> orEmpty(@Nullable Map<K, V> table) {
        return table == null ? Map.of() : table;
    }

    static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    /** Orders a table by queue id. Ids run from 0 without gaps. */
    static <V, T> List<T> byQueueId(@Nullable Map<MessageQueue, V> table, Function<V, T> read) {
        Map<MessageQueue, V> rows = required(table, "offsetTable");
        List<T> ordered = new ArrayList<>(Collections.nCopies(rows.size(), null));
        rows.forEach((queue, row) -> ordered.set(queue.id(), read.apply(row)));
        return List.copyOf(ordered);
    }
}
