package io.rocketmqlag.diagnosis;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names and numbers behind a finding, under the keys that the catalogues use. One that is unknown is left out. */
public record Facts(Map<String, Object> values) {
    public static final Facts NONE = new Facts(Map.of());

    public enum Unit {
        NUMBER,
        SECONDS,
        OFFSET
    }

    public record Amount(double value, Unit unit) {}

    /** Text from the cluster, or the name of a setting. */
    public Facts name(String key, @Nullable String name) {
        return with(key, name == null || name.isEmpty() ? null : name);
    }

    public Facts number(String key, @Nullable Number value) {
        return amount(key, value, Unit.NUMBER);
    }

    public Facts seconds(String key, @Nullable Number value) {
        return amount(key, value, Unit.SECONDS);
    }

    public Facts amount(String key, @Nullable Number value, Unit unit) {
        return with(key, value == null ? null : new Amount(value.doubleValue(), unit));
    }

    public Facts flag(String key, boolean holds) {
        return with(key, holds ? true : null);
    }

    /** Something that each catalogue has words for. */
    public Facts phrase(String key, Enum<?> constant) {
        return with(key, constant);
    }

    public Facts and(Facts more) {
        if (values.isEmpty() || more.values.isEmpty()) {
            return values.isEmpty() ? more : this;
        }
        return new Facts(ImmutableMap.<String, Object>builderWithExpectedSize(values.size() + more.values.size())
                .putAll(values)
                .putAll(more.values)
                .buildKeepingLast());
    }

    public @Nullable Double valueOf(String key) {
        return values.get(key) instanceof Amount amount ? amount.value() : null;
    }

    private Facts with(String key, @Nullable Object value) {
        return value == null ? this : and(new Facts(Map.of(key, value)));
    }
}
