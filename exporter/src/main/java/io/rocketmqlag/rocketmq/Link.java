package io.rocketmqlag.rocketmq;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.rocketmq.Failure.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.apache.rocketmq.remoting.exception.RemotingCommandException;
import org.apache.rocketmq.remoting.netty.NettyEncoder;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.jspecify.annotations.Nullable;

/**
 * Pipelines commands over one socket. RocketMQ's own client is not used because it blocks its caller while it
 * connects, sweeps deadlines late, checks no host name and hides why a handshake failed.
 *
 * <p>All state is confined to the event loop, which fires the deadlines. Large replies are handed to a worker to be parsed.
 */
final class Link {
    /** A reply of up to this size takes less time to parse than a worker takes to wake. */
    private static final int SMALL_REPLY_BYTES = 8192;

    record LinkOptions(
            int maxInFlight,
            Duration timeout,
            int replyBytes,
            @Nullable ClientTls tls) {}

    private record Call(RemotingCommand command, CompletableFuture<RemotingCommand> reply) {}

    private record Sent(Call call, Future<?> deadline) {}

    private final String address;
    private final LinkOptions options;
    private final EventLoop loop;
    private final Executor workers;
    private final AtomicInteger hangups = new AtomicInteger();
    private final Queue<Call> waiting = new ArrayDeque<>();
    private final Map<Integer, Sent> inFlight = new HashMap<>();
    private @Nullable Session session;

    Link(String address, LinkOptions options, EventLoop loop, Executor workers) {
        this.address = address;
        this.options = options;
        this.loop = loop;
        this.workers = workers;
    }

    int hangups() {
        return hangups.get();
    }

    void send(RemotingCommand command, CompletableFuture<RemotingCommand> reply) {
        Call call = new Call(command, reply);
        loop.execute(() -> {
            waiting.add(call);
            if (session == null) {
                session = new Session();
                session.open();
            } else {
                session.pumpSoon();
            }
        });
    }

    void close() {
        loop.execute(() -> {
            if (session != null) {
                session.end(new Failure(Reason.TIMEOUT, "the poll ran out of time"));
            }
        });
    }

    private void failWaiting(Failure failure) {
        for (Call call = waiting.poll(); call != null; call = waiting.poll()) {
            call.reply().completeExceptionally(failure);
        }
    }

    /** One socket's life. Ending it fails everything pending, so a frozen server costs one timeout. */
    private final class Session extends SimpleChannelInboundHandler<ByteBuf> {
        private final Future<?> connecting = deadline();
        private @Nullable Channel channel;
        private boolean ready;
        private boolean answered;
        private boolean pumpDue;

        private Future<?> deadline() {
            long millis = options.timeout().toMillis();
            return loop.schedule(
                    () -> end(new Failure(Reason.TIMEOUT, "no answer within " + millis + " ms")),
                    millis,
                    TimeUnit.MILLISECONDS);
        }

        void open() {
            workers.execute(() -> {
                try {
                    int colon = address.lastIndexOf(':');
                    var server = HostAndPort.fromParts(
                            address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
                    var resolved = new InetSocketAddress(InetAddress.getByName(server.getHost()), server.getPort());
                    loop.execute(() -> connect(server, resolved));
                } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
                    loop.execute(() -> end(new Failure(Reason.UNREACHABLE, "cannot resolve the address " + address)));
                }
            });
        }

