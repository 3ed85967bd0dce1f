package io.rocketmqlag.sandbox.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rocketmqlag.sandbox.monitor.Exporter;
import io.rocketmqlag.sandbox.monitor.Scrape;
import io.rocketmqlag.sandbox.process.Wait;
import io.rocketmqlag.sandbox.stage.Group;
import io.rocketmqlag.sandbox.stage.Stage;
import io.rocketmqlag.sandbox.stage.Topic;
import java.time.Duration;
import java.util.stream.LongStream;
import org.apache.rocketmq.common.message.Message;

/** Trace ingestion, from the broker's reply to the histograms, and what happens when it comes too fast. */
final class TraceFlood {
    private static final String GROUP = "traced";
    private static final int MESSAGES_A_BODY = 300;
    private static final int BODIES_A_WAVE = 1500;
    private static final long RECORDS_A_WAVE = 3L * MESSAGES_A_BODY * BODIES_A_WAVE;

    private final Stage stage;
    private final Topic topic;
    private long sent;

    private TraceFlood(Stage stage) {
        this.stage = stage;
        this.topic = stage.topic("trace-flood", 1);
    }

    static void run(Stage stage) {
        Figures.heading("Trace");
        Group group = stage.group(GROUP);
        TraceFlood flood = new TraceFlood(stage);
        flood.measureSpeed();
        flood.overwhelm();
        group.delete();
    }

    private Exporter exporter(String settings) {
        Exporter exporter = Exporter.of(stage.cluster().namesrv())
                .config("poll-interval = 1s\ntrace.topics = [" + topic.name() + "]\n" + settings)
                .jvmOptions(Figures.containerOptions())
                .start();
        exporter.process().await("trace is followed", () -> Figures.value(exporter.scrape(), "collections_total") > 1);
        return exporter;
    }

    /**
     * The exporter is stopped while a wave is stored, so that its CPU time is all ingestion. The first wave warms it
     * up.
     */
    private void measureSpeed() {
        try (Exporter exporter = exporter("limits.trace-bytes-per-second = 1GiB\nbrokers.request-timeout = 5m")) {
            double seconds = 0;
            double joining = 0;
            for (int wave = 1; wave <= 2; wave++) {
                long observed = wave * RECORDS_A_WAVE / 3;
                double joinedBefore = Figures.threadSeconds(exporter.process(), "poll-");
                exporter.process().signal("STOP");
                sendWave();
                double before = Cost.seconds(exporter.process());
                exporter.process().signal("CONT");
                Wait.until("every record is joined")
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> {
                            Scrape scrape = exporter.scrape();
                            return Figures.value(scrape, "consume_duration_seconds_count") == observed
                                    && Figures.value(scrape, "delivery_delay_seconds_count") == observed;
                        });
                seconds = Cost.seconds(exporter.process()) - before;
                joining = Figures.threadSeconds(exporter.process(), "poll-") - joinedBefore;
            }
            Figures.print("decoded, joined, observed (poll threads)", RECORDS_A_WAVE / joining, "records a CPU second");
            Figures.print("also pulled and inflated (whole process)", RECORDS_A_WAVE / seconds, "records a CPU second");
        }
    }

    private void overwhelm() {
        try (Exporter exporter = exporter("limits.trace-bytes-per-second = 512KiB")) {
            for (int wave = 1; wave <= 3; wave++) {
                long expected = wave * RECORDS_A_WAVE;
                sendWave();
                exporter.process().await("every message is read or skipped", () -> {
                    Scrape scrape = exporter.scrape();
                    return Figures.value(scrape, "trace_records_total")
                                    + 3 * MESSAGES_A_BODY * Figures.value(scrape, "trace_skipped_messages_total")
                            == expected;
                });
                Figures.print("flood " + wave + ": live heap", Figures.liveMegabytes(exporter.process()), "MB");
            }
            Figures.print(
                    "flood: skipped",
                    100 * Figures.value(exporter.scrape(), "trace_skipped_messages_total") / (3 * BODIES_A_WAVE),
                    "%");
        }
    }

    private void sendWave() {
        long first = sent;
        sent += BODIES_A_WAVE;
        LongStream.range(first, sent)
                .parallel()
                .forEach(number -> topic.send(
                        topic.queues().get((int) (number % topic.queues().size())),
                        new Message(topic.name(), body(number))));
    }

    /** A send, a start and an end for each message, with ids of the real length. */
    private static byte[] body(long number) {
        long now = System.currentTimeMillis();
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < MESSAGES_A_BODY; i++) {
            String serial = Long.toHexString(0x1000_0000_0000L + number * MESSAGES_A_BODY + i);
            String id = "7F00000130D118B4AAC2" + serial;
            String request = "7F00000141E229C5BBD3" + serial;
            body.append("Pub|" + now + "|DefaultRegion|producer|orders|" + id + "|tag|order-" + i
                            + "|127.0.0.1:10911|128|2|0|7F00000100002A9F0000" + serial + "|true;")
                    .append("SubBefore|" + (now + i % 50) + "|DefaultRegion|" + GROUP + "|" + request + "|" + id
                            + "|0|order-" + i + ";")
                    .append("SubAfter|" + request + "|" + id + "|" + i % 200 + "|true|order-" + i + "|0|" + (now + 250)
                            + "|" + GROUP + ";");
        }
        return body.toString().replace('|', '\u0001').replace(';', '\u0002').getBytes(UTF_8);
    }
}
