package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.acl.common.SessionCredentials;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.remoting.RPCHook;
import org.jspecify.annotations.Nullable;

/** Points RocketMQ clients in this JVM at one cluster, and keeps their files out of the home folder. */
public final class Clients {
    private static final Path FOLDER = Workspace.folder("clients");
    private static final Path LOG_CONFIGURATION = Workspace.write(
            FOLDER.resolve("logback.xml"),
            Workspace.resource("logback-console.xml").replace("ch.qos", "org.apache.rocketmq.logging.ch.qos"));

    // RocketMQ reads these once, as its classes load.
    static {
        System.setProperty("rmq.logback.configurationFile", LOG_CONFIGURATION.toString());
        System.setProperty("rocketmq.log.root", FOLDER.toString());
        System.setProperty("rocketmq.client.localOffsetStoreDir", FOLDER.toString());
        System.setProperty("rocketmq.client.rebalance.waitInterval", "3000");
    }

    private final ClusterSpec spec;
    private final String namesrv;

    Clients(ClusterSpec spec, String namesrv) {
        this.spec = spec;
        this.namesrv = namesrv;
        // Clients that the library creates for itself would otherwise ask a public host for an address.
        System.setProperty("rocketmq.namesrv.addr", namesrv);
        if (spec.tls != null) {
            spec.tls.applyToClients();
        }
    }

    static Path logConfiguration() {
        return LOG_CONFIGURATION;
    }

    /** Signs requests where the cluster has ACL. */
    public @Nullable RPCHook signer() {
        return spec.hasAcl()
                ? new AclClientRPCHook(new SessionCredentials(Account.ADMIN.accessKey(), Account.ADMIN.secretKey()))
                : null;
    }

    /** Clients of the same instance name share a client id and its connections, as in one application. */
    public void configure(ClientConfig client, String instance) {
        client.setNamesrvAddr(namesrv);
        client.setClientIP(Ports.LOOPBACK);
        client.setInstanceName(instance);
        client.setUseTLS(spec.tls != null);
        client.setMqClientApiTimeout(15_000);
        // At the defaults, a client that misses its first route or heartbeat idles for 30 s.
        client.setPollNameServerInterval(3_000);
        client.setHeartbeatBrokerInterval(3_000);
    }
}
