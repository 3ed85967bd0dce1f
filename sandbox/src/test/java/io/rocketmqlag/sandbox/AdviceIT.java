package io.rocketmqlag.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.sandbox.TroubleStack.Sample;
import io.rocketmqlag.sandbox.cluster.Cluster;
import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Wait;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What was said and sent about the incidents of {@link TroubleStack}. */
@Order(Turn.AFTER_THE_TROUBLES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AdviceIT {
    private TroubleStack stack;

    @BeforeAll
    void awaitTheIncidents() {
        stack = TroubleStack.get();
        stack.playedOut.join();
    }

    @AfterAll
    void close() {
        if (stack != null) {
            Closing.all(stack.watch, stack.stage, SharedCluster::close);
        }
    }

    List<Troubles.Expected> expected() {
        return stack.troubles.expected;
    }

    private List<Sample> settled(Troubles.Expected expected) {
        return stack.samples.getOrDefault(expected.group(), List.of()).stream()
                .filter(sample -> sample.lateMillis() >= 30_000)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("expected")
    @Order(1)
    void eachIncidentGetsItsCauseAndNoRemedyThatWouldMakeItWorse(Troubles.Expected expected) {
        List<Sample> settled = settled(expected);
        assertThat(settled)
                .as("samples of %s", stack.samples.get(expected.group()))
                .isNotEmpty();
        assertThat(settled.stream()
                        .filter(sample -> sample.cause().equals(expected.cause()))
                        .count())
                .as(
                        "%s",
                        settled.stream()
                                .map(sample -> sample.cause() + ": " + sample.words())
                                .distinct()
                                .toList())
                .isGreaterThan(settled.size() / 2);
        assertThat(settled.stream().map(Sample::words).distinct())
                .anySatisfy(
                        words -> assertThat(words).contains(expected.says().isEmpty() ? List.of(" ") : expected.says()))
                .allSatisfy(words -> assertThat(words).doesNotContain(expected.never()));
    }

    @Test
    @Order(2)
    void nineteenOfTwentySamplesGiveTheRightLeadingCause() {
        long all = expected().stream()
                .mapToLong(expected -> settled(expected).size())
                .sum();
        long right = expected().stream()
                .mapToLong(expected -> settled(expected).stream()
                        .filter(sample -> sample.cause().equals(expected.cause()))
                        .count())
                .sum();
        System.out.printf(
                "The leading cause was right in %d of %d samples of %d incidents.%n",
                right, all, expected().size());
        assertThat((double) right / all).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    @Order(2)
    void aHarmlessBurstIsDrainingFromItsFirstLateReport() {
        assertThat(stack.samples.get("burst")).map(Sample::cause).containsOnly("draining");
    }

    @Test
    @Order(2)
    void aSteadyOverloadGetsOneThreadCountAndALagThatNeverDips() {
        List<Sample> overload = stack.samples.get("by-design");
        assertThat(overload.stream()
                        .filter(sample -> sample.lateMillis() >= 30_000)
                        .map(Sample::threadsNeeded)
                        .distinct())
                .singleElement()
                .isNotNull();
        assertThat(overload).map(Sample::lag).isSorted();
    }

    private void awaitPage(String group, String alert, long since) {
        Receiver.Delivery page = Wait.until(group + " has paged")
                .until(
                        () -> stack.receiver.about(group).stream()
                                .filter(each -> each.at() > since
                                        && each.alert().status().equals("firing")
                                        && each.alert()
                                                .labels()
                                                .get("alertname")
                                                .equals(alert))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        System.out.printf(
                "%s reached the webhook after %d s: %s%n",
                alert, (page.at() - since) / 1000, page.alert().annotations());
        assertThat(page.alert().annotations().values()).noneMatch(text -> text.contains("{"));
    }

    @Test
    @Order(3)
    void killedConsumersPageAfterTheirOwnGrace() {
        awaitPage("pages-killed", "RocketMQBacklogSustained", stack.struckAt);
    }

    @Test
    @Order(3)
    void aCrashAfterABlipPagesAgain() {
        awaitPage("pages-blip", "RocketMQBacklogSpike", stack.struckAt);
        awaitPage("pages-blip", "RocketMQDelayContinues", stack.crashedAt);
    }

    /** Runs after the tests above, and ends with the brokers dead. */
    @Nested
    class AfterARestart extends MemoryContract {
        @Override
        Restarts restarts() {
            return stack.restarts;
        }

        @Override
        Cluster cluster() {
            return stack.cluster;
        }

        /** It is here because these pages take the longest to come. */
        @ParameterizedTest
        @ValueSource(strings = {"pages-failing", "pages-failing-mute"})
        @Order(2)
        void aListenerThatFailsEverythingPagesWithOrWithoutItsClientsWord(String group) {
            awaitPage(group, "RocketMQConsumersFailing", stack.struckAt);
        }

        @Test
        @Order(4)
        void brokersThatCannotBeReadAreSaidFirst() {
            stack.cluster.masters().forEach(Server::kill);
            stack.watch.eventually(
                    "by-design", group -> assertThat(group.causes()).containsExactly("broker_unreadable"));
            assertThat(stack.watch.exporter().http().text("/group?name=by-design"))
                    .contains("cannot see everything", "last known");
        }
    }
}
