package io.rocketmqlag.sandbox.deploy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** A part of a YAML or JSON document. */
record Node(@Nullable Object value) {
    static Node parse(String text) {
        return new Node(new Yaml().load(text));
    }

    static List<Node> parseAll(String text) {
        return StreamSupport.stream(new Yaml().loadAll(text).spliterator(), false)
                .map(Node::new)
                .filter(Node::exists)
                .toList();
    }

    /** The part under these keys, which need not exist. */
    Node at(String... keys) {
        Object part = value;
        for (String key : keys) {
            part = part instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return new Node(part);
    }

    boolean exists() {
        return value != null;
    }

    /** Empty when the part does not exist. */
    String text(String... keys) {
        Node part = at(keys);
        return part.exists() ? part.value.toString() : "";
    }

    boolean flag(String... keys) {
        return Boolean.parseBoolean(text(keys));
    }

    int number(String... keys) {
        return Integer.parseInt(text(keys));
    }

    /** Empty when the part does not exist. */
    List<Node> list(String... keys) {
        return at(keys).value instanceof List<?> list
                ? list.stream().map(Node::new).toList()
                : List.of();
    }

    Map<Object, Object> map(String... keys) {
        return new LinkedHashMap<>((Map<?, ?>) at(keys).value);
    }

    String yaml() {
        return new Yaml().dump(value);
    }
}
