package io.rocketmqlag.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceDecoderTest {
    private static List<String> decode(String body) {
        return decode(body.getBytes(UTF_8));
    }

    private static List<String> decode(byte[] body) {
        List<String> seen = new ArrayList<>();
        new TraceDecoder(new TraceDecoder.Listener() {
                    @Override
                    public void published(long message, Supplier<String> id, long time) {
                        seen.add("sent " + id.get());
                    }

                    @Override
                    public void started(
                            long message, long delivery, Supplier<String> id, String group, long time, boolean retry) {
                        seen.add((retry ? "retried " : "started ") + id.get() + " " + group);
                    }

                    @Override
                    public void finished(long delivery, Supplier<String> id, String group, long cost, Outcome outcome) {
                        seen.add(outcome.label() + " " + id.get() + " " + group + " " + cost);
                    }

                    @Override
                    public void other() {
                        seen.add("other");
                    }

                    @Override
                    public void damaged() {
                        seen.add("damaged");
                    }
                })
                .decode(body);
        return seen;
    }

    @ParameterizedTest
    @CsvSource({
        "Pub|@T|r|p|t|m|tag|k|host|12|3|0|offset|true, sent m",
        "Pub|@T|r|p|myPub|m|null|null|host|12|3|0|offset|true|10.0.0.1, sent m",
        "SubBefore|@T|r|g|q|m|0|, started m g",
        "SubBefore|@T|r|g|q|m|2|订单 1 2|10.0.0.1, retried m g",
        "SubAfter|q|m|20|true|null|0, success m null 20",
        "SubAfter|q|m|20|true||1|, timeout m null 20",
        "SubAfter|q|m|20|false|订单 1|2|@T|g, exception m g 20",
        "SubAfter|q|m|20|false|a|b|4|@T|g, failed m g 20",
        "SubAfter|q|m|20|false|k|0|@T|g, failed m g 20",
        "EndTransaction|@T|r|p|t|m|tag|k|host|0|tx|COMMIT_MESSAGE|false, other",
        "Recall|@T|r|p|t|m|true, other",
        "SubAfter|q|m|soon|true|k|0, damaged",
        "Unheard|@T|r|g|q|m|0|k, damaged"
    })
    void decodesEveryClientsLayout(String record, String expected) {
        assertThat(decode(Records.of(record))).containsExactly(expected);
    }

    @Property(seed = "7", tries = 2000)
    void aTruncatedRecordCostsOnlyItself(
            @ForAll @IntRange(max = 2) int kind,
            @ForAll @IntRange(max = 2) int nextKind,
            @ForAll @IntRange(min = 1, max = 100) int cut) {
        List<String> records = List.of(Records.pub("m"), Records.before("m", "g", 1), Records.after("m", "g", 20));
        String broken =
                records.get(kind).substring(0, Math.min(cut, records.get(kind).length() - 1));
        String next = records.get(nextKind);
        assertThat(decode(Records.pub("first") + broken + next))
                .containsExactlyInAnyOrder("sent first", "damaged", decode(next).get(0));
    }

    @Property(seed = "8", tries = 1000)
    void anyBytesBetweenRecordsKeepBoth(@ForAll byte[] noise) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(Records.pub("first").getBytes(UTF_8));
        body.write(noise);
        body.write(Records.after("last", "g", 5).getBytes(UTF_8));
        body.write(noise);
        assertThat(decode(body.toByteArray())).containsSubsequence("sent first", "success last g 5");
    }
}
