package io.rocketmqlag.sandbox.stage;

import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Wait;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.common.TopicConfig;
import org.apache.rocketmq.common.constant.PermName;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageAccessor;
import org.apache.rocketmq.common.message.MessageConst;
import org.apache.rocketmq.common.message.MessageQueue;
import org.apache.rocketmq.tools.admin.DefaultMQAdminExt;

/** A topic and its producer. */
public final class Topic {
    private static final String PLAIN_TAG = "plain";
    private static final int BATCH = 200;

    private final Stage stage;
    private final String name;
    private final List<Server> brokers;
    private final List<MessageQueue> queues;
    private final AtomicLong turn = new AtomicLong();
    private volatile boolean traced;

    Topic(Stage stage, String name, int queuesPerBroker, List<Server> brokers) {
        this.stage = stage;
        this.name = name;
        this.brokers = brokers;
        queues = brokers.stream()
                .flatMap(broker ->
                        IntStream.range(0, queuesPerBroker).mapToObj(id -> new MessageQueue(name, broker.name(), id)))
                .toList();
    }

    public String name() {
        return name;
    }

    /** The queues that it was created with, by broker and then id. */
    public List<MessageQueue> queues() {
        return queues;
    }

    /** Has the producer send message trace from now on. */
    public Topic traced() {
        traced = true;
        return this;
    }

    /** Sets the queue counts on each of its brokers. */
    public void resize(int readQueues, int writeQueues) {
        configure(readQueues, writeQueues, Map.of());
    }

    void configure(int readQueues, int writeQueues, Map<String, String> attributes) {
        TopicConfig config = config(readQueues, writeQueues);
        attributes.forEach((name, value) -> config.getAttributes().put("+" + name, value));
        brokers.forEach(broker -> Unchecked.run(() -> tools().createAndUpdateTopicConfig(broker.address(), config)));
    }

    /** Sets its queue counts and permission on one broker. */
    public void configure(Server broker, int readQueues, int writeQueues, int permission) {
        Unchecked.run(() -> tools().createAndUpdateTopicConfig(
                        broker.address(), new TopicConfig(name, readQueues, writeQueues, permission)));
    }

    /** Stores exactly this many messages, spread evenly over the queues. */
    public void send(int count) {
        for (int i = 0; i < queues.size(); i++) {
            send(queues.get(i), (count + queues.size() - 1 - i) / queues.size());
        }
    }

    public void send(MessageQueue queue, int count) {
        for (int left = count; left > 0; left -= BATCH) {
            List<Message> batch = Stream.generate(() -> message(PLAIN_TAG))
                    .limit(Math.min(left, BATCH))
                    .toList();
            Unchecked.run(() -> producer().send(batch, queue));
        }
    }

    /** Stores one message with this tag. */
    public SendResult send(MessageQueue queue, String tag) {
        return send(queue, message(tag));
    }

    public SendResult send(MessageQueue queue, Message message) {
        return Unchecked.get(() -> producer().send(message, queue));
    }

    /** Sends steadily, to each queue in turn, until the stage or the result is closed. */
    public AutoCloseable flow(double perSecond) {
        return flow(perSecond, number -> PLAIN_TAG);
    }

    /** A flow whose messages get their tag from their number. */
    public AutoCloseable flow(double perSecond, LongFunction<String> tags) {
        return flow(perSecond, tags, queues, turn);
    }

    /** A flow to one queue. */
    public AutoCloseable flow(double perSecond, MessageQueue queue) {
        return flow(perSecond, number -> PLAIN_TAG, List.of(queue), new AtomicLong());
    }

    private AutoCloseable flow(
            double perSecond, LongFunction<String> tags, List<MessageQueue> targets, AtomicLong sent) {
        DefaultMQProducer producer = producer();
        return stage.every(Duration.ZERO, Duration.ofNanos(Math.round(1e9 / perSecond)), () -> {
            long number = sent.getAndIncrement();
            MessageQueue queue = targets.get((int) (number % targets.size()));
            Unchecked.run(() -> producer.send(message(tags.apply(number)), queue, Sent.IGNORED));
        });
    }

    /** The offset that the queue's next message will get, as its broker says. */
    public long maxOffset(MessageQueue queue) {
        return Unchecked.get(() -> tools().maxOffset(queue));
    }

    /** The offset of the queue's oldest surviving message, as its broker says. */
    public long minOffset(MessageQueue queue) {
        return Unchecked.get(() -> tools().minOffset(queue));
    }

    TopicConfig config(int readQueues, int writeQueues) {
        return new TopicConfig(name, readQueues, writeQueues, PermName.PERM_READ | PermName.PERM_WRITE);
    }

    void awaitRoute() {
        Wait.until(name + " has a route")
                .until(() -> tools().examineTopicRouteInfo(name).getQueueDatas().size() == brokers.size());
    }

    List<Server> brokers() {
        return brokers;
    }

    private Message message(String tag) {
        Message message = new Message(name, tag, "sandbox".getBytes(StandardCharsets.UTF_8));
        // A 5.x consumer traces only messages with a region, which 4.9 brokers and batches do not add.
        MessageAccessor.putProperty(message, MessageConst.PROPERTY_MSG_REGION, "DefaultRegion");
        return message;
    }

    private DefaultMQProducer producer() {
        return stage.producer(traced);
    }

    private DefaultMQAdminExt tools() {
        return stage.cluster().admin().tools();
    }

    /** A flow goes on through a broker's outage, as an application's traffic would. */
    private enum Sent implements SendCallback {
        IGNORED;

        @Override
        public void onSuccess(SendResult result) {}

        @Override
        public void onException(Throwable failure) {}
    }
}
