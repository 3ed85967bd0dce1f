package io.rocketmqlag.sandbox.process;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Free loopback ports, from below the range that the system gives to outgoing connections. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    private static final int FIRST = 20_000;
    private static final int BLOCKS = 3_000;
    private static int block = ThreadLocalRandom.current().nextInt(BLOCKS);

    private Ports() {}

    /** A port that is free along with its neighbours, because a broker also takes minus two and plus one. */
    public static synchronized int next() {
        for (int tries = 0; tries < BLOCKS; tries++) {
            block = (block + 1) % BLOCKS;
            int first = FIRST + 4 * block;
            if (IntStream.range(first, first + 4).allMatch(Ports::isFree)) {
                return first + 2;
            }
        }
        throw new IllegalStateException("No free port from " + FIRST);
    }

    public static String address(int port) {
        return LOOPBACK + ":" + port;
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
