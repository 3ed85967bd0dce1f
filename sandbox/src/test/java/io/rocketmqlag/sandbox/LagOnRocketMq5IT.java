package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(Turn.UNUSED_CLUSTER)
class LagOnRocketMq5IT extends LagContract {
    @Override
    Cluster cluster() {
        return SharedCluster.DEFAULT.get();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void topicsThatAreCaughtUpTakeNoRequestOfTheirOwn() {
        try (Stage stage = new Stage(cluster())) {
            List<Topic> topics = stage.topics(List.of("together-a", "together-b"), 2);
            topics.forEach(topic -> stage.group("together-readers").commit(topic, 0));
            try (Watch watch = new Watch(
                    Watch.spec(cluster().namesrv(), "together-readers").config("trace.enabled = false"))) {
                Function<String, Double> requests = request ->
                        watch.exporter().scrape().where("request", request).value("requests_total");
                watch.awaitPolls(4);

                assertThat(requests.apply("topic_stats"))
                        .as("once on each broker")
                        .isEqualTo(4);
                assertThat(requests.apply("topic_ends")).isGreaterThanOrEqualTo(6);

                topics.getLast().send(topics.getLast().queues().getLast(), 7);
                watch.eventually(
                        "together-readers",
                        group -> assertThat(group.where("topic", "together-b").value("lag_messages"))
                                .isEqualTo(7));
            }
        }
    }
}
