package io.rocketmqlag.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.backlog.OffsetFault;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.collect.Rig;
import io.rocketmqlag.config.Policy;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.observation.Catalog;
import io.rocketmqlag.observation.ClusterView;
import io.rocketmqlag.observation.Connections;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.GroupId;
import io.rocketmqlag.observation.Observation;
import io.rocketmqlag.observation.QueueSample;
import io.rocketmqlag.observation.TopicSample;
import io.rocketmqlag.report.GroupReport;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One group, from observations to its report, with no poller. */
class GroupStateTest {
    private static final long NOW = 1_000_000;
    private static final Observation.Source MASTER = new Observation.Source("a", false, false, Catalog.UNREAD);

    private final GroupState state = new GroupState(new GroupId("east", "g"), Rig.settings(""));

    @BeforeEach
    void cluster() {
        state.apply(new ClusterView(Map.of("a", new ClusterView.BrokerView("a:1", true, true, Catalog.UNREAD))), NOW);
    }

    private void read(long at, QueueSample queue, Connections members) {
        state.apply(new Observation.MembersListed("a", false, members), at);
        state.apply(
                new Observation.OffsetsRead(
                        MASTER, Map.of("t", TopicSample.of(at, List.of(queue))), Set.of(), Set.of()),
                at);
    }

    private static Policy lateAfter(int seconds) {
        return Rig.settings("groups.policies = [{ match = g, max-delay = " + seconds + "s }]")
                .groups()
                .policyOf("g");
    }

    @Test
    void evaluatingChangesNothingAndTakesItsPolicyAfresh() {
        read(NOW, QueueSample.of(0, 10, 0).dated(NOW - 20_000), Connections.OFFLINE);
        state.apply(state.evaluate(lateAfter(60), false, NOW), NOW);
        read(NOW + 10_000, QueueSample.of(0, 30, 5).dated(NOW - 20_000), Connections.OFFLINE);

        GroupReport first = state.evaluate(lateAfter(60), false, NOW + 10_000).report();
        GroupReport strict = state.evaluate(lateAfter(25), false, NOW + 10_000).report();

        assertThat(state.evaluate(lateAfter(60), false, NOW + 10_000).report())
                .usingRecursiveComparison()
                .isEqualTo(first);
        assertThat(first.topics().get(0).counters()).isEqualTo(new TopicLag.Counters(20, 5, 0, 0));
        assertThat(strict.topics().get(0).counters()).isEqualTo(new TopicLag.Counters(20, 5, 0, 5000));
        assertThat(strict.findings()).map(Finding::cause).containsExactly(Cause.NO_CONSUMERS);
    }

    @ParameterizedTest
    @CsvSource({
        // kind, filter, seconds since the first uncommitted message was stored, late with a limit of 5 s
        "PUSH, *, 16, false",
        "PUSH, *, 18, true",
        "PUSH, red, 24, false",
        "PUSH, red, 26, true",
        "PULL, *, 24, false",
        "PULL, *, 26, true",
        "POP, *, 9, false",
        "POP, *, 11, true",
        "POP, red, 39, false",
        "POP, red, 41, true",
        "BROADCAST, *, 900, false"
    })
    void anUnansweringMemberIsAllowedItsKindsCommitDelay(ConsumerKind kind, String filter, int age, boolean late) {
        read(
                NOW,
                QueueSample.of(0, 10, 0).dated(NOW - age * 1000L),
                new Connections(List.of("c"), false, kind, false, Map.of("t", filter), NOW));
        state.apply(new Observation.ClientFailed("c", false), NOW);
        assertThat(state.evaluate(lateAfter(5), false, NOW).report().evidence().late())
                .isEqualTo(late);
    }

    @ParameterizedTest
    @CsvSource({
        // min, max, committed, then lag, complete and fault
        "0, 20, 500, 20, true, PAST_END",
        "0, 490, 500, 490, false, PAST_END",
        "100, 490, 500, 0, false, PAST_END",
        "100, 490, 40, 390, true,",
        "0, 20, -1, 20, true,"
    })
    void anOfflineGroupsOffsetIsWeighedAgainstItsQueue(
            long min, long max, long committed, long messages, boolean complete, OffsetFault fault) {
        read(NOW, QueueSample.of(min, max, committed).dated(NOW - 1000), Connections.OFFLINE);
        TopicLag lag =
                state.evaluate(lateAfter(60), false, NOW).report().topics().get(0);
        assertThat(Arrays.asList(
                        lag.messages(), lag.complete(), lag.queues().get(0).fault()))
                .containsExactly(messages, complete, fault);
    }
}
