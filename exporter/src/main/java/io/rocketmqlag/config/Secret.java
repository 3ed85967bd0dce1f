package io.rocketmqlag.config;

/** Text that must never be printed. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "<secret>";
    }
}
