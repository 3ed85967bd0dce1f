package io.rocketmqlag.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rocketmqlag.config.Language;
import io.rocketmqlag.diagnosis.Cause;
import io.rocketmqlag.diagnosis.Finding;
import io.rocketmqlag.diagnosis.Remedy;
import io.rocketmqlag.observation.ConsumerKind;
import io.rocketmqlag.observation.QueueKey;
import io.rocketmqlag.rocketmq.Failure;
import io.rocketmqlag.wording.Advice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The right place and the right remedy. */
class AdviceTest {
    private static final String PARK = "jdk.internal.misc.Unsafe.park(Native Method)";

    private final Rig rig = new Rig();

    private static Advice leading(Rig rig, Cause cause) {
        assertThat(rig.causes("g")).first().isEqualTo(cause);
        return Advice.of(rig.group("g"), rig.group("g").findings().get(0), Language.ENGLISH);
    }

    private FakeClient overloaded(int threads, double millis, double perSecond) {
        rig.topic("t", 2);
        FakeClient client = rig.join("g", "c", "t");
        client.threads = threads;
        client.millis = millis;
        rig.produce("t", perSecond);
        rig.start("groups.policies = [{ match = g, max-delay = 10s }]");
        return client;
    }

    @ParameterizedTest
    @CsvSource({
        "PUSH, false, USUAL INSTANCES_HELP",
        "POP, false, USUAL INSTANCES_ALWAYS_HELP",
        "BROADCAST, false, USUAL INSTANCES_GET_COPIES",
        "PUSH, true, ADD_QUEUES USUAL"
    })
    void tooFewThreadsFitsTheKindOfConsumer(ConsumerKind kind, boolean orderly, String remedy) {
        Finding finding = Trouble.stage(Cause.TOO_FEW_THREADS, kind, orderly)
                .group("g")
                .findings()
                .get(0);
        assertThat(finding.cause()).isEqualTo(Cause.TOO_FEW_THREADS);
        assertThat(finding.remedy().stream().map(Remedy::name).collect(Collectors.joining(" ")))
                .isEqualTo(remedy);
    }

    @Test
    void anOrderlyGroupWithThreadsToSpareIsToldToAddQueuesOnly() {
        overloaded(20, 20, 400).orderly = true;
        rig.run(60);
        assertThat(leading(rig, Cause.TOO_FEW_THREADS).remedy())
                .contains("add queues")
                .doesNotContain("consumeThreadMin", "instances");
    }

    @Test
    void aPopListenerThatNeverReturnsIsSlow() {
        FakeClient client = overloaded(4, 20, 10);
        client.mode = ConsumerKind.POP;
        rig.run(30);
        client.slowDown(4, 0);
        rig.run(60);
        assertThat(leading(rig, Cause.SLOW_CONSUME).remedy()).contains("threads will not help");
    }

    @Test
    void aSlowListenerLeadsAHotQueue() {
        overloaded(2, 20, 4).slowDown(2, 200);
        rig.produce(List.of(new QueueKey("t", "a", 0)), 50, 0, rig.now);
        rig.run(60);
        assertThat(rig.causes("g")).containsExactly(Cause.SLOW_CONSUME, Cause.HOT_QUEUE);
    }

    @ParameterizedTest
    @CsvSource({"MEMBER_SILENT, false", "SLOW_INSTANCE, true", "NOT_PULLING, false"})
    void theMemberAtFaultIsNamedAloneWithItsOwnStacksOrNone(Cause cause, boolean stacks) {
        Rig staged = Trouble.stage(cause, ConsumerKind.PUSH, false);
        assertThat(staged.causes("g")).containsExactly(cause);
        assertThat(leading(staged, cause).evidence()).contains("c2").doesNotContain("c1");
        assertThat(
                        staged.group("g").threads() == null
                                ? null
                                : staged.group("g").threads().client())
                .isEqualTo(stacks ? "c2" : null);
    }

    @Test
    void aStuckQueueGivesItsMessagesIdAndTheCommandThatShowsIt() {
        assertThat(leading(Trouble.stage(Cause.STUCK_QUEUE, ConsumerKind.PUSH, false), Cause.STUCK_QUEUE)
                        .evidence())
                .contains("id is ID100.", "mqadmin queryMsgByOffset -t 't' -b 'a' -i 1 -o 100 ");
    }

    @ParameterizedTest
    @CsvSource({"true, a restart would only deliver it again", "false, it will not become a dead letter"})
    void aMessageThatFailsInPlaceIsNotFreedByARestart(boolean orderly, String remedy) {
        FakeClient client = overloaded(20, 5, 50);
        client.orderly = orderly;
        client.hung = new QueueKey("t", "a", 0);
        client.failuresPerSecond = 0.2;
        rig.run(60);
        assertThat(leading(rig, Cause.STUCK_QUEUE).remedy()).contains(remedy);
        assertThat(rig.group("g").findings())
                .map(finding ->
                        Advice.of(rig.group("g"), finding, Language.ENGLISH).toString())
                .noneMatch(text -> text.contains("frees the queue") || text.contains("then become dead letters"));
    }

