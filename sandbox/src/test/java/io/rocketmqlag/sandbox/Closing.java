package io.rocketmqlag.sandbox;

import io.rocketmqlag.sandbox.process.Unchecked;
import java.util.Objects;
import java.util.stream.Stream;

/** Tears down what a class has started, in order, also when its setup failed halfway. */
final class Closing {
    private Closing() {}

    static void all(AutoCloseable... resources) {
        Stream.of(resources).filter(Objects::nonNull).forEach(resource -> Unchecked.run(resource::close));
    }
}
