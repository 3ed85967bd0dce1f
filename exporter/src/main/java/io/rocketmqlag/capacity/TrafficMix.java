package io.rocketmqlag.capacity;

import io.rocketmqlag.backlog.QueueLag;
import io.rocketmqlag.backlog.TopicLag;
import java.util.List;

/** Each queue's share of a group's traffic. */
final class TrafficMix {
    private TrafficMix() {}

    /** By topic and queue, in the order of the lags. Unevenness counts only as far as chance cannot explain it. */
    static double[][] shares(List<TopicLag> topics) {
        double all = topics.stream().mapToDouble(TrafficMix::arrivals).sum();
        double[][] shares = new double[topics.size()][];
        for (int t = 0; t < shares.length; t++) {
            TopicLag topic = topics.get(t);
            double arrived = arrivals(topic);
            double ofTopic = all > 0 ? arrived / all : 1.0 / shares.length;
            int count = topic.queues().size();
            double mean = arrived / count;
            double chiSquare = topic.queues().stream()
                    .mapToDouble(queue -> Math.pow(queue.recentArrivals() - mean, 2) / mean)
                    .sum();
            double real = chiSquare > count - 1 ? 1 - (count - 1) / chiSquare : 0;
            shares[t] = topic.queues().stream()
                    .mapToDouble(queue ->
                            ofTopic / count * (real == 0 ? 1 : 1 + real * (queue.recentArrivals() / mean - 1)))
                    .toArray();
        }
        return shares;
    }

    private static double arrivals(TopicLag topic) {
        return topic.queues().stream().mapToDouble(QueueLag::recentArrivals).sum();
    }
}
