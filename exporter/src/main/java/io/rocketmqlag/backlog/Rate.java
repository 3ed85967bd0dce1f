package io.rocketmqlag.backlog;

/** A per-second rate that fades older samples, and is unbiased from its first one. */
public final class Rate {
    private final double memoryMillis;
    private double amount;
    private double millis;

    public Rate(double memoryMillis) {
        this.memoryMillis = memoryMillis;
    }

    public void add(double added, long overMillis) {
        double kept = Math.exp(-overMillis / memoryMillis);
        amount = amount * kept + added;
        millis = millis * kept + overMillis;
    }

    public double perSecond() {
        return millis > 0 ? amount * 1000 / millis : 0;
    }
}
