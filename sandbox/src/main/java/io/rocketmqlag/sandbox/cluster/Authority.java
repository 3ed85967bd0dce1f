package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import okhttp3.tls.HeldCertificate;

/** A throwaway certificate authority. */
public final class Authority {
    /** A certificate and its unencrypted PKCS#8 key, as PEM files. */
    public record Identity(Path certificate, Path key) {}

    private final HeldCertificate root =
            builder("Sandbox authority").certificateAuthority(0).build();
    private final Path file = Workspace.write(Workspace.folder("authority").resolve("ca.pem"), root.certificatePem());

    /** The authority's own certificate. */
    public Path file() {
        return file;
    }

    /** Signs a certificate for a host name or an IP address. */
    public Identity issue(String host) {
        HeldCertificate held =
                builder(host).addSubjectAlternativeName(host).signedBy(root).build();
        Path folder = Workspace.folder("identity");
        return new Identity(
                Workspace.write(folder.resolve("cert.pem"), held.certificatePem()),
                Workspace.write(folder.resolve("key.pem"), held.privateKeyPkcs8Pem()));
    }

    private static HeldCertificate.Builder builder(String name) {
        return new HeldCertificate.Builder().commonName(name).rsa2048().duration(7, TimeUnit.DAYS);
    }
}
