package io.rocketmqlag.consumers;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.rocketmqlag.observation.Connections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where a group's members are listed.
 *
 * @param all the brokers that list any
 * @param enough those that it is enough to ask whether anything has changed
 * @param outdated those that have not been asked since another broker told of a change
 */
public record MemberListing(List<String> all, List<String> enough, Set<String> outdated) {
    public static final MemberListing NONE = new MemberListing(List.of(), List.of(), Set.of());

    /** Members tell every broker the same, so among many brokers one speaks for all until it says something else. */
    static MemberListing of(String group, Map<String, Connections> byBroker, Set<String> outdated) {
        Map<String, Connections> online = Maps.filterValues(byBroker, Connections::online);
        List<String> all = List.copyOf(online.keySet());
        if (all.size() <= 2
                || online.values().stream()
                                .map(Connections::clientIds)
                                .distinct()
                                .count()
                        > 1) {
            return new MemberListing(all, all, outdated);
        }
        return new MemberListing(all, List.of(all.get(Math.floorMod(group.hashCode(), all.size()))), outdated);
    }

    /** The broker has answered, and what it said has {@code changed} or not. */
    MemberListing heard(String broker, boolean changed) {
        if (changed && enough.contains(broker) && enough.size() < all.size()) {
            return new MemberListing(all, enough, without(Set.copyOf(all), broker));
        }
        return outdated.contains(broker) ? new MemberListing(all, enough, without(outdated, broker)) : this;
    }

    private static Set<String> without(Set<String> brokers, String one) {
        return Set.copyOf(Sets.difference(brokers, Set.of(one)));
    }
}
