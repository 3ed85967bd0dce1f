package io.rocketmqlag.sandbox.deploy;

import io.rocketmqlag.sandbox.process.Programs;
import java.util.List;

/** The Kubernetes objects that the Helm chart renders. */
record Chart(List<Node> objects) {
    static final String FOLDER =
            Programs.inCheckout("docker/helm/rocketmq-lag-exporter").toString();

    /** A helm command on a chart, with one of the files in the chart's ci/ folder. */
    static Tool helm(String command, String chart, String values) {
        return Tool.named("helm").with(command, chart, "--values", FOLDER + "/ci/" + values + "-values.yaml");
    }

    static Chart render(String chart, String values) {
        return new Chart(Node.parseAll(helm("template", chart, values).output()));
    }

    static Chart render(String values) {
        return render(FOLDER, values);
    }

    static Node container(Node statefulSet) {
        return statefulSet.list("spec", "template", "spec", "containers").get(0);
    }

    List<Node> all(String kind) {
        return objects.stream()
                .filter(object -> object.text("kind").equals(kind))
                .toList();
    }

    Node first(String kind) {
        return all(kind).get(0);
    }
}
