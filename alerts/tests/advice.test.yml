# What a page says for each cause. The three pages share this text, so the quickest one is used.
rule_files: [../backlog.rules.yml, ../consumers.rules.yml, ../exporter.rules.yml]
evaluation_interval: 1m
group_eval_order: [rocketmq-backlog, rocketmq-consumers, rocketmq-exporter]

tests:
  - name: a slow listener is told where it waits
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="slow_consume"}
        values: 1
      - series: rocketmq_consumergroup_consume_time_seconds{cluster="c",group="g"}
        values: 0.2
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="network"}
        values: 18
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="running"}
        values: 2
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: slow_consume
              advice: >-
                [slow_consume] The listener is slow, at 200ms a message. Its threads are mostly waiting on the
                network (database, cache, RPC or HTTP). More threads will not help: fix what takes the time.

  - name: idle threads are not where a listener waits
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="slow_consume"}
        values: 1
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="idle"}
        values: 16
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="lock"}
        values: 3
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="sleeping"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: slow_consume
              advice: >-
                [slow_consume] The listener is slow. Its threads are mostly waiting for a lock. More threads will
                not help: fix what takes the time.

  - name: each of two slow groups is told of its own threads
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="slow_consume"}
        values: 1
      - series: rocketmq_consumergroup_threads{cluster="c",group="g",state="sleeping"}
        values: 4
      - series: rocketmq_consumergroup_info{cluster="c",group="h",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="h"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="h",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="h",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="h",cause="slow_consume"}
        values: 1
      - series: rocketmq_consumergroup_threads{cluster="c",group="h",state="running"}
        values: 4
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: slow_consume
              advice: >-
                [slow_consume] The listener is slow. Its threads are mostly sleeping. More threads will not help: fix
                what takes the time.
          - exp_labels: { severity: critical, cluster: c, group: h, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: h on t has a lag of 40, and the oldest message has waited 9s.
              cause: slow_consume
              advice: >-
                [slow_consume] The listener is slow. Its threads are mostly running. More threads will not help: fix
                what takes the time.

  - name: a group short of concurrency is told the threads and instances
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="too_few_threads"}
        values: 1
      - series: rocketmq_consumergroup_consume_threads{cluster="c",group="g"}
        values: 2
      - series: rocketmq_consumergroup_consume_threads_needed{cluster="c",group="g"}
        values: 12
      - series: rocketmq_consumergroup_consumers{cluster="c",group="g",topic="t"}
        values: 2
      - series: rocketmq_consumergroup_queues{cluster="c",group="g",topic="t"}
        values: 8
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: too_few_threads
              advice: >-
                [too_few_threads] Consume time is normal, but concurrency is short. Threads now: 2. Threads needed
                over all instances: 12. Raise consumeThreadMin step by step. Its queues can use 6 more instances.

  - name: it is not told to add instances that would get no queue
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="too_few_threads"}
        values: 1
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="surplus_consumers"}
        values: 1
      - series: rocketmq_consumergroup_consume_threads{cluster="c",group="g"}
        values: 2
      - series: rocketmq_consumergroup_consume_threads_needed{cluster="c",group="g"}
        values: 12
      - series: rocketmq_consumergroup_consumers{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_queues{cluster="c",group="g",topic="t"}
        values: 8
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: too_few_threads
              advice: >-
                [surplus_consumers] Some members have no queue, so more instances will not help. [too_few_threads]
                Consume time is normal, but concurrency is short. Threads now: 2. Threads needed over all instances:
                12. Raise consumeThreadMin step by step. More instances would get no queue.

  - name: a stuck queue is named with its owner
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="stuck_queue"}
        values: 1
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="failing"}
        values: 1
      - series: rocketmq_consumergroup_queue_lag_seconds{cluster="c",group="g",topic="t",broker="b1",queue="1"}
        values: 6
      - series: rocketmq_consumergroup_queue_owner{cluster="c",group="g",topic="t",broker="b1",queue="1",client="host@1"}
        values: 1
      - series: rocketmq_consumergroup_queue_lag_seconds{cluster="c",group="g",topic="t",broker="b1",queue="3"}
        values: 9
      - series: rocketmq_consumergroup_queue_owner{cluster="c",group="g",topic="t",broker="b1",queue="3",client="host@3"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: stuck_queue
              advice: >-
                [failing] The listener is failing messages: read its errors. [stuck_queue] A queue has stopped
                moving: find the message that hangs or keeps failing. The oldest is queue 3 on b1, held by host@3.

  - name: a name with a quote cannot break the queries
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="a\"b",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="a\"b"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="a\"b",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="a\"b",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="a\"b",cause="hot_queue"}
        values: 1
      - series: rocketmq_consumergroup_queue_lag_seconds{cluster="c",group="a\"b",topic="t",broker="b1",queue="2"}
        values: 9
      - series: rocketmq_consumergroup_queue_owner{cluster="c",group="a\"b",topic="t",broker="b1",queue="2",client="host@2"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: 'a"b', tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: a"b on t has a lag of 40, and the oldest message has waited 9s.
              cause: hot_queue
              advice: >-
                [hot_queue] One queue gets far more than its share: spread the producers' sharding keys. The oldest
                is queue 2 on b1, held by host@2.

  - name: faults of membership
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="duplicate_client_id"}
        values: 1
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="subscription_mismatch"}
        values: 1
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="unowned_queue"}
        values: 1
      - series: rocketmq_consumergroup_queue_lag_seconds{cluster="c",group="g",topic="t",broker="b1",queue="3"}
        values: 9
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: duplicate_client_id
              advice: >-
                [duplicate_client_id] Members share a client id: give each its own instanceName.
                [subscription_mismatch] Members subscribe to different topics or tags: give them all the same
                subscription. [unowned_queue] A queue has no owner: check the members' subscriptions, client ids and
                allocation strategy. The oldest is queue 3 on b1.

  - name: no consumers
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="no_consumers"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: no_consumers
              advice: >-
                [no_consumers] No consumer is connected: start the application, or find why it cannot connect.

  - name: draining
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="draining"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: draining
              advice: >-
                [draining] The consumers work normally and outpace the traffic: add capacity if that is too slow.

  - name: unknown
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 40
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 9
      - series: rocketmq_consumergroup_cause{cluster="c",group="g",cause="unknown"}
        values: 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 40, and the oldest message has waited 9s.
              cause: unknown
              advice: >-
                [unknown] The evidence shows no cause: run the diagnose command.

  - name: a spike that ended between two scrapes
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1 1
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 0 0
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 0 0
      - series: rocketmq_consumergroup_late_seconds_total{cluster="c",group="g",topic="t"}
        values: 0 4
      - series: rocketmq_consumergroup_recent_cause{cluster="c",group="g",cause="slow_consume"}
        values: _ 1
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: g on t has a lag of 0, and the oldest message has waited 0s. Late for about 4s of the last 3m.
              cause: slow_consume
              advice: >-
                The delay is over. While it lasted: [slow_consume]. The runbook has a section for each cause.
