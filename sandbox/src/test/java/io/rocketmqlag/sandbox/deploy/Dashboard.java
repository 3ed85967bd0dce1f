package io.rocketmqlag.sandbox.deploy;

import java.util.List;
import java.util.stream.Stream;

/** One of the shipped dashboards. */
record Dashboard(String source, Node json) {
    static List<Dashboard> all() {
        return Checkout.dashboards().stream()
                .map(Checkout::read)
                .map(source -> new Dashboard(source, Node.parse(source)))
                .toList();
    }

    String uid() {
        return json.text("uid");
    }

    /** Rows, and what collapsed rows hold, are included. */
    List<Node> panelsAndRows() {
        return json.list("panels").stream()
                .flatMap(panel -> Stream.concat(Stream.of(panel), panel.list("panels").stream()))
                .toList();
    }

    List<Node> panels() {
        return panelsAndRows().stream()
                .filter(panel -> !panel.text("type").equals("row"))
                .toList();
    }

    /** The variables whose values come from Prometheus, in the order in which Grafana fills them. */
    List<Node> variables() {
        return json.list("templating", "list").stream()
                .filter(variable -> variable.text("type").equals("query"))
                .toList();
    }

    List<Node> annotations() {
        return json.list("annotations", "list");
    }

    @Override
    public String toString() {
        return uid();
    }
}