    /** A dump is one moment, and catches threads that are merely at work. */
    @ParameterizedTest
    @CsvSource({"PUSH, 0.2, true", "PUSH, 0.02, false", "BROADCAST, 0.2, false"})
    void aBusyThreadDoesNotHideAMessageThatCannotBeSentBack(ConsumerKind kind, double failures, boolean inPlace) {
        FakeClient client = overloaded(20, 5, 50);
        client.mode = kind;
        client.hung = new QueueKey("t", "a", 0);
        client.failuresPerSecond = failures;
        client.waitIn(PARK);
        rig.run(60);
        assertThat(leading(rig, Cause.STUCK_QUEUE).remedy())
                .contains(inPlace ? "it will not become a dead letter" : "frees the queue");
    }

    @Test
    void withoutABaselineBothRemediesAreGivenWithTheTestThatSeparatesThem() {
        overloaded(4, 300, 27);
        rig.run(60);
        Advice advice = leading(rig, Cause.SLOW_CONSUME);
        assertThat(advice.evidence()).contains("a default of 100 ms");
        assertThat(advice.remedy())
                .contains("cannot tell", "raise consumeThreadMin", "add a few threads on one instance")
                .doesNotContain("will not help");
    }

    @Test
    void withABaselineTheSameGroupNeedsThreadsAndIsToldWhatChanged() {
        overloaded(4, 300, 10);
        rig.run(300);
        rig.produce("t", 21);
        rig.run(90);
        assertThat(leading(rig, Cause.TOO_FEW_THREADS).evidence())
                .contains(
                        "Traffic is 3.1 times usual.", "Consume time is unchanged.", "number of members is unchanged");
    }

    @Test
    void threadsThatRaisedOnlyTheConsumeTimeShowASaturatedDownstream() {
        FakeClient client = overloaded(2, 20, 150);
        rig.run(90);
        leading(rig, Cause.TOO_FEW_THREADS);
        client.threads = 6;
        client.millis = 60;
        rig.run(60);
        assertThat(leading(rig, Cause.SLOW_CONSUME).remedy()).startsWith("The downstream is saturated");
    }

    @ParameterizedTest
    @CsvSource({
        "com.zaxxer.hikari.pool.HikariPool.getConnection(), The connection pool is the limit",
        "com.google.common.util.concurrent.RateLimiter.acquire(), The rate limiter's rate is the limit",
        "java.util.concurrent.locks.ReentrantLock.lock(), Shorten or remove the lock"
    })
    void threadsThatQueueUpForSomethingAreNeverTooFew(String frame, String remedy) {
        overloaded(4, 50, 150).waitIn(PARK, frame);
        rig.run(60);
        assertThat(leading(rig, Cause.SLOW_CONSUME).remedy())
                .startsWith(remedy)
                .endsWith("More threads will not help.");
    }

    @Test
    void aSpringListenerIsGivenItsOwnSetting() {
        overloaded(1, 20, 100)
                .waitIn("org.apache.rocketmq.spring.support.DefaultRocketMQListenerContainer.handleMessage(X.java:1)");
        rig.run(60);
        assertThat(leading(rig, Cause.TOO_FEW_THREADS).remedy())
                .contains("consumeThreadNumber")
                .doesNotContain("consumeThreadMin");
    }

    @Test
    void steadyOverloadGetsOneThreadCountAlsoAcrossAnOutage() {
        overloaded(1, 23, 100);
        rig.run(50);
        Set<Integer> counts = new HashSet<>();
        rig.onReport = () -> counts.add(rig.group("g").threadsNeeded());
        rig.run(120);
        rig.b.outage = new Failure(Failure.Reason.TIMEOUT, "no answer");
        rig.run(40);
        rig.b.outage = null;
        rig.run(60);
        counts.remove(null);
        assertThat(counts).hasSize(1);
    }

    @Test
    void aHarmlessBurstIsDrainingFromItsFirstLateReport() {
        overloaded(2, 20, 5);
        rig.run(33);
        Set<Cause> causes = new HashSet<>();
        rig.onReport = () -> causes.addAll(rig.causes("g"));
        rig.queues("t").forEach(queue -> rig.broker(queue.broker()).send("t", queue.id(), 1500));
        rig.run(100);
        assertThat(causes).containsExactly(Cause.DRAINING);
    }

    @Test
    void restartsAndAResetAreFactsOfTheFinding() {
        FakeClient client = overloaded(1, 20, 100);
        for (int restart = 0; restart < 3; restart++) {
            FakeClient passing = rig.join("g", "passing-" + restart, "t", List.of());
            rig.run(20);
            rig.clients.remove(passing);
        }
        client.done.replaceAll((queue, offset) -> 0L);
        rig.run(60);
        assertThat(leading(rig, Cause.TOO_FEW_THREADS).evidence())
                .contains("3 left in ten minutes", "offsets were reset");
    }
}
