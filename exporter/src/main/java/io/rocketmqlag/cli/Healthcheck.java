package io.rocketmqlag.cli;

import com.google.common.net.HostAndPort;
import io.rocketmqlag.config.Settings;
import io.rocketmqlag.web.ServerTls;
import io.rocketmqlag.web.WebServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import javax.net.ssl.HttpsURLConnection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "healthcheck",
        description = "Exits with 0 if the exporter that runs here with these settings is healthy, else with 1.")
@SuppressWarnings("NullAway.Init")
final class Healthcheck implements Callable<Integer> {
    private static final int TIMEOUT_MILLIS = 3000;

    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        // The server may have been given its name servers by a flag, and none is needed here.
        Settings.Web web = main.settings(Map.of("namesrv", "127.0.0.1:9876")).web();
        String host = Set.of("", "0.0.0.0", "::").contains(web.host()) ? "127.0.0.1" : web.host();
        URI uri = URI.create((web.tls() == null ? "http://" : "https://")
                + HostAndPort.fromParts(host, web.port())
                + WebServer.HEALTHY);
        try {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            if (connection instanceof HttpsURLConnection secure && web.tls() != null) {
                secure.setSSLSocketFactory(ServerTls.trusting(web.tls()).getSocketFactory());
                // The certificate is pinned, and names the service and not the loopback address.
                secure.setHostnameVerifier((name, session) -> true);
            }
            if (connection.getResponseCode() == 200) {
                return 0;
            }
            spec.commandLine().getErr().println(uri + " answered " + connection.getResponseCode());
        } catch (IOException e) {
            spec.commandLine().getErr().println(uri + ": " + e.getMessage());
        }
        return 1;
    }
}
