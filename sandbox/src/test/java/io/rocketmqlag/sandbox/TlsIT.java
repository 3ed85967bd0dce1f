package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.cluster.Authority;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Release;
import io.rocketmqlag.sandbox.monitor.ExporterSpec;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A name server and a broker that refuse plaintext. */
@Order(Turn.OWN_CLUSTER)
class TlsIT {
    private final Authority authority = new Authority();

    @Test
    void theServersCertificateIsVerified() {
        try (SecuredCluster cluster = new SecuredCluster(Cluster.of(Release.V4).tls(authority, false));
                Watch trusting = new Watch(trusting(cluster, authority));
                Watch trustingAnother = new Watch(trusting(cluster, new Authority()));
                Watch byDefault = new Watch(cluster.exporter().config("tls.enabled = true"))) {
            cluster.assertServesTheTruth(trusting);
            cluster.assertRefused(trustingAnother, "tls", "(?i)certificat");
            cluster.assertRefused(byDefault, "tls", "(?i)certificat");
        }
    }

    @Test
    void mutualTlsTakesAClientCertificate() {
        Authority.Identity client = authority.issue("exporter");
        try (SecuredCluster cluster =
                        new SecuredCluster(Cluster.of(Release.V5).withoutPop().tls(authority, true));
                Watch known = new Watch(trusting(cluster, authority)
                        .env("RLE_TLS_CERT_FILE", client.certificate().toString())
                        .env("RLE_TLS_KEY_FILE", client.key().toString()));
                Watch anonymous = new Watch(trusting(cluster, authority))) {
            cluster.assertServesTheTruth(known);
            cluster.assertRefused(anonymous, "tls", "(?i)certificat");
        }
    }

    private static ExporterSpec trusting(SecuredCluster cluster, Authority authority) {
        return cluster.exporter()
                .config("tls.enabled = true")
                .env("RLE_TLS_CA_FILE", authority.file().toString());
    }
}
