package io.rocketmqlag.collect.offsets;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import io.rocketmqlag.config.GroupRules;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.observation.Names;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups of one broker that this exporter watches, and the policies' patterns that any of its groups fall under. */
public record Selection(
        @Nullable GroupRules rules,
        Set<String> listed,
        Set<String> watched,
        Set<String> sensitive,
        Set<String> matched) {
    public static final Selection NONE = new Selection(null, Set.of(), Set.of(), Set.of(), Set.of());

    public static Selection of(Set<String> listed, Settings settings) {
        List<String> own = listed.stream()
                .filter(group -> !Names.isSystemGroup(group))
                .sorted()
                .toList();
        // In order, so that the same groups are kept when there are too many.
        Set<String> watched = own.stream().filter(settings::watches).collect(toImmutableSet());
        GroupRules rules = settings.groups();
        return new Selection(
                rules,
                Set.copyOf(listed),
                watched,
                watched.stream()
                        .filter(group -> rules.policyOf(group).latencySensitive())
                        .collect(toImmutableSet()),
                own.stream().flatMap(rules::patternsOf).collect(toImmutableSet()));
    }
}
