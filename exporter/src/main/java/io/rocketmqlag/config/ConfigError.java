package io.rocketmqlag.config;

/** A mistake in the settings. The message is one line that says where it is and how to fix it. */
public final class ConfigError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConfigError(String message) {
        super(message.replaceAll("\\p{Cntrl}+", " "));
    }
}
