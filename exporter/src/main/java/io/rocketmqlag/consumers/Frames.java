package io.rocketmqlag.consumers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows whose code a stack frame is. */
final class Frames {
    private record Client(String description, List<String> prefixes) {
        Client(String description, String... prefixes) {
            this(description, List.of(prefixes));
        }
    }

    private static final List<Client> CLIENTS = List.of(
            new Client("a database (MySQL)", "com.mysql.", "org.mariadb."),
            new Client("a database (PostgreSQL)", "org.postgresql."),
            new Client("a database (Oracle)", "oracle.jdbc.", "oracle.net."),
            new Client("a database (SQL Server)", "com.microsoft.sqlserver."),
            new Client("a database (MongoDB)", "com.mongodb."),
            new Client("a database (OceanBase)", "com.oceanbase."),
            new Client("a database (ClickHouse)", "com.clickhouse."),
            new Client("a database (Cassandra)", "com.datastax."),
            new Client("a database (HBase)", "org.apache.hadoop.hbase."),
            new Client("a database (Elasticsearch)", "org.elasticsearch.", "co.elastic.clients."),
            new Client(
                    "a database connection pool",
                    "com.zaxxer.hikari.",
                    "com.alibaba.druid.",
                    "org.apache.commons.dbcp",
                    "com.mchange."),
            new Client("a cache (Redis)", "redis.clients.", "io.lettuce.", "org.redisson."),
            new Client("a cache (Memcached)", "net.spy.memcached.", "net.rubyeye.xmemcached."),
            new Client("an RPC (Dubbo)", "org.apache.dubbo.", "com.alibaba.dubbo."),
            new Client("an RPC (gRPC)", "io.grpc."),
            new Client("an RPC (Thrift)", "org.apache.thrift."),
            new Client("an RPC (SOFA)", "com.alipay.sofa.rpc.", "com.alipay.remoting."),
            new Client("a RocketMQ send", "org.apache.rocketmq.client.impl.producer."),
            new Client("a Kafka send", "org.apache.kafka."),
            new Client(
                    "an HTTP call",
                    "okhttp3.",
                    "org.apache.http.",
                    "org.apache.hc.",
                    "sun.net.www.",
                    "jdk.internal.net.http.",
                    "feign.",
                    "retrofit2.",
                    "org.springframework.web.client.",
                    "org.springframework.web.reactive.function.client.",
                    "cn.hutool.http."));

    private static final List<String> SOCKETS = List.of(
            "sun.nio.ch.Net.",
            "sun.nio.ch.NioSocketImpl",
            "sun.nio.ch.Socket",
            "sun.nio.ch.EPoll",
            "sun.nio.ch.SelectorImpl",
            "java.net.Socket",
            "java.net.PlainSocketImpl",
            "java.net.Inet",
            "sun.security.ssl.SSLSocket");

    private static final List<String> PLUMBING = List.of(
            "java.",
            "javax.",
            "jakarta.",
            "jdk.",
            "sun.",
            "com.sun.",
            "kotlin.",
            "scala.",
            "okio.",
            "io.netty.",
            "reactor.",
            "org.apache.",
            "org.springframework.",
            "org.hibernate.",
            "org.mybatis.",
            "com.baomidou.",
            "com.google.",
            "com.fasterxml.",
            "com.alibaba.fastjson",
            "org.slf4j.",
            "ch.qos.logback.");

    private Frames() {}

    /** What a frame of a known client library calls, such as "a cache (Redis)". */
    static @Nullable String client(String frame) {
        return CLIENTS.stream()
                .filter(client -> startsWithAny(frame, client.prefixes()))
                .map(Client::description)
                .findFirst()
                .orElse(null);
    }

    static boolean isSocket(String frame) {
        return startsWithAny(frame, SOCKETS);
    }

    static boolean isApplication(String frame) {
        return !startsWithAny(frame, PLUMBING)
                && client(frame) == null
                && !frame.contains("$$")
                && !frame.contains("$Proxy");
    }

    private static boolean startsWithAny(String frame, List<String> prefixes) {
        return prefixes.stream().anyMatch(frame::startsWith);
    }
}
