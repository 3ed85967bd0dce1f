package io.rocketmqlag.sandbox.stage;

import io.rocketmqlag.sandbox.cluster.Server;
import io.rocketmqlag.sandbox.process.Unchecked;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.impl.MQClientManager;
import org.apache.rocketmq.client.impl.factory.MQClientInstance;
import org.apache.rocketmq.remoting.protocol.heartbeat.HeartbeatData;

/**
 * Decides a race in the 5.x client: a heartbeat in flight while a consumer shuts down registers it again, and the
 * broker then lists it for two minutes, as long as its connection stays open.
 */
final class Departure {
    private final MQClientInstance client;
    private final Runnable shutdown;

    /** The consumer must have started. */
    Departure(ClientConfig consumer, Runnable shutdown) {
        this.client = MQClientManager.getInstance().getOrCreateMQClientInstance(consumer);
        this.shutdown = shutdown;
    }

    /** No broker lists the consumer afterwards. */
    void clean() {
        Unchecked.run(() -> {
            Lock heartbeats = (Lock) FieldUtils.readField(client, "lockHeartbeat", true);
            heartbeats.lock();
            try {
                shutdown.run();
            } finally {
                heartbeats.unlock();
            }
        });
    }

    /** These brokers still list the consumer afterwards. */
    void overtakenByHeartbeat(List<Server> brokers) {
        Unchecked.run(() -> {
            var heartbeat = (HeartbeatData) MethodUtils.invokeMethod(client, true, "prepareHeartbeatData", false);
            shutdown.run();
            for (Server broker : brokers) {
                client.getMQClientAPIImpl().sendHeartbeat(broker.address(), heartbeat, 15_000);
            }
        });
    }
}
