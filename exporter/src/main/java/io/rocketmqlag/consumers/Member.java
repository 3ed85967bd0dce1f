package io.rocketmqlag.consumers;

import io.rocketmqlag.cluster.ClientInfo;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One client of a group, as last heard.
 *
 * @param heardAt when the request that gave {@code info} was sent
 * @param failures requests in a row that it has not answered
 * @param pace seconds for one message, judged by throughput while its pool is full
 */
public record Member(
        String id,
        @Nullable ClientInfo info,
        long heardAt,
        int failures,
        @Nullable Double pace) {
    /** "host@pid@index@nonce". These clients pop through a proxy, and do not describe themselves. */
    private static final Pattern GRPC_ID = Pattern.compile("[^@]+@\\d+@\\d+@[0-9a-z]{6,}");

    static boolean isGrpc(String id) {
        return GRPC_ID.matcher(id).matches();
    }

    /** Its description, unless it has since stopped answering. */
    public @Nullable ClientInfo current() {
        return failures == 0 ? info : null;
    }

    public boolean saturated() {
        ClientInfo current = current();
        return current != null && current.saturated();
    }

    boolean untried() {
        return info == null && failures == 0;
    }
}
