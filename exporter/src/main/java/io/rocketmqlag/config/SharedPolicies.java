package io.rocketmqlag.config;

import com.google.common.collect.Lists;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigSyntax;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The policies and teams in force, as JSON that is also a valid configuration. A running exporter hands them to a command. */
public final class SharedPolicies {
    private SharedPolicies() {}

    /** With the language and the number of shards, so that two equal texts stand for the same report. */
    public static String write(Settings settings) {
        GroupRules rules = settings.groups();
        return ConfigFactory.parseMap(Map.of(
                        "language",
                        settings.language().tag(),
                        "shard.count",
                        settings.shard().count(),
                        "groups.include",
                        texts(rules.include()),
                        "groups.exclude",
                        texts(rules.exclude()),
                        "groups.abandoned-after",
                        text(rules.abandonedAfter()),
                        "groups.policies",
                        Lists.transform(rules.policies(), SharedPolicies::entry),
                        "groups.teams",
                        Lists.transform(
                                rules.teams(), team -> Map.of("match", texts(team.match()), "team", team.team()))))
                .root()
                .render(ConfigRenderOptions.concise());
    }

    /**
     * Loads a command's settings with these policies and teams. It watches the groups that it chose itself, and its own
     * {@code abandoned-after} comes before the one here.
     */
    public static Settings adopt(
            @Nullable Path file, Map<String, String> environment, Map<String, String> flags, String json) {
        GroupRules theirs = GroupRulesReader.read(parse(json));
        Config defaults = ConfigFactory.parseMap(Map.of("groups.abandoned-after", text(theirs.abandonedAfter())))
                .withFallback(Layers.DEFAULTS);
        Settings settings =
                Layers.load(file, environment, flags, defaults, new HashMap<>()).settings();
        GroupRules own = settings.groups();
        return settings.with(
                new GroupRules(own.include(), own.exclude(), theirs.policies(), theirs.teams(), own.abandonedAfter()));
    }

    /** Whether the exporter that wrote this watches only a share of the groups. */
    public static boolean sharded(String json) {
        return parse(json).count("shard.count", 1) > 1;
    }

    /** As JSON, the text can include no file and name no variable. */
    private static Section parse(String json) {
        try {
            return new Section(ConfigFactory.parseString(
                    json,
                    ConfigParseOptions.defaults()
                            .setSyntax(ConfigSyntax.JSON)
                            .setOriginDescription("the running exporter's policies")));
        } catch (ConfigException e) {
            throw new ConfigError(Objects.requireNonNull(e.getMessage()));
        }
    }

    private static Map<String, Object> entry(Policy policy) {
        Map<String, Object> entry = new HashMap<>(Map.of(
                "match", texts(policy.match()),
                "tier", policy.tier().label(),
                "max-delay", text(policy.maxDelay()),
                "grace", text(policy.grace()),
                "drain-within", text(policy.drainWithin()),
                "team", policy.team()));
        if (!policy.topics().isEmpty()) {
            entry.put("topic", texts(policy.topics()));
        }
        if (policy.expectedConsumeTime() != null) {
            entry.put("expected-consume-time", text(policy.expectedConsumeTime()));
        }
        return entry;
    }

    private static List<String> texts(List<Glob> globs) {
        return Lists.transform(globs, Glob::text);
    }

    private static String text(Duration duration) {
        return duration.toMillis() + "ms";
    }
}
