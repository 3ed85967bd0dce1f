package io.rocketmqlag.trace;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The decoder's two inner loops, eight bytes at a time. */
final class Words {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private Words() {}

    /** The index of the next byte that is 1 or 2, which end a field and a record, or the length. */
    static int nextMark(byte[] bytes, int from) {
        int i = from;
        for (; i + Long.BYTES <= bytes.length; i += Long.BYTES) {
            long word = (long) WORD.get(bytes, i);
            boolean anyBelowThree = ((word - 3 * EACH_BYTE) & ~word & (EACH_BYTE << 7)) != 0;
            if (anyBelowThree) {
                break;
            }
        }
        while (i < bytes.length && bytes[i] != 1 && bytes[i] != 2) {
            i++;
        }
        return i;
    }

    /** Continues an earlier hash over a range. */
    static long hash(long earlier, byte[] bytes, int from, int to) {
        long hash = mix(earlier + to - from + 1);
        int i = from;
        for (; i + Long.BYTES <= to; i += Long.BYTES) {
            hash = mix(hash ^ (long) WORD.get(bytes, i));
        }
        for (; i < to; i++) {
            hash = mix(hash ^ bytes[i]);
        }
        return hash;
    }

    private static long mix(long value) {
        long product = value * GOLDEN_RATIO;
        return product ^ (product >>> 29);
    }
}
