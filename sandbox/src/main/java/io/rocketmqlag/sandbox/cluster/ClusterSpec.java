package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link Cluster#of} is to start: by default one name server and two masters, without ACL or TLS. */
public final class ClusterSpec {
    final Release release;
    final List<Account> accounts = new ArrayList<>();
    final Map<String, Object> brokerSettings = new HashMap<>();
    int masters = 2;
    int nameServers = 1;
    int namesrvPort;
    int controllerPort;
    List<String> jvmOptions = Programs.QUICK_JVM;

    @Nullable
    Tls tls;

    ClusterSpec(Release release) {
        this.release = release;
    }

    /** Masters are named broker-a, broker-b and so on. */
    public ClusterSpec masters(int count) {
        masters = count;
        return this;
    }

    public ClusterSpec nameServers(int count) {
        nameServers = count;
        return this;
    }

    /** The first name server's port; 0 for any free one. */
    public ClusterSpec namesrvPort(int port) {
        namesrvPort = port;
        return this;
    }

    /** Runs a controller inside the one name server, for {@link Cluster#addControlledPair}. */
    public ClusterSpec controller() {
        controllerPort = Ports.next();
        return this;
    }

    /** Turns on the release's ACL, with these accounts. */
    public ClusterSpec acl(Account... allowed) {
        accounts.addAll(List.of(allowed));
        return this;
    }

    /** Makes every server refuse plaintext, and with {@code mutual} also clients that this authority did not sign. */
    public ClusterSpec tls(Authority authority, boolean mutual) {
        tls = new Tls(authority, mutual);
        return this;
    }

    /** Sets a key of every broker's configuration file. */
    public ClusterSpec brokerSetting(String key, Object value) {
        brokerSettings.put(key, value);
        return this;
    }

    /** Leaves out POP and the timer wheel, which are a good part of a 5.x broker's work while little is sent. */
    public ClusterSpec withoutPop() {
        return brokerSetting("popConsumerFSServiceInit", false).brokerSetting("timerWheelEnable", false);
    }

    /** Replaces the servers' small heap and quick-start options. */
    public ClusterSpec jvmOptions(String... options) {
        jvmOptions = List.of(options);
        return this;
    }

    /** Returns once every broker has registered. */
    public Cluster start() {
        Cluster cluster = new Cluster(this);
        try {
            cluster.start();
            return cluster;
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    boolean hasAcl() {
        return !accounts.isEmpty();
    }
}
