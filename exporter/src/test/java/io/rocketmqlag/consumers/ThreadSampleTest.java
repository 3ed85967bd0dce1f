package io.rocketmqlag.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadSampleTest {
    private static final String PARK = "java.base@17.0.2/jdk.internal.misc.Unsafe.park(Native Method)";
    private static final String APPLICATION = "shop.Orders.save(Orders.java:9)";

    @ParameterizedTest
    @CsvSource({
        "TIMED_WAITING, java.base@17/java.lang.Thread.sleep(Native Method), SLEEPING,",
        "TIMED_WAITING, sun.misc.Unsafe.park() java.util.concurrent.locks.LockSupport.parkNanos(), SLEEPING,",
        "BLOCKED, java.util.Hashtable.get(), LOCK,",
        "WAITING, sun.misc.Unsafe.park() java.util.concurrent.locks.ReentrantLock.lock(), LOCK,",
        "RUNNABLE, java.util.HashMap.put(), RUNNING,",
        "RUNNABLE, java.net.SocketInputStream.socketRead0(), NETWORK,",
        "RUNNABLE, sun.nio.ch.Net.poll() okio.Source.read() okhttp3.RealCall.execute(), NETWORK, an HTTP call",
        "TIMED_WAITING, sun.misc.Unsafe.park() io.lettuce.core.Futures.await() jdk.proxy2.$Proxy9.get(), NETWORK, a cache (Redis)",
        "TIMED_WAITING, sun.misc.Unsafe.park() org.apache.dubbo.rpc.AsyncRpcResult.get(), NETWORK, an RPC (Dubbo)",
        "TIMED_WAITING, sun.misc.Unsafe.park() com.zaxxer.hikari.pool.HikariPool.getConnection(), NETWORK, a database connection pool"
    })
    void classifiesByFramesAndFindsTheApplication(String javaState, String frames, ThreadState state, String waitsOn) {
        String[] stack = Stream.concat(
                        Splitter.onPattern("(?<=\\)) ").splitToStream(frames),
                        Stream.of("app//" + APPLICATION, Dumps.CONSUME))
                .toArray(String[]::new);
        ThreadSample sample =
                ThreadSample.of(Dumps.thread("ConsumeMessageThread_g_1", javaState, stack), "g", false, "c", 0);
        assertThat(sample.sites())
                .singleElement()
                .extracting(ThreadSample.Site::state, ThreadSample.Site::waitsOn, ThreadSample.Site::applicationFrame)
                .containsExactly(state, waitsOn, APPLICATION);
    }

    @Test
    void countsOnlyTheGroupsOwnThreadsEvenWhenTheirNamesRunIntoTheFrames() {
        String group = "a-group-with-a-name-that-is-longer-than-the-padding";
        String dump = Dumps.thread("ConsumeMessageThread_" + group + "_1", "WAITING", PARK)
                + Dumps.thread("ConsumeMessageThread_" + group + "_2", "WAITING", PARK, APPLICATION, Dumps.CONSUME)
                + Dumps.thread("ConsumeMessageThread_" + group + "_2_1", "WAITING", PARK)
                + Dumps.thread("ConsumeMessageThread_1", "WAITING", PARK);
        ThreadSample sample = ThreadSample.of(dump, group, false, "c", 0);
        assertThat(List.of(sample.total(), sample.count(ThreadState.IDLE), sample.count(ThreadState.LOCK)))
                .containsExactly(2, 1, 1);
        assertThat(ThreadSample.of(dump, "an-old-client", false, "c", 0).total())
                .isEqualTo(1);
        assertThat(ThreadSample.of("goroutine 1 [running]:\nmain.main()", group, false, "c", 0))
                .isNull();
    }

    @Property(seed = "11", tries = 300)
    void damageBetweenThreadsCostsNoIntactThread(@ForAll String noise, @ForAll @IntRange(max = 300) int cut) {
        String first = Dumps.thread("ConsumeMessageThread_g_1", "WAITING", PARK, APPLICATION, Dumps.CONSUME);
        String middle = Dumps.thread("ConsumeMessageThread_g_2", "WAITING", PARK, APPLICATION, Dumps.CONSUME);
        String last = Dumps.thread("ConsumeMessageThread_g_3", "RUNNABLE", APPLICATION, Dumps.CONSUME)
                .replace("\n", "\r\n");
        String dump = first + middle.substring(0, cut) + noise + "\n" + last;
        assertThat(StackParser.parse(dump))
                .containsAll(StackParser.parse(first))
                .containsAll(StackParser.parse(last));
        assertThat(ThreadSample.of(dump, "g", false, "c", 0).total()).isBetween(2, 3);
    }
}
