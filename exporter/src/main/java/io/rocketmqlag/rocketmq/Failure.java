package io.rocketmqlag.rocketmq;

import com.google.common.base.Throwables;
import io.rocketmqlag.cluster.Names;

/** A request that gave no usable answer. The message is safe to show. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        UNREACHABLE,
        TIMEOUT,
        TLS,
        DENIED,
        BUSY,
        TOO_LARGE,
        MALFORMED,
        /** A client that a broker lists says that it no longer runs that group's consumer. */
        CONSUMER_LEFT,
        ERROR
    }

    private final Reason reason;

    public Failure(Reason reason, String message) {
        super(Names.printable(message), null, false, false);
        this.reason = reason;
    }

    /** The failure behind a future's exception. Anything else came from reading a reply. */
    public static Failure of(Throwable thrown) {
        Throwable cause = Throwables.getRootCause(thrown);
        return cause instanceof Failure failure
                ? failure
                : new Failure(
                        Reason.MALFORMED,
                        "unreadable reply (" + cause.getClass().getSimpleName() + ")");
    }

    public Reason reason() {
        return reason;
    }

    public String text() {
        return String.valueOf(getMessage());
    }
}
