package io.rocketmqlag.sandbox.stage;

import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.process.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.TopicConfig;
import org.apache.rocketmq.remoting.protocol.subscription.SubscriptionGroupConfig;

/** Topics, groups, producers and consumers on a cluster. Closing it stops the clients and leaves their data. */
public final class Stage implements AutoCloseable {
    private static final AtomicInteger PRODUCERS = new AtomicInteger();

    private final Cluster cluster;
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
    private final Map<Boolean, DefaultMQProducer> producers = new HashMap<>();
    private final Map<String, Group> groups = new ConcurrentHashMap<>();

    public Stage(Cluster cluster) {
        this.cluster = cluster;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Creates a topic with this many queues on each master. */
    public Topic topic(String name, int queuesPerBroker) {
        return topic(name, queuesPerBroker, cluster.masters());
    }

    public Topic topic(String name, int queuesPerBroker, List<Server> brokers) {
        return topic(name, queuesPerBroker, brokers, Map.of());
    }

    /** With attributes such as {@code message.type}, which need a 5.x cluster. */
    public Topic topic(String name, int queuesPerBroker, List<Server> brokers, Map<String, String> attributes) {
        Topic topic = new Topic(this, name, queuesPerBroker, brokers);
        topic.configure(queuesPerBroker, queuesPerBroker, attributes);
        topic.awaitRoute();
        return topic;
    }

    /** Creates many topics in one request to each master. It needs a 5.x cluster. */
    public List<Topic> topics(List<String> names, int queuesPerBroker) {
        List<Topic> topics = names.stream()
                .map(name -> new Topic(this, name, queuesPerBroker, cluster.masters()))
                .toList();
        List<TopicConfig> configs = topics.stream()
                .map(topic -> topic.config(queuesPerBroker, queuesPerBroker))
                .toList();
        cluster.admin().onMasters((tools, address) -> tools.createAndUpdateTopicConfigList(address, configs));
        topics.forEach(Topic::awaitRoute);
        return topics;
    }

    /** The consumer group of this name, which is created on every master at first use. */
    public Group group(String name) {
        return groups.computeIfAbsent(name, _ -> {
            Group group = new Group(this, name);
            cluster.admin()
                    .onMasters(
                            (tools, address) -> tools.createAndUpdateSubscriptionGroupConfig(address, group.config()));
            return group;
        });
    }

    /** Creates many groups in one request to each master, which rewrites its file once. It needs a 5.x cluster. */
    public List<Group> groups(List<String> names) {
        List<Group> created = names.stream()
                .map(name -> groups.computeIfAbsent(name, _ -> new Group(this, name)))
                .toList();
        List<SubscriptionGroupConfig> configs =
                created.stream().map(Group::config).toList();
        cluster.admin()
                .onMasters((tools, address) -> tools.createAndUpdateSubscriptionGroupConfigList(address, configs));
        return created;
    }

    public Set<String> groupNames() {
        return Set.copyOf(groups.keySet());
    }

    /** Starts an {@link Application} on the cluster's own release of the client, so that it can be frozen or killed. */
    public Child application(String instance, String... consumers) {
        Path folder = Workspace.folder(instance);
        List<String> command = Programs.java(folder, Programs.QUICK_JVM);
        command.addAll(List.of(
                "-Drocketmq.namesrv.addr=" + cluster.namesrv(),
                "-Drocketmq.client.rebalance.waitInterval=3000",
                "-cp",
                cluster.release().classpath()
                        + File.pathSeparator
                        + Programs.buildFolder().resolve("classes"),
                Application.class.getName(),
                cluster.namesrv(),
                instance));
        command.addAll(List.of(consumers));
        Child application = own(new Child(folder, command));
        application.await(instance + " has started", () -> application.stdout().contains("started"));
        return application;
    }

    /** Starts an HTTP service for listeners to call. */
    public Downstream downstream(Duration latency) {
        return own(new Downstream(latency));
    }

    public void after(Duration delay, Runnable step) {
        own(stopper(timer.schedule(step, delay.toNanos(), TimeUnit.NANOSECONDS)));
    }

    /** Repeats a step until the stage or the result is closed. */
    public AutoCloseable every(Duration delay, Duration period, Runnable step) {
        return own(stopper(timer.scheduleAtFixedRate(step, delay.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS)));
    }

    /** Has the stage close this too. */
    public <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public void close() {
        timer.shutdownNow();
        // A client can take a second to shut down, so they do that together.
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            owned.stream()
                    .filter(Member.class::isInstance)
                    .map(member -> threads.submit(() -> Unchecked.run(member::close)))
                    .toList()
                    .forEach(closing -> Unchecked.run(closing::get));
        }
        while (!owned.isEmpty()) {
            Unchecked.run(owned.pop()::close);
        }
    }

    synchronized DefaultMQProducer producer(boolean traced) {
        return producers.computeIfAbsent(traced, _ -> {
            String name = "producer-" + PRODUCERS.incrementAndGet();
            DefaultMQProducer producer =
                    new DefaultMQProducer(name, cluster.clients().signer(), traced, null);
            cluster.clients().configure(producer, "producers");
            producer.setSendMsgTimeout(30_000);
            Unchecked.run(producer::start);
            own(producer::shutdown);
            return producer;
        });
    }

    private static AutoCloseable stopper(Future<?> task) {
        return () -> task.cancel(false);
    }
}
