package io.rocketmqlag.cli;

import io.rocketmqlag.config.Layers;
import io.rocketmqlag.config.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The flags of every command. They may stand before or after its name. */
final class Options {
    @Option(
            names = "--namesrv",
            paramLabel = "HOST:PORT",
            scope = ScopeType.INHERIT,
            description = "Name servers, split by ';' or ','. Also NAMESRV_ADDR.")
    private @Nullable String nameServers;

    @Option(
            names = "--config.file",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "HOCON settings. Also RLE_CONFIG_FILE.")
    private @Nullable Path file;

    @Option(
            names = "--web.listen-address",
            paramLabel = "HOST:PORT",
            scope = ScopeType.INHERIT,
            description = "Where to serve. Default: :5558.")
    private @Nullable String listenAddress;

    Settings settings(Map<String, String> environment, Map<String, String> overrides) {
        Map<String, String> flags = new HashMap<>(overrides);
        if (nameServers != null) {
            flags.put("namesrv", nameServers);
        }
        if (listenAddress != null) {
            flags.put("web.listen-address", listenAddress);
        }
        return Layers.load(file, environment, flags);
    }
}