        private void connect(HostAndPort server, InetSocketAddress resolved) {
            if (session != this) {
                return;
            }
            ChannelFuture connected = new Bootstrap()
                    .group(loop)
                    .channel(NioSocketChannel.class)
                    .option(ChannelOption.SO_KEEPALIVE, true)
                    .handler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel opened) {
                            if (options.tls() != null) {
                                opened.pipeline().addLast(options.tls().handler(opened.alloc(), server));
                            }
                            var frames = new LengthFieldBasedFrameDecoder(options.replyBytes(), 0, 4, 0, 4) {
                                @Override
                                protected long getUnadjustedFrameLength(
                                        ByteBuf in, int offset, int length, ByteOrder order) {
                                    // Four letters, such as "HTTP" or "SSH-", read as a length of over a gibibyte,
                                    // which no limit allows.
                                    if (in.getUnsignedInt(offset) > Settings.Limits.LARGEST_SIZE) {
                                        throw new Failure(
                                                Reason.MALFORMED,
                                                "this is not a RocketMQ remoting port; it may serve HTTP or gRPC");
                                    }
                                    return in.getUnsignedInt(offset);
                                }
                            };
                            opened.pipeline().addLast(new NettyEncoder(), frames, Session.this);
                        }
                    })
                    .connect(resolved);
            channel = connected.channel();
            var _ = connected.addListener(result -> {
                if (!result.isSuccess()) {
                    end(explain(result.cause()));
                } else if (options.tls() == null) {
                    start();
                }
            });
        }

        private void start() {
            connecting.cancel(false);
            ready = true;
            pump();
        }

        /** Waits for the calls that are already on their way to the loop, so that they share one write. */
        void pumpSoon() {
            if (!pumpDue) {
                pumpDue = true;
                loop.execute(() -> {
                    pumpDue = false;
                    pump();
                });
            }
        }

        private void pump() {
            if (!ready || channel == null || waiting.isEmpty() || inFlight.size() >= options.maxInFlight()) {
                return;
            }
            while (!waiting.isEmpty() && inFlight.size() < options.maxInFlight()) {
                Call call = waiting.remove();
                inFlight.put(call.command().getOpaque(), new Sent(call, deadline()));
                var _ = channel.write(call.command(), channel.voidPromise());
            }
            if (channel != null) {
                channel.flush();
            }
        }

        void end(Failure failure) {
            if (session != this) {
                return;
            }
            session = null;
            ready = false;
            hangups.incrementAndGet();
            connecting.cancel(false);
            inFlight.values().forEach(sent -> {
                sent.deadline().cancel(false);
                sent.call().reply().completeExceptionally(failure);
            });
            inFlight.clear();
            failWaiting(failure);
            if (channel != null) {
                var _ = channel.close();
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) throws RemotingCommandException {
            boolean small = frame.readableBytes() <= SMALL_REPLY_BYTES;
            RemotingCommand reply = RemotingCommand.decode(frame);
            Sent sent = reply.isResponseType() && session == this ? inFlight.remove(reply.getOpaque()) : null;
            if (sent != null) {
                answered = true;
                sent.deadline().cancel(false);
                if (reply.getCode() == ResponseCode.SYSTEM_BUSY) {
                    failWaiting(new Failure(Reason.BUSY, "the server is busy"));
                }
                // Pulled messages may be compressed, and so much larger than their reply.
                if (small && sent.call().command().getCode() != Request.PULL_TRACE.code) {
                    sent.call().reply().complete(reply);
                } else {
                    workers.execute(() -> sent.call().reply().complete(reply));
                }
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            pump();
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof SslHandshakeCompletionEvent handshake) {
                if (handshake.isSuccess()) {
                    start();
                } else {
                    end(ClientTls.explain(handshake.cause()));
                }
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            end(explain(cause));
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            end(closed("connection closed"));
        }

        private Failure explain(Throwable thrown) {
            if (Throwables.getCausalChain(thrown).stream().anyMatch(SSLException.class::isInstance)) {
                return ClientTls.explain(thrown);
            } else if (thrown instanceof TooLongFrameException && answered) {
                return new Failure(Reason.TOO_LARGE, "a reply is over limits.reply-size; raise that limit");
            } else if (thrown instanceof TooLongFrameException) {
                return new Failure(
                        Reason.TOO_LARGE, "a reply is over limits.reply-size, or this is not a RocketMQ remoting port");
            } else if (thrown instanceof IOException) {
                return closed(String.valueOf(Throwables.getRootCause(thrown).getMessage()));
            }
            Throwable cause = Throwables.getRootCause(thrown);
            return cause instanceof Failure || cause instanceof Error ? Failure.of(thrown) : Failure.unreadable(thrown);
        }

        private Failure closed(String how) {
            String hint = options.tls() == null
                    ? "; if the server requires TLS, set tls.enabled"
                    : "; if the server requires a TLS client certificate, set tls.cert-file";
            return new Failure(Reason.UNREACHABLE, how + (ready && !answered ? hint : ""));
        }
    }
}
