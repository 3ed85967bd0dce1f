package io.rocketmqlag.sandbox.cluster;

import com.google.gson.Gson;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a server's configuration into its folder, and gives the command that runs it. */
record Commands(ClusterSpec spec, String namesrv) {
    static int grpcPort(int remotingPort) {
        return remotingPort + 1;
    }

    List<String> nameServer(Path folder, int port) {
        String settings = """
                listenPort=%d
                bindAddress=%s
                # Otherwise it dials itself on the machine's outer address.
                scanAvailableNameSrv=false
                """.formatted(port, Ports.LOOPBACK);
        if (spec.controllerPort != 0) {
            settings += """
            enableControllerInNamesrv=true
            controllerDLegerGroup=controller
            controllerDLegerPeers=n0-%s
            controllerDLegerSelfId=n0
            controllerStorePath=%s
            """.formatted(Ports.address(spec.controllerPort), folder.resolve("controller"));
        }
        return java(folder, "namesrv.NamesrvStartup", "-c", Workspace.write(folder.resolve("namesrv.conf"), settings));
    }

    List<String> broker(Path folder, int port, String name, Map<String, Object> own) {
        Map<String, Object> settings = new TreeMap<>();
        settings.put("brokerClusterName", Cluster.NAME);
        settings.put("brokerName", name);
        settings.put("brokerId", 0);
        settings.put("brokerRole", "ASYNC_MASTER");
        settings.put("namesrvAddr", namesrv);
        settings.put("listenPort", port);
        Stream.of("brokerIP1", "brokerIP2", "bindAddress").forEach(key -> settings.put(key, Ports.LOOPBACK));
        if (spec.hasAcl()) {
            settings.putAll(spec.release == Release.V4 ? acl1(folder) : acl2());
        }
        settings.putAll(spec.brokerSettings);
        settings.putAll(own);
        String text = Workspace.resource("broker.conf")
                + settings.entrySet().stream().map(entry -> entry + "\n").collect(Collectors.joining());
        return java(folder, "broker.BrokerStartup", "-c", Workspace.write(folder.resolve("broker.conf"), text));
    }

    List<String> proxy(Path folder, int port) {
        String settings = new Gson()
                .toJson(Map.of(
                        "proxyMode",
                        "cluster",
                        "rocketMQClusterName",
                        Cluster.NAME,
                        "namesrvAddr",
                        namesrv,
                        "localServeAddr",
                        Ports.LOOPBACK,
                        "remotingAccessAddr",
                        Ports.LOOPBACK,
                        "remotingListenPort",
                        port,
                        "grpcServerPort",
                        grpcPort(port)));
        return java(folder, "proxy.ProxyStartup", "-pc", Workspace.write(folder.resolve("proxy.json"), settings));
    }

    private Map<String, Object> acl1(Path folder) {
        String accounts = Stream.concat(Stream.of(Account.ADMIN), spec.accounts.stream())
                .map(Account::plainAcl)
                .collect(Collectors.joining());
        Workspace.write(folder.resolve("conf/plain_acl.yml"), "accounts:\n" + accounts);
        return Map.of("aclEnable", true);
    }

    private static Map<String, Object> acl2() {
        String auth = "org.apache.rocketmq.auth.";
        String key = Account.ADMIN.accessKey();
        String secret = Account.ADMIN.secretKey();
        return Map.of(
                "authenticationEnabled",
                true,
                "authorizationEnabled",
                true,
                "authenticationMetadataProvider",
                auth + "authentication.provider.LocalAuthenticationMetadataProvider",
                "authorizationMetadataProvider",
                auth + "authorization.provider.LocalAuthorizationMetadataProvider",
                "initAuthenticationUser",
                new Gson().toJson(Map.of("username", key, "password", secret)),
                "innerClientAuthenticationCredentials",
                new Gson().toJson(Map.of("accessKey", key, "secretKey", secret)));
    }

    private List<String> java(Path folder, String mainClass, String flag, Path settings) {
        // 4.9 looks for these two names under its home; 5.x takes the property below.
        String logback = Workspace.resource("logback-console.xml");
        Workspace.write(folder.resolve("conf/logback_namesrv.xml"), logback);
        Workspace.write(folder.resolve("conf/logback_broker.xml"), logback);
        List<String> command = Programs.java(folder, spec.jvmOptions);
        command.add("-javaagent:" + Programs.buildFolder().resolve("sandbox-loopback.jar"));
        command.add("-Drmq.logback.configurationFile=" + Clients.logConfiguration());
        command.add("-Dsandbox.log.level=WARN");
        // Verifying its classes is a good part of a server's start.
        command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
        command.add("-Drocketmq.home.dir=" + folder);
        command.add("-Drocketmq.namesrv.addr=" + namesrv);
        Stream.of("java.nio", "java.lang", "sun.nio.ch", "jdk.internal.ref", "jdk.internal.misc")
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        // In its default mode a server spends half its start on making a certificate for itself.
        command.addAll(spec.tls == null ? List.of("-Dtls.server.mode=disabled") : spec.tls.serverOptions());
        command.addAll(List.of(
                "-cp", spec.release.classpath(), "org.apache.rocketmq." + mainClass, flag, settings.toString()));
        return command;
    }
}
