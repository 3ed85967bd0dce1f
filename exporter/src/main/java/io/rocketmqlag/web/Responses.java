package io.rocketmqlag.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes response bodies: streamed, and compressed for clients that accept it. */
final class Responses {
    private static final int CHUNK = 32 * 1024;

    private Responses() {}

    static void plain(HttpExchange exchange, int status, String text) throws IOException {
        try (Writer out = open(exchange, status, "text/plain; charset=utf-8")) {
            out.write(text + "\n");
        }
    }

    static Writer open(HttpExchange exchange, int status, String contentType) throws IOException {
        var headers = exchange.getResponseHeaders();
        headers.set("Content-Type", contentType);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Cache-Control", "no-store");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return Writer.nullWriter();
        }
        String accepted = exchange.getRequestHeaders().getFirst("Accept-Encoding");
        boolean gzip = accepted != null
                && Splitter.on(',')
                        .trimResults()
                        .splitToStream(accepted)
                        .anyMatch(coding -> coding.matches("(?i)gzip(?! *; *q=0(\\.0*)?$).*"));
        if (gzip) {
            headers.set("Content-Encoding", "gzip");
        }
        exchange.sendResponseHeaders(status, 0);
        return new ChunkWriter(gzip ? new FastGzip(exchange.getResponseBody()) : exchange.getResponseBody());
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, CHUNK);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    /** The exposition is written a character at a time, and the JDK's buffered writer takes a lock for each. */
    private static final class ChunkWriter extends Writer {
        private final OutputStream out;
        private final StringBuilder text = new StringBuilder(2 * CHUNK);

        ChunkWriter(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int character) {
            text.append((char) character);
        }

        @Override
        public void write(String string) throws IOException {
            if (text.length() >= CHUNK) {
                flush();
            }
            text.append(string);
        }

        @Override
        public void write(char[] characters, int offset, int length) {
            text.append(characters, offset, length);
        }

        @Override
        public void flush() throws IOException {
            out.write(text.toString().getBytes(UTF_8));
            text.setLength(0);
        }

        @Override
        public void close() throws IOException {
            try (out) {
                flush();
            }
        }
    }
}
