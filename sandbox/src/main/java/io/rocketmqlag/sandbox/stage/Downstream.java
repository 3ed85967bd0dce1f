package io.rocketmqlag.sandbox.stage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Unchecked;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP service that listeners depend on, and whose latency can change. */
public final class Downstream implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server =
            Unchecked.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private volatile Duration latency;

    Downstream(Duration latency) {
        this.latency = latency;
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public void setLatency(Duration latency) {
        this.latency = latency;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    boolean call() throws IOException {
        URI uri = URI.create("http://" + Ports.address(server.getAddress().getPort()) + "/");
        HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        connection.getInputStream().close();
        return connection.getResponseCode() == HttpURLConnection.HTTP_NO_CONTENT;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Unchecked.run(() -> Thread.sleep(latency.toMillis()));
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
        }
    }
}
