package io.rocketmqlag.config;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings in force. Those under {@code groups} follow the file; the others stay as they were at the start. */
public final class LiveSettings {
    private static final Logger LOG = LoggerFactory.getLogger(LiveSettings.class);

    private final Function<Map<Path, String>, Layers.Loaded> loader;
    private final Layers.Loaded started;

    /** The text of each file, as it was last loaded and as it was last looked at. */
    private Map<Path, String> loaded = new HashMap<>();

    private Map<Path, String> glimpsed = Map.of();
    private volatile Settings current;
    private volatile @Nullable String refusal;
    private volatile @Nullable String restartNote;

    public LiveSettings(@Nullable Path file, Map<String, String> environment, Map<String, String> flags) {
        loader = seen -> Layers.load(file, environment, flags, Layers.DEFAULTS, seen);
        started = loader.apply(loaded);
        current = started.settings();
        logWarnings(current.groups());
    }

    public Settings current() {
        return current;
    }

    /** Reloads once two looks in a row find the same change, so that a file is not read in the middle of a save. */
    public synchronized void look() {
        Map<Path, String> texts = Maps.toMap(loaded.keySet(), ConfigFile::textOrError);
        if (!texts.equals(loaded) && texts.equals(glimpsed)) {
            reload();
        }
        glimpsed = texts.equals(loaded) ? Map.of() : texts;
    }

    public synchronized void reload() {

        loaded = new HashMap<>();
        try {
            Layers.Loaded next = loader.apply(loaded);
            // A save that failed on a full disk leaves an empty file, which is valid and would drop every policy.
            if (!next.settings().groups().equals(current.groups())
                    && loaded.values().stream().anyMatch(String::isEmpty)) {
                throw new ConfigError(Maps.filterValues(loaded, String::isEmpty)
                                .keySet()
                                .iterator()
                                .next() + ": it is empty; if that is meant, write a comment in it");
            }
            accept(next);
        } catch (ConfigError e) {
            refusal = "The changed configuration is refused, and the old one stays in force: " + e.getMessage();
            LOG.error("{}", refusal);
        }
    }

    private void accept(Layers.Loaded next) {
        GroupRules rules = next.settings().groups();
        current = rules.equals(current.groups()) ? current : current.with(rules);
        refusal = null;
        LOG.info(
                "The configuration is reloaded: {} policies, {} team rules",
                rules.policies().size(),
                rules.teams().size());
        logWarnings(rules);
        String changed = Maps.difference(started.written(), next.written()).entriesDiffering().keySet().stream()
                .filter(path -> !path.startsWith("groups."))
                .sorted()
                .collect(Collectors.joining(", "));
        restartNote = changed.isEmpty() ? null : "The change to " + changed + " needs a restart";
        if (restartNote != null) {
            LOG.warn("{}", restartNote);
        }
    }

    private static void logWarnings(GroupRules rules) {
        rules.warnings().forEach(warning -> LOG.warn("{}", warning));
    }

    /** Why the file's latest change is not in force. */
    public @Nullable String refusal() {
        return refusal;
    }

    /** Which changes wait for a restart. */
    public @Nullable String restartNote() {
        return restartNote;
    }
}
