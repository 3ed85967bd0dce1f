package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Ports;
import java.util.List;
import org.apache.rocketmq.remoting.netty.TlsSystemConfig;

/** TLS between a cluster's servers and the sandbox's clients, which all present one certificate. */
record Tls(Authority authority, Authority.Identity identity, boolean mutual) {
    Tls(Authority authority, boolean mutual) {
        this(authority, authority.issue(Ports.LOOPBACK), mutual);
    }

    List<String> serverOptions() {
        return List.of(
                "-Dtls.enable=true",
                "-Dtls.test.mode.enable=false",
                "-Dtls.server.mode=enforcing",
                "-Dtls.server.certPath=" + identity.certificate(),
                "-Dtls.server.keyPath=" + identity.key(),
                "-Dtls.server.authClient=" + mutual,
                "-Dtls.server.need.client.auth=" + (mutual ? "require" : "none"),
                "-Dtls.server.trustCertPath=" + authority.file(),
                "-Dtls.client.certPath=" + identity.certificate(),
                "-Dtls.client.keyPath=" + identity.key(),
                "-Dtls.client.authServer=true",
                "-Dtls.client.trustCertPath=" + authority.file());
    }

    /** RocketMQ's client reads these from static fields when it is created. */
    void applyToClients() {
        TlsSystemConfig.tlsTestModeEnable = false;
        TlsSystemConfig.tlsClientCertPath = identity.certificate().toString();
        TlsSystemConfig.tlsClientKeyPath = identity.key().toString();
        TlsSystemConfig.tlsClientAuthServer = true;
        TlsSystemConfig.tlsClientTrustCertPath = authority.file().toString();
    }
}
