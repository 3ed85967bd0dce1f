package io.rocketmqlag.consumers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows whose code a stack frame is. */
final class Frames {
    /** A library that a listener may wait in. {@code product} is empty where its name would say nothing. */
    record Library(WaitKind kind, String product, List<String> prefixes) {
        Library(WaitKind kind, String product, String... prefixes) {
            this(kind, product, List.of(prefixes));
        }
    }

    /** The first that fits wins, so a client's pool stands before the client. */
    private static final List<Library> LIBRARIES = List.of(
            new Library(WaitKind.CONNECTION_POOL, "HikariCP", "com.zaxxer.hikari."),
            new Library(WaitKind.CONNECTION_POOL, "Druid", "com.alibaba.druid."),
            new Library(
                    WaitKind.CONNECTION_POOL,
                    "",
                    "org.apache.commons.dbcp",
                    "org.apache.commons.pool",
                    "com.mchange.",
                    "org.apache.tomcat.jdbc.pool.",
                    "org.apache.http.pool.",
                    "org.apache.hc.core5.pool.",
                    "org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager",
                    "database/sql.(*DB).conn"),
            new Library(
                    WaitKind.RATE_LIMITER,
                    "",
                    "com.google.common.util.concurrent.RateLimiter",
                    "io.github.resilience4j.ratelimiter.",
                    "io.github.bucket4j.",
                    "com.alibaba.csp.sentinel.slots.block.flow.",
                    "golang.org/x/time/rate.",
                    "go.uber.org/ratelimit."),
            new Library(WaitKind.DATABASE, "MySQL", "com.mysql.", "org.mariadb.", "github.com/go-sql-driver/mysql."),
            new Library(WaitKind.DATABASE, "PostgreSQL", "org.postgresql.", "github.com/jackc/", "github.com/lib/pq."),
            new Library(WaitKind.DATABASE, "Oracle", "oracle.jdbc.", "oracle.net."),
            new Library(WaitKind.DATABASE, "SQL Server", "com.microsoft.sqlserver."),
            new Library(WaitKind.DATABASE, "MongoDB", "com.mongodb.", "go.mongodb.org/"),
            new Library(WaitKind.DATABASE, "OceanBase", "com.oceanbase."),
            new Library(WaitKind.DATABASE, "ClickHouse", "com.clickhouse."),
            new Library(WaitKind.DATABASE, "Cassandra", "com.datastax."),
            new Library(WaitKind.DATABASE, "HBase", "org.apache.hadoop.hbase."),
            new Library(WaitKind.DATABASE, "Elasticsearch", "org.elasticsearch.", "co.elastic.clients."),
            new Library(WaitKind.DATABASE, "", "database/sql."),
            new Library(
                    WaitKind.CACHE,
                    "Redis",
                    "redis.clients.",
                    "io.lettuce.",
                    "org.redisson.",
                    "github.com/redis/",
                    "github.com/go-redis/"),
            new Library(WaitKind.CACHE, "Memcached", "net.spy.memcached.", "net.rubyeye.xmemcached."),
            new Library(WaitKind.RPC, "Dubbo", "org.apache.dubbo.", "com.alibaba.dubbo."),
            new Library(WaitKind.RPC, "gRPC", "io.grpc.", "google.golang.org/grpc"),
            new Library(WaitKind.RPC, "Thrift", "org.apache.thrift."),
            new Library(WaitKind.RPC, "SOFA", "com.alipay.sofa.rpc.", "com.alipay.remoting."),
            new Library(WaitKind.MESSAGE_SEND, "RocketMQ", "org.apache.rocketmq.client.impl.producer."),
            new Library(WaitKind.MESSAGE_SEND, "Kafka", "org.apache.kafka."),
            new Library(
                    WaitKind.HTTP,
                    "",
                    "okhttp3.",
                    "org.apache.http.",
                    "org.apache.hc.",
                    "sun.net.www.",
                    "jdk.internal.net.http.",
                    "feign.",
                    "retrofit2.",
                    "org.springframework.web.client.",
                    "org.springframework.web.reactive.function.client.",
                    "cn.hutool.http.",
                    "net/http."));

    private static final List<String> RESULTS = List.of(
            "java.util.concurrent.CompletableFuture",
            "java.util.concurrent.FutureTask",
            "java.util.concurrent.CountDownLatch",
            "java.util.concurrent.ForkJoinTask",
            "java.lang.Thread.join",
            "com.google.common.util.concurrent.AbstractFuture",
            "io.netty.util.concurrent.DefaultPromise",
            "reactor.core.publisher.Blocking",
            "sync.(*WaitGroup).Wait");

    private static final List<String> SOCKETS = List.of(
            "sun.nio.ch.Net.",
            "sun.nio.ch.NioSocketImpl",
            "sun.nio.ch.Socket",
            "sun.nio.ch.EPoll",
            "sun.nio.ch.SelectorImpl",
            "java.net.Socket",
            "java.net.PlainSocketImpl",
            "java.net.Inet",
            "sun.security.ssl.SSLSocket",
            "internal/poll.");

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
            "ch.qos.logback.",
            "runtime.",
            "internal/",
            "sync.",
            "time.",
            "net.(",
            "net/",
            "crypto/",
            "bufio.",
            "io.Read",
            "github.com/apache/rocketmq-client-go");

    private Frames() {}

    static @Nullable Library library(String frame) {
        return LIBRARIES.stream()
                .filter(library -> startsWithAny(frame, library.prefixes()))
                .findFirst()
                .orElse(null);
    }

    static boolean awaitsResult(String frame) {
        return startsWithAny(frame, RESULTS);
    }

    /** The frame from which a Java or Go client calls the listener. */
    static boolean callsListener(String frame) {
        return frame.contains("$ConsumeRequest.run") || frame.contains("(*pushConsumer).consumeInner");
    }

    static boolean isSpringListener(String frame) {
        return frame.startsWith("org.apache.rocketmq.spring.");
    }

    static boolean isSocket(String frame) {
        return startsWithAny(frame, SOCKETS);
    }

    static boolean isApplication(String frame) {
        return !startsWithAny(frame, PLUMBING)
                && library(frame) == null
                && !frame.contains("$$")
                && !frame.contains("$Proxy");
    }

    private static boolean startsWithAny(String frame, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (frame.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
