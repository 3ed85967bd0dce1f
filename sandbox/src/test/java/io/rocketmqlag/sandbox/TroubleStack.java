package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.monitor.Alertmanager;
import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Prometheus;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Unchecked;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Many incidents side by side at the default poll, from real clients through the jar, Prometheus and Alertmanager. They
 * take minutes to play out, so they do that in the background while other classes run.
 */
final class TroubleStack {
    private static TroubleStack stack;
    private static final String POLICIES = """
            groups.policies = [
              { match = "pages-killed", max-delay = 10s, grace = 30s }
              { match = "pages-*", tier = latency-sensitive, max-delay = 2s }
              # Long enough for the burst to have been over for a whole poll, whenever it was sent.
              { match = "burst", max-delay = 25s }
              { match = "*", max-delay = 10s }
            ]""";

    /** What the status page said of a late group, and how long it had been late by then. */
    record Sample(long lateMillis, long lag, String cause, String words, Integer threadsNeeded) {}

    final Map<String, List<Sample>> samples = new ConcurrentHashMap<>();
    final Receiver receiver = new Receiver();
    final Cluster cluster;
    final Stage stage;
    final Troubles troubles;
    final Watch watch;
    final Restarts restarts;
    final CompletableFuture<Void> playedOut;
    long struckAt;
    long crashedAt;

    private final Map<String, Long> lateSince = new HashMap<>();
    private final AtomicBoolean failing = new AtomicBoolean();

    static synchronized TroubleStack get() {
        if (stack == null) {
            stack = new TroubleStack();
        }
        return stack;
    }

    private TroubleStack() {
        cluster = SharedCluster.STRICT.get();
        stage = new Stage(cluster);
        troubles = new Troubles(stage);
        Topic payments = stage.topic("payments", 1);
        Stream.of("pages-killed", "pages-blip")
                .forEach(name -> stage.group(name).establish(payments));
        Child killed = stage.application("killed", "pages-killed:payments:1");
        Child blipping = stage.application("blipping", "pages-blip:payments:1");
        stage.group("pages-failing")
                .establish(payments)
                .member(payments)
                .instance("failing")
                .push(batch -> !failing.get());
        stage.group("pages-failing-mute")
                .establish(payments)
                .member(payments)
                .mute()
                .push(batch -> !failing.get());
        payments.flow(4);
        restarts = stage.own(new Restarts(stage));
        watch = new Watch(
                Exporter.of(cluster.namesrv()).config(POLICIES).config("groups.include = " + stage.groupNames()));
        watch.stopRecording();
        stage.own(Prometheus.start(
                Duration.ofSeconds(15),
                List.of(watch.exporter()),
                List.of(stage.own(Alertmanager.start(receiver.url())))));

        playedOut = CompletableFuture.runAsync(() -> play(killed, blipping), task -> new Thread(task).start());
    }

    private void play(Child killed, Child blipping) {
        // Long enough for each group to have a baseline.
        watch.awaitPolls(7);
        watch.eventually(
                "batches",
                group -> assertThat(group.value("consume_time_seconds")).isCloseTo(0.1, withinPercentage(25)));
        troubles.strike();
        restarts.strike();
        struckAt = System.currentTimeMillis();
        killed.close();
        failing.set(true);
        blipping.signal("STOP");
        // Longer than any commit delay, since a frozen member cannot say where it is.
        stage.after(Duration.ofSeconds(20), () -> blipping.signal("CONT"));
        AutoCloseable sampling = stage.every(Duration.ZERO, Duration.ofSeconds(1), this::sample);
        watch.awaitPolls(watch.polls() + 7);
        blipping.close();
        crashedAt = System.currentTimeMillis();
        watch.awaitPolls(watch.polls() + 3);
        Unchecked.run(sampling::close);
    }

    private void sample() {
        long now = System.currentTimeMillis();
        for (JsonElement each :
                watch.exporter().http().json("/api/groups").getAsJsonObject().getAsJsonArray("groups")) {
            JsonObject group = each.getAsJsonObject();
            if (group.get("status").getAsString().equals("late")) {
                String name = group.get("group").getAsString();
                JsonObject leading = group.getAsJsonArray("causes").get(0).getAsJsonObject();
                String words = group.getAsJsonArray("causes").asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .map(cause -> cause.get("evidence").getAsString() + " "
                                + cause.get("advice").getAsString())
                        .collect(Collectors.joining(" "));
                samples.computeIfAbsent(name, key -> new CopyOnWriteArrayList<>())
                        .add(new Sample(
                                now - lateSince.computeIfAbsent(name, key -> now),
                                group.get("lagMessages").getAsLong(),
                                leading.get("cause").getAsString(),
                                words,
                                leading.has("threadsNeeded")
                                        ? leading.get("threadsNeeded").getAsInt()
                                        : null));
            }
        }
    }
}
