package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.backlog.OffsetFault;
import io.rocketmqlag.backlog.TopicLag;
import io.rocketmqlag.config.Language;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.wording.Outlook;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No real backlog reads "ok". */
class HiddenBacklogTest {
    private final Failure dead = new Failure(Failure.Reason.UNREACHABLE, "refused");
    private final Rig rig = new Rig();

    @BeforeEach
    void topic() {
        rig.topic("t", 1);
    }

    private TopicLag lag() {
        return rig.lag("g", "t");
    }

    private void consumedFiveHundred() {
        rig.subscribe("g", "t");
        rig.a.send("t", 0, 500);
        rig.a.commit("g", "t", 0, 500);
        rig.run(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTopicThatTheBrokersTableHidesIsFoundThroughItsMember(boolean coldStart) {
        rig.lastHeartbeatWins = true;
        rig.topic("other", 1);
        rig.a.send("t", 0, 77);
        rig.run(100);
        FakeClient starved = rig.join("g", "c1", "t", rig.queues("t").subList(0, 1));
        starved.done.replaceAll((queue, offset) -> 77L);
        starved.suspended = true;
        starved.commits = false;
        rig.join("g", "c2", "other", rig.queues("other").subList(1, 2));
        rig.clients.forEach(client -> {
            client.java5 = true;
            client.spareCallbackThread = false;
        });
        rig.produce("t", 4);
        rig.run(coldStart ? 240 : 0);
        rig.start(coldStart ? "poll-interval = 1s" : "");
        rig.run(coldStart ? 5 : 120);
        assertThat(lag().messages()).isEqualTo(coldStart ? 980 : 480);
        assertThat(List.of(lag().late(), lag().complete())).containsOnly(true);
        assertThat(rig.causes("g")).first().isEqualTo(Cause.SUBSCRIPTION_MISMATCH);
        assertThat(Stream.of(rig.a, rig.b)
                        .flatMap(broker -> broker.asked.stream())
                        .filter("clientInfo"::equals))
                .as("each is asked once")
                .hasSize(2);
    }

    @Test
    void aHiddenTopicsMemberThatStallsOnTheQuestionIsNotTakenForFrozen() {
        rig.lastHeartbeatWins = true;
        rig.topic("shown", 1);
        FakeClient shown = rig.join("g", "shown", "shown");
        FakeClient hidden = rig.join("g", "hidden", "t");
        hidden.suspended = true;
        hidden.commits = false;
        hidden.silent = true;
        rig.produce("t", 4);
        rig.start("");
        rig.run(20);
        rig.clients.remove(shown);
        rig.clients.add(shown);
        rig.run(120);

        assertThat(rig.causes("g")).containsExactly(Cause.SUBSCRIPTION_MISMATCH);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void aQueueThatStartsAgainCountsFromItsStart(boolean offsetsGoToo, boolean coldStart) {
        consumedFiveHundred();
        rig.start("");
        List.of(rig.a, rig.b).forEach(broker -> {
            broker.logs.remove("t");
            broker.shapes.remove("t");
            broker.offsets.keySet().removeIf(group -> offsetsGoToo);
        });
        rig.run(40);
        rig.topic("t", 1);
        rig.a.send("t", 0, 20);
        rig.run(70);
        if (coldStart) {
            rig.start("");
        }
        assertThat(List.of(lag().messages(), lag().counters().consumed())).containsExactly(20L, 0L);
        assertThat(List.of(lag().late(), lag().complete())).containsOnly(true);
        assertThat(lag().faults(OffsetFault.PAST_END)).isEqualTo(offsetsGoToo ? 0 : 1);
    }

    @Test
    void anOffsetFromAnEarlierLifeStaysVoidWhenTheQueueOvertakesIt() {
        consumedFiveHundred();
        rig.start("");
        rig.a.log("t", 0).storedAt.clear();
        rig.run(1);
        rig.a.send("t", 0, 40);
        rig.run(70);
        assertThat(lag().messages()).isEqualTo(40);
        rig.a.send("t", 0, 600);
        rig.run(10);
        assertThat(List.of(
                        lag().messages(),
                        lag().counters().consumed(),
                        lag().counters().produced(),
                        lag().age()))
                .containsExactly(640L, 0L, 640L, 79_000L);
    }

    @Test
    void aQueueThatLostOnlyItsTailInventsNoBacklog() {
        consumedFiveHundred();
        FakeClient member = rig.join("g", "c", "t");
        member.done.put(new QueueKey("t", "a", 0), 500L);
        rig.run(100);
        rig.start("");
        rig.a.log("t", 0).storedAt.subList(490, 500).clear();
        rig.run(30);
        assertThat(List.of(
                        lag().messages(),
                        lag().counters().lateMillis(),
                        lag().counters().consumed()))
                .containsOnly(0L);
        assertThat(lag().complete()).isFalse();
        assertThat(Outlook.whyIncomplete(rig.group("g"), lag(), Language.ENGLISH))
                .contains("past the end");
    }

    @Test
    void aColdStartDatesMessagesOnABrokerThatLacksTheGroup() {
        rig.join("g", "c", "t", rig.queues("t").subList(0, 1));
        rig.b.groups.remove("g");
        rig.produce("t", 2);
        rig.run(400);
        rig.start("poll-interval = 1s");
        rig.run(3);
        assertThat(lag().age()).isGreaterThan(399_000);
        assertThat(rig.causes("g")).containsExactly(Cause.GROUP_MISSING);
    }

    @Test
    void aColdStartDatesMessagesThatTheBrokerCannot() {
        rig.subscribe("g", "t");
        rig.a.send("t", 0, 100);
        rig.a.topic("t", 1, 0);
        FakeClient stalled = rig.join("everyone", "c", "t");
        stalled.mode = ConsumerKind.BROADCAST;
        stalled.millis = 0;
        rig.run(400);
        rig.start("poll-interval = 1s");
        rig.run(3);
        assertThat(List.of(lag(), rig.lag("everyone", "t"))).allSatisfy(lag -> {
            assertThat(lag.age()).isBetween(200_000L, 403_000L);
            assertThat(lag.complete()).isTrue();
        });
    }

    @Test
    void aBroadcastMemberAmongOthersLeavesItsQueuesBehind() {
        rig.subscribe("g", "t");
        rig.join("g", "shares", "t", rig.queues("t").subList(0, 1));
        rig.join("g", "broadcasts", "t").mode = ConsumerKind.BROADCAST;
        rig.produce("t", 2);
        rig.start("");
        rig.run(70);
        for (int poll = 0; poll < 10; poll++) {
            rig.run(10);
            assertThat(lag().messages()).isGreaterThan(70);
            assertThat(rig.causes("g")).containsExactly(Cause.MIXED_MODEL);
        }
    }

    @Test
    void aMembersQueuesShowABrokerThatDiedBeforeTheStart() {
        rig.join("g", "c", "t");
        rig.listed.remove(0);
        rig.start("");
        assertThat(lag().complete()).isFalse();
    }

    @Test
    void aBrokerThatReturnsOnAnothersAddressIsNotTakenForIt() {
        rig.subscribe("g", "t");
        rig.a.send("t", 0, 100);
        rig.b.send("t", 0, 700);
        rig.start("");
        TopicLag.Counters before = lag().counters();
        // Each reader keeps its connection's far end, so b's data comes to answer where a's did.
        rig.a.name = "b";
        rig.a.logs.putAll(rig.b.logs);
        rig.a.hangups++;
        rig.b.outage = dead;
        rig.run(20);
        assertThat(lag().messages()).isEqualTo(800);
        assertThat(lag().counters()).isEqualTo(before);
        assertThat(rig.report().health().problems().toString()).contains("now belongs to east/b");
    }

    @ParameterizedTest
    @CsvSource({"10, 100, 50", "60, 100, 50", "10, 55, 50", "15, 400, 200"})
    void aGrowingBacklogNeverDipsAndStaysLate(int maxDelay, double arriving, double consumed) {
        FakeClient member = rig.join("g", "c", "t");
        member.threads = 1;
        member.millis = 1000 / consumed;
        rig.produce("t", arriving);
        rig.run(3);
        rig.start("groups.policies = [{ match = g, max-delay = " + maxDelay + "s }]");
        List<TopicLag> seen = new ArrayList<>();
        rig.onReport = () -> seen.add(lag());
        rig.run(400);
        List<TopicLag> since = seen.stream().dropWhile(lag -> !lag.late()).toList();
        assertThat(since).hasSizeGreaterThan(100).allMatch(TopicLag::late);
        assertThat(since.stream().map(TopicLag::messages)).isSorted();
    }

    @Test
    void aGrowingBacklogDoesNotDipWhenItsMemberAnswersAfterTheReport() {
        FakeClient member = rig.join("g", "c", "t");
        member.threads = 1;
        member.millis = 100;
        rig.produce("t", 25);
        rig.run(3);
        rig.start("");
        rig.run(200);
        member.answersIn = 2500;
        List<Long> seen = new ArrayList<>();
        rig.onReport = () -> seen.add(lag().messages());
        rig.run(100);

        assertThat(seen).hasSizeGreaterThan(50).isSorted();
        assertThat(seen.getLast()).isBetween(15L * 290, 15L * 310);
    }
}
