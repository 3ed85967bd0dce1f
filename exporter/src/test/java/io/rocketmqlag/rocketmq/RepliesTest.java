package io.rocketmqlag.rocketmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rocketmqlag.cluster.ClientInfo;
import io.rocketmqlag.cluster.Connections;
import io.rocketmqlag.cluster.Mode;
import io.rocketmqlag.cluster.Names;
import io.rocketmqlag.cluster.QueueKey;
import io.rocketmqlag.cluster.QueueRange;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RepliesTest {
    private static byte[] json(String text) {
        return text.replace('\'', '"')
                .replaceAll("Q(-?\\d)", "{\"brokerName\":\"a\",\"queueId\":$1,\"topic\":\"t\"}")
                .getBytes(UTF_8);
    }

    @Test
    void offsetsAreGroupedAndOddKeysAreSetAside() {
        assertThat(
                        OffsetReplies.offsets(
                                json(
                                        "{'offsetTable':{'ns%t@ns%g':{0:5,1:9},'t@g@broadcast':{0:1},'broken':{0:1}},'lmqOffsetTable':{'%LMQ%a@%LMQ%b':3}}")))
                .isEqualTo(Map.of(
                        "ns%g",
                        Map.of("ns%t", Map.of(0, 5L, 1, 9L)),
                        Names.LIGHT_QUEUES,
                        Map.of(Names.LIGHT_QUEUES, Map.of(0, 3L))));
    }

    @Test
    void rangesAreOrderedByQueueAndAMissingOffsetIsNotZero() {
        assertThat(
                        OffsetReplies.ranges(
                                json(
                                        "{'offsetTable':{Q1:{'maxOffset':9,'minOffset':2,'future':[1]},Q0:{'maxOffset':1,'minOffset':0}}}")))
                .containsExactly(new QueueRange(0, 1), new QueueRange(2, 9));
        assertThatThrownBy(() -> OffsetReplies.ranges(json("{'offsetTable':{Q0:{'minOffset':0}}}")))
                .hasMessageContaining("lacks its maxOffset");
        assertThatThrownBy(() -> OffsetReplies.offsets(json("{}"))).hasMessageContaining("lacks its offsetTable");
    }

    @Test
    void theBrokersEpochSentinelBecomesTheOldestSurvivorsAge() {
        assertThat(OffsetReplies.ages(json("""
                {'consumeTimeSpanSet':[{'delayTime':1500,'messageQueue':Q0},
                  {'delayTime':1800000030001,'minTimeStamp':1800000000000,'messageQueue':Q1},
                  {'delayTime':1800000030001,'minTimeStamp':-1,'messageQueue':Q2}]}"""))).isEqualTo(Map.of(0, 1500L, 1, 30_000L));
    }

    @Test
    void connectionsSurviveMissingAndUnknownFields() {
        assertThat(ClientReplies.connections(json("""
                {'connectionSet':[{'clientId':'c','language':'COBOL'}],'subscriptionTable':{
                  't':{'topic':'t','subString':'b||a','tagsSet':['b','a']},'%RETRY%g':{'topic':'%RETRY%g'}}}""")))
                .isEqualTo(new Connections(List.of("c"), false, Mode.PUSH, false, Map.of("t", "a || b")));
    }

    @Test
    void aClientThatSaysNothingOrNullIsStillAnAnswer() {
        for (String reply : List.of(
                "{}",
                "{'mqTable':null,'mqPopTable':null,'statusTable':null,'subscriptionSet':[{'topic':'t','tagsSet':null}]}")) {
            ClientInfo info = ClientReplies.answer(json(reply)).info();
            assertThat(info.queues()).isEmpty();
            assertThat(info.rates().consumeSeconds()).isNull();
        }
    }

    @Test
    void aBatchOfFourInTwentyMillisecondsIsFiveForEachMessage() {
        ClientInfo info = ClientReplies.answer(json("""
                {'properties':{'consumeMessageBatchMaxSize':'4','PROP_THREADPOOL_CORE_SIZE':'2'},
                 'statusTable':{'t':{'consumeRT':20.0,'consumeOKTPS':10.0},'%RETRY%g':{}},
                 'mqTable':{Q0:{'commitOffset':3,'cachedMsgMinOffset':7,'cachedMsgMaxOffset':9,'cachedMsgCount':3,
                                'transactionMsgMinOffset':6,'transactionMsgMaxOffset':6,'transactionMsgCount':1},Q1:{'droped':true}}}""")).info();
        assertThat(info.rates().consumeSeconds()).isEqualTo(0.005);
        assertThat(info.queues()).isEqualTo(Map.of(new QueueKey("t", "a", 0), new ClientInfo.Held(6, 4, 6, false)));
    }
}
