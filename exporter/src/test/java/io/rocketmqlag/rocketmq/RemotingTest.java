package io.rocketmqlag.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.collect.Rig;
import io.rocketmqlag.observation.Connections;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The network layer against a socket that the test answers by hand. */
class RemotingTest {
    private final RequestLog log = new RequestLog(() -> 0);
    private final Remoting remoting = new Remoting(
            Rig.settings("limits.reply-size = 16KiB\nacl { access-key = watcher, secret-key = hunter2 }"), log);
    private ServerSocket listener;

    @BeforeEach
    void listen() throws IOException {
        listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        listener.setSoTimeout(30_000);
    }

    @AfterEach
    void close() throws IOException {
        remoting.close();
        listener.close();
    }

    private Server dial(Duration timeout) {
        return remoting.dial("127.0.0.1:" + listener.getLocalPort(), 2, timeout);
    }

    private static void answer(Socket socket, int code, String remark) throws Exception {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        RemotingCommand request = RemotingCommand.decode(in.readNBytes(in.readInt()));
        assertThat(request.getExtFields()).containsKey("Signature");
        RemotingCommand reply = RemotingCommand.createResponseCommand(code, remark);
        reply.setOpaque(request.getOpaque());
        Channels.newChannel(socket.getOutputStream()).write(reply.encode());
    }

    private static Failure failure(CompletableFuture<?> future) throws Exception {
        return future.handle((value, thrown) -> Failure.of(thrown)).get(30, TimeUnit.SECONDS);
    }

    @Test
    void aSilentServerGetsOnlyTheBoundedRequestsAndFailsThemAll() throws Exception {
        Server server = dial(Duration.ofSeconds(2));
        var pending = IntStream.range(0, 50)
                .mapToObj(i -> server.connections("g" + i))
                .toList();
        try (Socket socket = listener.accept()) {
            String received = new String(socket.getInputStream().readAllBytes(), UTF_8);
            assertThat(Pattern.compile("consumerGroup").matcher(received).results())
                    .hasSize(2);
        }
        assertThat(failure(pending.get(49)).reason()).isEqualTo(Failure.Reason.TIMEOUT);
    }

    @Test
    void aBusyServerIsSparedWhatWasWaiting() throws Exception {
        Server server = dial(Duration.ofSeconds(30));
        var pending =
                IntStream.range(0, 5).mapToObj(i -> server.connections("g" + i)).toList();
        try (Socket socket = listener.accept()) {
            answer(socket, ResponseCode.SYSTEM_BUSY, "busy");
            assertThat(failure(pending.get(4)).reason()).isEqualTo(Failure.Reason.BUSY);
        }
    }

    @Test
    void aRefusalIsCleanedOfKeysAndStandsUntilTheSameThingIsPermitted() throws Exception {
        Server server = dial(Duration.ofSeconds(30));
        var refused = server.connections("g");
        try (Socket socket = listener.accept()) {
            answer(socket, ResponseCode.SYSTEM_ERROR, "AclException: no for watcher/hunter2\u001b[2J\nforged line");
            assertThat(failure(refused).text())
                    .contains("access denied")
                    .doesNotContain("watcher", "hunter2", "\u001b", "\n");
            for (String group : List.of("other", "g")) {
                assertThat(log.refusals()).hasSize(1);
                var permitted = server.connections(group);
                answer(socket, ResponseCode.CONSUMER_NOT_ONLINE, "");
                assertThat(permitted.get(30, TimeUnit.SECONDS)).isEqualTo(Connections.OFFLINE);
            }
            assertThat(log.refusals()).isEmpty();
        }
    }

    @Test
    void aReplyOverTheLimitIsRefusedByName() throws Exception {
        var offsets = dial(Duration.ofSeconds(30)).offsets();
        try (Socket socket = listener.accept()) {
            answer(socket, ResponseCode.SUCCESS, "x".repeat(20_000));
            assertThat(failure(offsets).text()).contains("limits.reply-size");
        }
    }

    @Test
    void anHttpServerIsNamedAndNotTakenForALargeReply() throws Exception {
        var nodes = dial(Duration.ofSeconds(30)).nodes();
        try (Socket socket = listener.accept()) {
            socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
            assertThat(failure(nodes).text())
                    .contains("not a RocketMQ remoting port")
                    .doesNotContain("reply-size");
        }
    }

    @Test
    void workOnALargeReplyDelaysNoDeadline() throws Exception {
        CompletableFuture<Void> parsing = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        var slow = dial(Duration.ofSeconds(30)).connections("g").thenRun(() -> {
            parsing.complete(null);
            release.join();
        });
        try (Socket socket = listener.accept()) {
            answer(socket, ResponseCode.CONSUMER_NOT_ONLINE, " ".repeat(10_000));
            parsing.get(30, TimeUnit.SECONDS);
            assertThat(failure(dial(Duration.ofMillis(100)).offsets()).reason()).isEqualTo(Failure.Reason.TIMEOUT);
            assertThat(slow).isNotDone();
        } finally {
            release.complete(null);
        }
    }
}
