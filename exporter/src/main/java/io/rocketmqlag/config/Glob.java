package io.rocketmqlag.config;

import org.apache.commons.io.FilenameUtils;

/** A name pattern in which {@code *} is any text and {@code ?} any one character. */
public record Glob(String text) {
    public boolean matches(String name) {
        return FilenameUtils.wildcardMatch(name, text);
    }

    public boolean matchesEverything() {
        return text.chars().allMatch(c -> c == '*');
    }
}
