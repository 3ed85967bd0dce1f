package io.rocketmqlag.config;

import com.google.common.collect.Maps;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stacks flags over the environment, over the file, over the defaults. */
public final class Layers {
    static final Config DEFAULTS = ConfigFactory.parseResources(Layers.class.getClassLoader(), "defaults.conf");
    private static final String PREFIX = "RLE_";
    private static final String FILE_VARIABLE = "RLE_CONFIG_FILE";

    /** Kubernetes describes each service of the namespace in variables that start with the service's name. */
    private static final Pattern SERVICE_LINK =
            Pattern.compile(".*_(SERVICE_(HOST|PORT\\w*)=.*|PORT_\\d+_(TCP|UDP|SCTP)\\w*=.*|PORT=(tcp|udp|sctp)://.*)");

    private Layers() {}

    /** Flags are keyed by the path that they set. */
    public static Settings load(@Nullable Path file, Map<String, String> environment, Map<String, String> flags) {
        return load(file, environment, flags, DEFAULTS, new HashMap<>()).settings();
    }

    /** The settings, and each one's value as it was written. */
    record Loaded(Settings settings, Map<String, Object> written) {}

    static Loaded load(
            @Nullable Path file,
            Map<String, String> environment,
            Map<String, String> flags,
            Config defaults,
            Map<Path, String> seen) {

        Set<String> known = DEFAULTS.entrySet().stream().map(Map.Entry::getKey).collect(Collectors.toSet());
        String named = environment.getOrDefault(FILE_VARIABLE, "");
        Path source = file != null || named.isBlank() ? file : Path.of(named);
        Config config = source == null ? ConfigFactory.empty() : ConfigFile.load(source, seen);
        new Section(config).allowOnly(known);
        config = withEnvironment(config.withFallback(defaults), environment, known);
        for (var flag : flags.entrySet()) {
            config = with(config, flag.getKey(), flag.getValue(), "flag --" + flag.getKey());
        }
        return new Loaded(new SettingsReader(new Section(config)).read(source), Maps.toMap(known, config::getAnyRef));
    }

    private static Config withEnvironment(Config base, Map<String, String> environment, Set<String> known) {
        Map<String, String> paths = new HashMap<>(Map.of("NAMESRV_ADDR", "namesrv"));
        known.forEach(path -> paths.put(PREFIX + path.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), path));
        Config config = base;
        for (var variable : new TreeMap<>(environment).entrySet()) {
            String name = variable.getKey();
            String path = paths.get(name);
            if (path == null
                    && name.startsWith(PREFIX)
                    && !name.equals(FILE_VARIABLE)
                    && !SERVICE_LINK.matcher(name + "=" + variable.getValue()).matches()) {
                throw new ConfigError("environment: unknown variable " + name + "; did you mean "
                        + Nearest.to(name, paths.keySet(), 1).getFirst() + "?");
            }
            if (path != null && !variable.getValue().isBlank()) {
                config = with(config, path, variable.getValue(), "environment variable " + name);
            }
        }
        return config;
    }

    private static Config with(Config config, String path, String value, String origin) {
        return config.withValue(path, ConfigValueFactory.fromAnyRef(value, origin));
    }
}
