package io.rocketmqlag.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.played.Layout;
import io.rocketmqlag.sandbox.played.PlayedCluster;
import io.rocketmqlag.sandbox.played.PlayedGroup;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import io.rocketmqlag.sandbox.stage.Work;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.rocketmq.remoting.netty.NettyClientConfig;
import org.apache.rocketmq.remoting.netty.NettyRemotingClient;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.RequestCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The benchmark's played brokers, held against a real one. */
@Order(Turn.QUIET_CLUSTER)
class PlayedClusterIT {
    private static final Pattern FIELD = Pattern.compile("\"([a-z][A-Za-z]*|PROP_\\w+)\":");

    private final Layout layout = Layout.of(2, 3);
    private final PlayedGroup group = layout.groups().get(0);
    private final PlayedCluster played = new PlayedCluster(layout);
    private final Stage stage = new Stage(SharedCluster.DEFAULT.get());
    private final NettyRemotingClient wire = new NettyRemotingClient(new NettyClientConfig());
    private String realClient;

    @BeforeAll
    void start() {
        layout.timeline().startStorm(System.currentTimeMillis() - 600_000);
        Topic topic = stage.topic("events-0", 4);
        topic.send(8);
        Group real = stage.group(group.name()).establish(topic);
        realClient = real.member(topic).push(Work.instant()).clientId();
        real.awaitCaughtUp(topic);
        wire.updateNameServerAddressList(List.of(stage.cluster().namesrv()));
        wire.start();
    }

    @AfterAll
    void stop() {
        wire.shutdown();
        stage.close();
        played.close();
    }

    Stream<Arguments> requests() {
        Map<String, String> ofGroup = Map.of(
                "consumerGroup", group.name(), "group", group.name(), "topic", "events-0", "jstackEnable", "true");
        return Stream.of(
                Arguments.of(RequestCode.GET_BROKER_CLUSTER_INFO, Map.of()),
                Arguments.of(RequestCode.GET_ALL_TOPIC_CONFIG, Map.of()),
                Arguments.of(RequestCode.GET_ALL_SUBSCRIPTIONGROUP_CONFIG, Map.of()),
                Arguments.of(RequestCode.GET_ALL_CONSUMER_OFFSET, Map.of()),
                Arguments.of(RequestCode.GET_TOPIC_STATS_INFO, ofGroup),
                Arguments.of(RequestCode.GET_TOPIC_STATS_INFO, Map.of("topic", "played-nowhere")),
                Arguments.of(RequestCode.GET_CONSUME_STATS, ofGroup),
                Arguments.of(
                        RequestCode.GET_CONSUME_STATS,
                        Map.of("consumerGroup", "TOOLS_CONSUMER", "topicList", "events-0;%RETRY%" + group.name())),
                Arguments.of(
                        RequestCode.QUERY_CONSUME_QUEUE,
                        Map.of("topic", "events-0", "queueId", "0", "index", "0", "count", "1")),
                Arguments.of(RequestCode.QUERY_CONSUME_TIME_SPAN, ofGroup),
                Arguments.of(RequestCode.GET_CONSUMER_CONNECTION_LIST, ofGroup),
                Arguments.of(RequestCode.GET_CONSUMER_CONNECTION_LIST, Map.of("consumerGroup", "played-nobody")),
                Arguments.of(RequestCode.GET_CONSUMER_RUNNING_INFO, ofGroup));
    }

    @ParameterizedTest
    @MethodSource("requests")
    void aReplyHasTheCodeAndTheFieldsOfARealOne(int code, Map<String, String> header) throws Exception {
        boolean ofNameServer = code == RequestCode.GET_BROKER_CLUSTER_INFO;
        RemotingCommand real = ask(
                ofNameServer
                        ? stage.cluster().namesrv()
                        : stage.cluster().masters().get(0).address(),
                code,
                header,
                realClient);
        RemotingCommand ours = ask(
                ofNameServer ? played.namesrv() : played.address("broker-a"),
                code,
                header,
                group.clientIds().get(0));

        assertThat(ours.getCode()).as(real.getRemark()).isEqualTo(real.getCode());
        assertThat(ours.getVersion()).isEqualTo(real.getVersion());
        assertThat(fields(ours)).containsExactlyInAnyOrderElementsOf(fields(real));
    }

    @Test
    void theExporterSeesThePlayedStormAsItIs() {
        layout.timeline().stopTraffic(System.currentTimeMillis() - 10_000);
        try (Exporter exporter = Exporter.of(played.namesrv()).start()) {
            exporter.process().await("every lag is exact", () -> {
                Scrape scrape = exporter.scrape();
                long now = System.currentTimeMillis();
                return layout.groups().stream()
                        .allMatch(each -> scrape.group(each.name()).value("lag_messages") == each.unfinished(now));
            });
            assertThat(group.unfinished(System.currentTimeMillis())).isGreaterThan(5_000);
            assertThat(exporter.scrape().value("lag_complete")).isEqualTo(3);
        }
    }

    private RemotingCommand ask(String address, int code, Map<String, String> header, String client) throws Exception {
        RemotingCommand request = RemotingCommand.createRequestCommand(code, null);
        request.setExtFields(new HashMap<>(header));
        request.addExtField("clientId", client);
        return wire.invokeSync(address, request, 30_000);
    }

    /** Less the names of clusters and topics, which some tables have for keys. */
    private static Set<String> fields(RemotingCommand reply) {
        return FIELD.matcher(reply.getBody() == null ? "" : new String(reply.getBody(), UTF_8))
                .results()
                .map(field -> field.group(1))
                .filter(field -> !Set.of(Cluster.NAME, PlayedCluster.NAME).contains(field))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
