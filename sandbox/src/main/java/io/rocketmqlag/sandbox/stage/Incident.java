package io.rocketmqlag.sandbox.stage;

import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The classic situations, each with a topic and a group of its own and with message trace. They run until closed. */
public enum Incident {
    HEALTHY("checkout", "healthy: 10 messages a second, 10 ms each", "tier = latency-sensitive, team = orders") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            member.push(Work.sleeping(Duration.ofMillis(10)));
            topic.flow(10);
        }
    },
    BURST("coupon-push", "a burst of 1,000 every 3 minutes, which drains by itself", "max-delay = 10s, team = growth") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            member.threads(2).push(Work.sleeping(Duration.ofMillis(50)));
            topic.flow(5);
            stage.every(Duration.ofSeconds(10), Duration.ofMinutes(3), () -> topic.send(1_000));
        }
    },
    SLOW_DOWNSTREAM(
            "payment-settle",
            "its HTTP call goes from 20 ms to 200 ms",
            "tier = latency-sensitive, max-delay = 2s, expected-consume-time = 30ms, team = payments") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            Downstream bank = stage.downstream(Duration.ofMillis(20));
            member.push(Work.calling(bank));
            topic.flow(40);
            stage.after(Duration.ofSeconds(5), () -> bank.setLatency(Duration.ofMillis(200)));
        }
    },
    TOO_FEW_THREADS(
            "search-index",
            "one thread at 50 ms for 40 messages a second",
            "max-delay = 10s, grace = 30s, team = search") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            member.threads(1).push(Work.sleeping(Duration.ofMillis(50)));
            topic.flow(40);
        }
    },
    TOO_MANY_CONSUMERS("email-sender", "five consumers on two queues", "team = growth") {
        @Override
        int queuesPerBroker() {
            return 1;
        }

        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            Work work = Work.sleeping(Duration.ofMillis(10));
            member.push(work);
            for (int i = 1; i < 5; i++) {
                stage.group(group()).member(topic).traced().push(work);
            }
            topic.flow(5);
        }
    },
    BAD_INSTANCE(
            "fraud-check",
            "one instance of three takes 3 s a message, and the others 20 ms",
            "max-delay = 10s, team = payments") {
        @Override
        int queuesPerBroker() {
            return 3;
        }

        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            member.threads(2).push(Work.sleeping(Duration.ofSeconds(3)));
            for (int i = 1; i < 3; i++) {
                stage.group(group()).member(topic).traced().threads(2).push(Work.sleeping(Duration.ofMillis(20)));
            }
            topic.flow(6);
        }
    },

    NEAR_CAPACITY("invoice-pdf", "on time, with 17 messages a second of the 20 that it can take", "team = billing") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            member.push(Work.sleeping(Duration.ofMillis(200)));
            topic.flow(17);
        }
    },

    STUCK_QUEUE("inventory-sync", "one message hangs while the rest flow", "max-delay = 10s, team = warehouse") {
        @Override
        void play(Stage stage, Topic topic, MemberSpec member) {
            // After consumeTimeout, in minutes, the client would give the message up and end the incident.
            member.with(consumer -> consumer.setConsumeTimeout(24 * 60))
                    .push(Work.sleeping(Duration.ofMillis(10)).hangsOnPoison());
            topic.send(topic.queues().getFirst(), Work.POISON);
            topic.flow(10);
        }
    };

    private final String group;
    private final String story;
    private final String policy;

    Incident(String group, String story, String policy) {
        this.group = group;
        this.story = story;
        this.policy = policy;
    }

    /** Every incident's entry for the exporter's {@code groups.policies}, a line each. */
    public static String policies() {
        return Arrays.stream(values())
                .map(incident -> "  { match = \"%s\", %s }\n".formatted(incident.group, incident.policy))
                .collect(Collectors.joining());
    }

    public String group() {
        return group;
    }

    public String topic() {
        return group + "-events";
    }

    public String story() {
        return story;
    }

    /** Starts the incident. Its numbers assume two masters. */
    public void start(Stage stage) {
        Topic topic = stage.topic(topic(), queuesPerBroker()).traced();
        play(
                stage,
                topic,
                stage.group(group)
                        .establish(topic)
                        .member(topic)
                        .instance(group)
                        .traced());
    }

    int queuesPerBroker() {
        return 2;
    }

    abstract void play(Stage stage, Topic topic, MemberSpec member);
}
