package io.rocketmqlag.poll;

import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.rocketmq.Server;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks cluster-mode proxies about the groups that no broker knows members of. */
final class Proxies {
    private final Context context;
    private final WatchedGroups groups;
    private final ServerList servers;

    Proxies(Context context, WatchedGroups groups) {
        this.context = context;
        this.groups = groups;
        this.servers = new ServerList(context, context.settings().proxies());
    }

    void poll(long round) {
        Turns turns = new Turns(round, groups.all().size());
        for (String address : servers.free()) {
            Set<String> due = groups.all().stream()
                    .filter(group -> !group.interest().direct())
                    .filter(group -> group.interest().urgent()
                            || !group.membership.heardFromProxy(address)
                            || turns.calm(group.id.name()))
                    .map(group -> group.id.name())
                    .collect(Collectors.toSet());
            servers.ask(
                    address,
                    server -> CompletableFuture.supplyAsync(() -> read(server, due), context.workers()),
                    answers -> apply(address, due, answers));
        }
    }

    private Map<String, Connections> read(Server server, Set<String> due) {
        Pass pass = new Pass(context, server);
        pass.require(proxy -> proxy.connections(Names.PROXY_GROUP));
        return pass.gather(due, Server::connections);
    }

    /** A group that waits for its turn keeps what the proxy last said of it. */
    private void apply(String address, Set<String> due, @Nullable Map<String, Connections> answers) {
        for (WatchedGroup group : groups.all()) {
            Connections said = answers == null ? null : answers.get(group.id.name());
            if (said != null) {
                group.membership.proxySays(address, said);
                groups.touch(group);
            } else if (group.membership.heardFromProxy(address)
                    && (answers == null
                            || due.contains(group.id.name())
                            || group.interest().direct())) {
                group.membership.lose(address);
                groups.touch(group);
            }
        }
    }

    ServerList servers() {
        return servers;
    }
}
