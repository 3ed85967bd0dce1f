package io.rocketmqlag.diagnosis;

import java.util.Locale;

/** Numbers as a person on call reads them. */
public final class Amounts {
    private Amounts() {}

    public static String seconds(double seconds) {
        if (seconds == 0) {
            return "0 s";
        } else if (seconds < 1) {
            return number(seconds * 1000) + " ms";
        } else if (seconds < 120) {
            return number(seconds) + " s";
        } else if (seconds < 7200) {
            return number(seconds / 60) + " min";
        }
        return seconds < 172_800 ? number(seconds / 3600) + " h" : number(seconds / 86_400) + " d";
    }

    public static String number(double value) {
        return String.format(Locale.ROOT, value < 9.95 && value != Math.rint(value) ? "%.1f" : "%,.0f", value);
    }

    static String count(long count, String noun) {
        return number((double) count) + " " + noun + (count == 1 ? "" : "s");
    }
}
