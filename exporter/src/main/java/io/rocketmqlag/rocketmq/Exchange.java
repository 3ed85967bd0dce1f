package io.rocketmqlag.rocketmq;

import io.rocketmqlag.config.Settings;
import io.rocketmqlag.rocketmq.Failure.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.rocketmq.acl.common.AclClientRPCHook;
import org.apache.rocketmq.acl.common.SessionCredentials;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.SerializeType;
import org.jspecify.annotations.Nullable;

/** Signs a request, turns an error reply into a {@link Failure}, and records the outcome. */
final class Exchange {
    /** Codes that answer the question, and are left to whoever reads the reply. */
    private static final Set<Integer> ANSWERS = Set.of(
            ResponseCode.SUCCESS,
            ResponseCode.REQUEST_CODE_NOT_SUPPORTED,
            ResponseCode.TOPIC_NOT_EXIST,
            ResponseCode.CONSUMER_NOT_ONLINE,
            ResponseCode.PULL_NOT_FOUND,
            ResponseCode.PULL_RETRY_IMMEDIATELY,
            ResponseCode.PULL_OFFSET_MOVED);

    private static final int LONGEST_REMARK = 300;

    private final String address;
    private final Link link;
    private final Settings.@Nullable Credentials credentials;
    private final RequestLog log;
    private volatile int serverVersion;

    Exchange(String address, Link link, Settings.@Nullable Credentials credentials, RequestLog log) {
        this.address = address;
        this.link = link;
        this.credentials = credentials;
        this.log = log;
    }

    /** {@code about} names what is asked about, so that a refusal stands until that same thing is permitted. */
    <T> CompletableFuture<T> ask(
            Request request, String about, Map<String, String> header, Function<RemotingCommand, T> read) {
        RemotingCommand command = RemotingCommand.createRequestCommand(request.code, null);
        command.setVersion(MQVersion.CURRENT_VERSION);
        command.setSerializeTypeCurrentRPC(SerializeType.ROCKETMQ);
        command.setExtFields(new HashMap<>(header));
        if (credentials != null) {
            new AclClientRPCHook(new SessionCredentials(
                            credentials.name(), credentials.secret().reveal()))
                    .doBeforeRequest(address, command);
        }
        // Chained before it is sent, since a reply that came first would be parsed by whoever chains.
        CompletableFuture<RemotingCommand> answer = new CompletableFuture<>();
        CompletableFuture<T> result = answer.thenApply(reply -> parsed(checked(request, reply), read))
                .whenComplete((value, thrown) ->
                        log.ended(address, request, about, thrown == null ? null : Failure.of(thrown)));
        link.send(command, answer);
        return result;
    }

    private <T> T parsed(RemotingCommand reply, Function<RemotingCommand, T> read) {
        serverVersion = reply.getVersion();
        try {
            return read.apply(reply);
        } catch (Failure failure) {
            throw failure;
        } catch (RuntimeException e) {
            throw Failure.unreadable(e);
        }
    }

    String address() {
        return address;
    }

    int serverVersion() {
        return serverVersion;
    }

    int hangups() {
        return link.hangups();
    }

    void close() {
        link.close();
    }

    private RemotingCommand checked(Request request, RemotingCommand reply) {
        int code = reply.getCode();
        if (ANSWERS.contains(code) || (request.shortcut() && code != ResponseCode.SYSTEM_BUSY)) {
            return reply;
        }
        String remark = String.valueOf(reply.getRemark());
        // ACL 1.0 refuses with a general error that quotes its exception.
        boolean denied = code == ResponseCode.NO_PERMISSION || remark.contains("AclException");
        if (credentials != null) {
            remark = remark.replace(credentials.secret().reveal(), "<secret>")
                    .replace(credentials.name(), "<access-key>");
        }
        remark = remark.substring(0, Math.min(remark.length(), LONGEST_REMARK));
        if (denied) {
            throw new Failure(
                    Reason.DENIED,
                    "access denied (" + remark + "); check acl.access-key and its secret; permission needed: "
                            + request.permission);
        }
        throw new Failure(
                switch (code) {
                    case ResponseCode.SYSTEM_BUSY -> Reason.BUSY;
                    case ResponseCode.CONSUME_MSG_TIMEOUT -> Reason.TIMEOUT;
                    default -> remark.endsWith("not exist in this consumer") ? Reason.CONSUMER_LEFT : Reason.ERROR;
                },
                "error " + code + " (" + remark + ")");
    }
}
