package io.rocketmqlag.sandbox.cluster;

import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.rocketmq.client.impl.MQClientAPIImpl;
import org.apache.rocketmq.client.impl.MQClientManager;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.body.ConsumerOffsetSerializeWrapper;
import org.apache.rocketmq.remoting.protocol.header.namesrv.RegisterBrokerRequestHeader;
import org.apache.rocketmq.tools.admin.DefaultMQAdminExt;

/** What an operator can do to a cluster and ask of it. */
public final class Admin {
    /** A step on one broker. */
    public interface BrokerAction {
        void run(DefaultMQAdminExt tools, String address) throws Exception;
    }

    /** The names of a broker's topics and groups, and its committed offsets by "topic@group" and queue. */
    public record State(List<String> topics, List<String> groups, Map<String, Map<Integer, Long>> offsets) {}

    private static final long TIMEOUT_MILLIS = 30_000;

    private final DefaultMQAdminExt tools;
    private final List<Server> masters;

    Admin(Clients clients, List<Server> masters) {
        this.masters = masters;
        tools = new DefaultMQAdminExt(clients.signer(), TIMEOUT_MILLIS);
        clients.configure(tools, "admin");
    }

    /** RocketMQ's own admin client. */
    public DefaultMQAdminExt tools() {
        return tools;
    }

    public void onMasters(BrokerAction action) {
        masters.forEach(master -> Unchecked.run(() -> action.run(tools, master.address())));
    }

    /** Changes a running broker's setting. */
    public void set(Server broker, String key, Object value) {
        Properties change = new Properties();
        change.setProperty(key, value.toString());
        Unchecked.run(() -> tools.updateBrokerConfig(broker.address(), change));
    }

    public State state(Server broker) {
        return Unchecked.get(() -> {
            String address = broker.address();
            RemotingCommand request = RemotingCommand.createRequestCommand(RequestCode.GET_ALL_CONSUMER_OFFSET, null);
            byte[] offsets = api().getRemotingClient()
                    .invokeSync(address, request, TIMEOUT_MILLIS)
                    .getBody();
            return new State(
                    List.copyOf(new TreeSet<>(tools.getAllTopicConfig(address, TIMEOUT_MILLIS)
                            .getTopicConfigTable()
                            .keySet())),
                    List.copyOf(new TreeSet<>(tools.getAllSubscriptionGroup(address, TIMEOUT_MILLIS)
                            .getSubscriptionGroupTable()
                            .keySet())),
                    new TreeMap<>(ConsumerOffsetSerializeWrapper.decode(offsets, ConsumerOffsetSerializeWrapper.class)
                            .getOffsetTable()));
        });
    }

    /** Allows an ACL 2.0 account more. */
    public void grant(Account account, String resource, List<String> actions) {
        onMasters((tools, address) -> tools.createAcl(
                address, "User:" + account.accessKey(), List.of(resource), actions, List.of(), "Allow"));
    }

    void createAccount(Account account) {
        onMasters((tools, address) -> tools.createUser(address, account.accessKey(), account.secretKey(), "Normal"));
        account.grants().forEach((resource, actions) -> grant(account, resource, actions));
    }

    /** Waits until the name server no longer lists a broker that has died. */
    public void awaitDropped(Server broker) {
        Wait.until("the name server has dropped " + broker.name())
                .until(() ->
                        !tools.examineBrokerClusterInfo().getBrokerAddrTable().containsKey(broker.name()));
    }

    void awaitRegistered(Server broker) {
        broker.process().await(broker.name() + " has registered", () -> {
            // Setting the permission makes a broker register now rather than at its next turn.
            set(broker, "brokerPermission", 6);
            return tools.examineBrokerClusterInfo().getBrokerAddrTable().values().stream()
                    .anyMatch(data -> data.getBrokerAddrs().containsValue(broker.address()));
        });
    }

    /** Tells a name server what the node would have told it while it was the master. */
    void registerAsMaster(Server nameServer, Server node) {
        var header = new RegisterBrokerRequestHeader();
        header.setClusterName(Cluster.NAME);
        header.setBrokerName(node.name());
        header.setBrokerAddr(node.address());
        header.setHaServerAddr(node.address());
        header.setBrokerId(0L);
        RemotingCommand reply = Unchecked.get(() -> api().getRemotingClient()
                .invokeSync(
                        nameServer.address(),
                        RemotingCommand.createRequestCommand(RequestCode.REGISTER_BROKER, header),
                        TIMEOUT_MILLIS));
        if (reply.getCode() != ResponseCode.SUCCESS) {
            throw new IllegalStateException("The name server refused: " + reply.getRemark());
        }
    }

    void start() {
        Unchecked.run(tools::start);
    }

    /** Ends the admin client, after which another cluster may be started. */
    public void close() {
        tools.shutdown();
    }

    private MQClientAPIImpl api() {
        return MQClientManager.getInstance().getOrCreateMQClientInstance(tools).getMQClientAPIImpl();
    }
}
