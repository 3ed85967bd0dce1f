package io.rocketmqlag.config;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggestions for a mistyped name. */
public final class Nearest {
    private Nearest() {}

    public static List<String> to(String typed, Collection<String> names, int most) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        Map<String, Integer> distances = new TreeMap<>();
        for (String name : names) {
            String candidate = name.toLowerCase(Locale.ROOT);
            distances.put(
                    name,
                    candidate.contains(wanted)
                            ? 1
                            : LevenshteinDistance.getDefaultInstance().apply(wanted, candidate));
        }
        return distances.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(most)
                .map(Map.Entry::getKey)
                .toList();
    }
}
