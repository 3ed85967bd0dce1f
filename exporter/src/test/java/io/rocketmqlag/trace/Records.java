package io.rocketmqlag.trace;

/** Trace records, written with "|" for the field mark. */
public final class Records {
    static final long TIME = 1_800_000_000_000L;

    private Records() {}

    static String of(String fields) {
        return fields.replace("@T", String.valueOf(TIME)).replace('|', '\u0001') + '\u0002';
    }

    public static String pub(String id) {
        return of("Pub|@T|DefaultRegion|producer|topic|" + id + "|tag|key|127.0.0.1:10911|12|3|0|7F0001|true");
    }

    public static String before(String id, String group, long delay) {
        return of("SubBefore|" + (TIME + delay) + "|DefaultRegion|" + group + "|request|" + id + "|0|key");
    }

    public static String after(String id, String group, long cost) {
        return of("SubAfter|request|" + id + "|" + cost + "|true|key|0|@T|" + group);
    }
}
