package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.rocketmq.Server;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks cluster-mode proxies about the groups that no broker knows members of. */
final class Proxies {
    private final Context context;
    private final Map<String, Server> servers = new LinkedHashMap<>();
    private final Map<String, Set<String>> asked = new HashMap<>();
    private final Map<String, Failure> failures = new HashMap<>();
    private final Map<String, Boolean> up = new TreeMap<>();
    private final Set<String> busy = new HashSet<>();

    Proxies(Context context) {
        this.context = context;
        context.settings().proxies().forEach(address -> servers.put(address, context.dial(address)));
    }

    void poll(WatchedGroups groups, long round) {
        servers.forEach((address, server) -> {
            if (!busy.add(address)) {
                return;
            }
            Set<String> known = asked.getOrDefault(address, Set.of());
            Set<String> due = groups.all().stream()
                    .filter(group -> !group.interest().direct())
                    .filter(group -> group.interest().urgent()
                            || !known.contains(group.id.name())
                            || Pass.isTurn(group.id.name(), groups.all().size(), round, Pass.LONGEST_TURN))
                    .map(group -> group.id.name())
                    .collect(Collectors.toSet());
            context.inBackground(
                    () -> read(server, due),
                    answers -> settle(address, groups, due, answers, null),
                    failure -> settle(address, groups, due, Map.of(), failure));
        });
    }

    private Map<String, Connections> read(Server server, Set<String> groups) {
        Pass pass = new Pass(context, server);
        pass.require(proxy -> proxy.connections(Names.PROXY_GROUP));
        return pass.gather(groups, Server::connections);
    }

    private void settle(
            String address,
            WatchedGroups groups,
            Set<String> due,
            Map<String, Connections> answers,
            @Nullable Failure failure) {
        busy.remove(address);
        up.put(address, failure == null);
        failures.compute(address, (key, before) -> failure);
        Set<String> known = new HashSet<>();
        for (WatchedGroup group : groups.all()) {
            String name = group.id.name();
            if (failure != null || due.contains(name) || group.interest().direct()) {
                group.proxySays(address, answers.get(name));
                groups.touch(group);
            }
            if (failure == null
                    && (due.contains(name)
                            || asked.getOrDefault(address, Set.of()).contains(name))
                    && !group.interest().direct()) {
                known.add(name);
            }
        }
        asked.put(address, known);
    }

    Map<String, Boolean> up() {
        return new TreeMap<>(up);
    }

    Map<String, Failure> failures() {
        return failures;
    }
}
