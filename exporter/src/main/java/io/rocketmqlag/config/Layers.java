package io.rocketmqlag.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValueFactory;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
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
    private static final String PREFIX = "RLE_";
    private static final String FILE_VARIABLE = "RLE_CONFIG_FILE";
    private static final long LARGEST_FILE = 4 << 20;
    private static final Pattern SECRET_LINE = Pattern.compile("(?i)secret|password");

    private Layers() {}

    /** Flags are keyed by the path that they set. */
    public static Settings load(@Nullable Path file, Map<String, String> environment, Map<String, String> flags) {
        Config defaults = ConfigFactory.parseResources(Layers.class.getClassLoader(), "defaults.conf");
        Set<String> known = defaults.entrySet().stream().map(Map.Entry::getKey).collect(Collectors.toSet());
        String named = environment.getOrDefault(FILE_VARIABLE, "");
        Path source = file != null || named.isBlank() ? file : Path.of(named);
        Config config = source == null ? ConfigFactory.empty() : parse(source);
        new Section(config).allowOnly(known);
        config = withEnvironment(config.withFallback(defaults), environment, known);
        for (var flag : flags.entrySet()) {
            config = with(config, flag.getKey(), flag.getValue(), "flag --" + flag.getKey());
        }
        return new SettingsReader(new Section(config)).read(source);
    }

    private static Config withEnvironment(Config base, Map<String, String> environment, Set<String> known) {
        Map<String, String> paths = new HashMap<>(Map.of("NAMESRV_ADDR", "namesrv"));
        known.forEach(path -> paths.put(PREFIX + path.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), path));
        Config config = base;
        for (var variable : new TreeMap<>(environment).entrySet()) {
            String name = variable.getKey();
            String path = paths.get(name);
            if (path == null && name.startsWith(PREFIX) && !name.equals(FILE_VARIABLE)) {
                throw new ConfigError("environment: unknown variable " + name + "; did you mean "
                        + Nearest.to(name, paths.keySet(), 1).get(0) + "?");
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

    private static Config parse(Path file) {
        String text = read(file);
        if (text.contains("\r") && !text.contains("\n")) {
            throw new ConfigError(file + ": lines end in CR alone; save it with LF or CRLF line ends");
        }
        try {
            var options =
                    ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false);
            return ConfigFactory.parseFile(file.toFile(), options).resolve();
        } catch (ConfigException e) {
            // The parser quotes the text near a mistake, and notices some mistakes a line late.
            ConfigOrigin origin = e.origin();
            int line = origin == null ? 0 : origin.lineNumber();
            if (String.valueOf(e.getMessage()).contains("include keyword")) {
                throw new ConfigError(file + ": " + line
                        + ": include is a HOCON keyword; for the group filter write \"include\" = [...], in quotes");
            }
            boolean nearSecret = text.lines()
                    .limit(Math.max(0, line))
                    .skip(Math.max(0, line - 2))
                    .anyMatch(SECRET_LINE.asPredicate());
            throw new ConfigError(
                    nearSecret
                            ? file + ": " + line
                                    + ": syntax error near a secret; write key = \"value\", in double quotes"
                            : String.valueOf(e.getMessage()));
        }
    }

    /** The text of a small UTF-8 file, without a byte order mark. */
    static String read(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE) {
                throw new ConfigError(file + ": larger than the limit of 4 MiB; check that this is the right file");
            }
            return Files.readString(file).replace("\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new ConfigError(file + ": not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw new ConfigError(file + ": cannot be read (" + e.getClass().getSimpleName()
                    + "); check the path and its permissions");
        }
    }
}
