package io.rocketmqlag.metrics;

import com.google.common.collect.Iterators;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import io.prometheus.client.exporter.common.TextFormat;
import io.prometheus.client.hotspot.DefaultExports;
import java.io.IOException;
import java.io.Writer;

/**
 * Serves a scrape. The Prometheus client's own handler encodes one character at a time into a buffer that each thread
 * keeps, so it is given only the requests that filter by {@code name[]}.
 */
public final class MetricsHandler implements HttpHandler {
    /** Starts a response of this content type. */
    public interface Responder {
        Writer open(HttpExchange exchange, String contentType) throws IOException;
    }

    private final Exposition exposition;
    private final Responder responder;
    private final CollectorRegistry jvm = new CollectorRegistry();
    private final HttpHandler filtered;

    public MetricsHandler(Exposition exposition, Responder responder) {
        this.exposition = exposition;
        this.responder = responder;
        CollectorRegistry all = new CollectorRegistry();
        DefaultExports.register(jvm);
        all.register(exposition);
        this.filtered = new HTTPServer.HTTPMetricHandler(all);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String query = exchange.getRequestURI().getQuery();
        if (query != null && query.contains("name[]=")) {
            filtered.handle(exchange);
            return;
        }
        String type = TextFormat.chooseContentType(exchange.getRequestHeaders().getFirst("Accept"));
        Writer out = responder.open(exchange, type);
        TextFormat.writeFormat(
                type,
                out,
                Iterators.asEnumeration(Iterators.concat(
                        exposition.families(), jvm.metricFamilySamples().asIterator())));
        // Not closed after a failure: closing ends the body, and a part would pass for the whole.
        out.close();
    }
}
