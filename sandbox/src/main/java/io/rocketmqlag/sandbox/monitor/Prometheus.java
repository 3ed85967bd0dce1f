package io.rocketmqlag.sandbox.monitor;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.rocketmqlag.sandbox.process.Child;
import io.rocketmqlag.sandbox.process.Ports;
import io.rocketmqlag.sandbox.process.Programs;
import io.rocketmqlag.sandbox.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A real Prometheus that scrapes exporters and evaluates the shipped rules, unchanged. */
public record Prometheus(Child process, Http http) implements AutoCloseable {
    /** Starts it with this interval between scrapes, and between evaluations of rule groups that set none. */
    public static Prometheus start(Duration interval, List<Exporter> exporters, List<Alertmanager> alertmanagers) {
        Gson yaml = new Gson();
        String config = """
                global: {scrape_interval: %1$dms, evaluation_interval: %1$dms}
                rule_files: [%2$s]
                scrape_configs: [{job_name: rocketmq-lag-exporter, static_configs: [{targets: %3$s}]}]
                alerting: {alertmanagers: [{static_configs: [{targets: %4$s}]}]}
                """.formatted(
                interval.toMillis(),
                yaml.toJson(Programs.inCheckout("alerts") + "/*.rules.yml"),
                yaml.toJson(
                        exporters.stream().map(each -> each.http().address()).toList()),
                yaml.toJson(alertmanagers.stream()
                        .map(each -> each.http().address())
                        .toList()));
        Path folder = Workspace.folder("prometheus");
        Http http = new Http(Ports.address(Ports.next()));
        Child process = new Child(
                folder,
                List.of(
                        Programs.find("prometheus"),
                        "--config.file=" + Workspace.write(folder.resolve("prometheus.yml"), config),
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--enable-feature=exemplar-storage",
                        "--web.listen-address=" + http.address()));
        process.await("Prometheus is ready", () -> http.ok("/-/ready"));
        return new Prometheus(process, http);
    }

    /** The {@code data} of a reply under /api/v1/, such as "rules" or "query_range?query=...". */
    public JsonElement api(String pathAndQuery) {
        return http.json("/api/v1/" + pathAndQuery).getAsJsonObject().get("data");
    }

    /** Evaluates an expression that gives an instant vector. Series without a name have the name "". */
    public Scrape query(String expression) {
        JsonObject data = api("query?query=" + Http.encode(expression)).getAsJsonObject();
        return new Scrape(data.getAsJsonArray("result").asList().stream()
                .map(series -> sample(series.getAsJsonObject()))
                .toList());
    }

    @Override
    public void close() {
        process.close();
    }

    private static Scrape.Sample sample(JsonObject series) {
        Map<String, String> labels = new TreeMap<>();
        series.getAsJsonObject("metric").asMap().forEach((name, value) -> labels.put(name, value.getAsString()));
        String name = labels.remove("__name__");
        return new Scrape.Sample(
                name == null ? "" : name,
                labels,
                Scrape.number(series.getAsJsonArray("value").get(1).getAsString()));
    }
}
