package io.rocketmqlag.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;

/**
 * A UTF-8 buffer without a lock. The exposition is written a character at a time, and through the JDK's writers that
 * takes longer than all the rest of a scrape.
 */
final class ChunkWriter extends Writer {
    private final OutputStream out;
    private final byte[] bytes = new byte[32 * 1024];
    /** A run of characters beyond ASCII, which follows the bytes. */
    private final StringBuilder wide = new StringBuilder();

    /** The same few metric and label names come on every line. */
    private final String[] recent = new String[128];

    private final byte[][] recentEncoded = new byte[128][];

    private boolean anyWide;
    private int size;

    ChunkWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public Writer append(char character) throws IOException {
        write(character);
        return this;
    }

    @Override
    public void write(int character) throws IOException {
        if (character > 0x7f) {
            wide.append((char) character);
            anyWide = true;
            return;
        }
        endWideRun();
        if (size == bytes.length) {
            flush();
        }
        bytes[size++] = (byte) character;
    }

    @Override
    public void write(String string) throws IOException {
        endWideRun();
        put(encode(string));
    }

    private void endWideRun() throws IOException {
        if (anyWide) {
            anyWide = false;
            put(wide.toString().getBytes(UTF_8));
            wide.setLength(0);
        }
    }

    private void put(byte[] encoded) throws IOException {
        if (size + encoded.length > bytes.length) {
            flush();
            out.write(encoded);
        } else {
            System.arraycopy(encoded, 0, bytes, size, encoded.length);
            size += encoded.length;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A miss costs only the encoding.
    private byte[] encode(String string) {
        int slot = string.isEmpty() ? 0 : (7 * string.length() + string.charAt(0)) % recent.length;
        if (recent[slot] != string) {
            recent[slot] = string;
            recentEncoded[slot] = string.getBytes(UTF_8);
        }
        return recentEncoded[slot];
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        write(new String(characters, offset, length));
    }

    @Override
    public void flush() throws IOException {
        endWideRun();
        out.write(bytes, 0, size);
        size = 0;
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }
}
