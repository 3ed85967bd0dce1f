package io.rocketmqlag.sandbox.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rocketmqlag.sandbox.monitor.Http;
import io.rocketmqlag.sandbox.process.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.zip.GZIPInputStream;

/** Reads a response as Prometheus would, with as little work on this side as possible. */
final class Download {
    private Download() {}

    static void discard(Http http, String path, boolean gzip) {
        Unchecked.run(() -> {
            try (InputStream body = open(http, path, gzip)) {
                body.transferTo(OutputStream.nullOutputStream());
            }
        });
    }

    static String gunzipped(Http http, String path) {
        return Unchecked.get(() -> {
            try (InputStream body = new GZIPInputStream(open(http, path, true))) {
                return new String(body.readAllBytes(), UTF_8);
            }
        });
    }

    private static InputStream open(Http http, String path, boolean gzip) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(http.url(path)).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", gzip ? "gzip" : "identity");
        return connection.getInputStream();
    }
}
