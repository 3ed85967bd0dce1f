package io.rocketmqlag.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemberListingTest {
    /** Each word is the members that one broker lists, and "-" is none. */
    @ParameterizedTest
    @CsvSource({"xy xy xy xy, 4, 1", "xy x xy xy, 4, 4", "xy - xy xy, 3, 1", "xy - - xy, 2, 2", "- -, 0, 0"})
    void oneOfManyBrokersIsEnoughWhileAllAgree(String said, int listing, int enough) {
        Map<String, Connections> byBroker = new TreeMap<>();
        for (String members : Splitter.on(' ').split(said)) {
            byBroker.put(
                    "broker-" + byBroker.size(),
                    members.equals("-")
                            ? Connections.OFFLINE
                            : new Connections(
                                    Splitter.fixedLength(1).splitToList(members),
                                    false,
                                    ConsumerKind.PUSH,
                                    false,
                                    Map.of(),
                                    0));
        }

        MemberListing result = MemberListing.of("g", byBroker, Set.of());

        assertThat(result.all()).hasSize(listing).containsAll(result.enough());
        assertThat(result.enough()).hasSize(enough).doesNotHaveDuplicates();
    }
}
