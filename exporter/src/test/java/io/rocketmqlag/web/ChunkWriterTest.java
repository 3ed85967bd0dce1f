package io.rocketmqlag.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ChunkWriterTest {
    @Property(seed = "6", tries = 20)
    void anyMixOfCharactersAndStringsComesOutAsUtf8(@ForAll Random random) throws IOException {
        List<String> pieces = List.of("a", "é", "订单", "😀", "x".repeat(5000));
        StringBuilder expected = new StringBuilder();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer writer = new ChunkWriter(bytes)) {
            for (int i = 0; i < 200; i++) {
                String piece = pieces.get(i < 150 ? random.nextInt(pieces.size()) : pieces.size() - 1);
                expected.append(piece);
                if (random.nextBoolean()) {
                    writer.write(piece);
                } else {
                    for (int at = 0; at < piece.length(); at++) {
                        writer.append(piece.charAt(at));
                    }
                }
            }
        }
        assertThat(bytes.toString(UTF_8)).isEqualTo(expected.toString());
    }
}
