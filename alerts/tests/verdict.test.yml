# The verdict: which backlogs are sustained, when, and for how long.
# A series has one sample for each interval. "0+60x4" is 0 60 120 180 240, and "7x2" is 7 7 7.
rule_files: [../backlog.rules.yml, ../consumers.rules.yml, ../exporter.rules.yml]
evaluation_interval: 30s
group_eval_order: [rocketmq-backlog, rocketmq-consumers, rocketmq-exporter]

tests:
  - name: a growing backlog pages after four and a half minutes, and clears after recovery
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x20
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x20
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x20
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 0+600x10 3000 0x8
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 0+61x10 300 0x8
      - series: rocketmq_consumergroup_produced_messages_total{cluster="c",group="g",topic="t"}
        values: 0+1200x20
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="g",topic="t"}
        values: 0+600x10 10200 14400+1200x8
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 0m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 5m
        exp_samples:
          - { labels: '{group="g"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
      # Draining well, but not yet on time.
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 11m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
      - expr: sum(group_topic:rocketmq_drain_seconds:estimate)
        eval_time: 10m
        exp_samples: []
      - expr: sum(group_topic:rocketmq_drain_seconds:estimate)
        eval_time: 11m
        exp_samples:
          - { labels: '{}', value: 60 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 15m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }
    alert_rule_test:
      - alertname: RocketMQBacklogSustained
        eval_time: 5m
        exp_alerts: []
      - alertname: RocketMQBacklogSustained
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: standard, team: shop, topic: t }
            exp_annotations:
              summary: A backlog will not clear in time by itself.
              runbook_url: docs/runbooks.md#rocketmqbacklogsustained
              description: >-
                g on t has a lag of 3600, and the oldest message has waited 6m 6s. Arriving: 20.0/s. Consumed:
                10.0/s. It is not draining.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.
      - alertname: RocketMQBacklogSpike
        eval_time: 6m
        exp_alerts: []
      - alertname: RocketMQBacklogSustained
        eval_time: 15m
        exp_alerts: []

  - name: four minutes of burst that drain in twenty stay silent, although the age keeps rising
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x26
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x26
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x26
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 0+15000x4 57000-3000x19 0 0
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 0+61x23 0 0 0
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="g",topic="t"}
        values: 0+6000x26
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 10m
        exp_samples:
          - { labels: '{group="g"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 26m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }
      - expr: max_over_time(ALERTS{severity="critical",group!=""}[26m])
        eval_time: 26m
        exp_samples: []

  - name: the policy decides whether an hour is too long to drain
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="strict",tier="standard",team="shop"}
        values: 1x8
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="strict"}
        values: 60x8
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="strict"}
        values: 1800x8
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="strict",topic="t"}
        values: 0 180000-3000x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="strict",topic="t"}
        values: 0+61x8
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="strict",topic="t"}
        values: 0+6000x8
      - series: rocketmq_consumergroup_info{cluster="c",group="patient",tier="standard",team="shop"}
        values: 1x8
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="patient"}
        values: 60x8
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="patient"}
        values: 7200x8
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="patient",topic="t"}
        values: 0 180000-3000x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="patient",topic="t"}
        values: 0+61x8
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="patient",topic="t"}
        values: 0+6000x8
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 7m
        exp_samples:
          - { labels: '{group="strict"}', value: 2 }
          - { labels: '{group="patient"}', value: 1 }
    alert_rule_test:
      - alertname: RocketMQBacklogSustained
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: strict, tier: standard, team: shop, topic: t }
            exp_annotations:
              summary: A backlog will not clear in time by itself.
              runbook_url: docs/runbooks.md#rocketmqbacklogsustained
              description: >-
                strict on t has a lag of 162000, and the oldest message has waited 7m 7s. Consumed: 100.0/s. Time to
                drain: 54m 0s.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.

  - name: the policy decides whether a day of waiting is late
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="nightly",tier="standard",team="shop"}
        values: 1x12
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="nightly"}
        values: 93600x12
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="nightly"}
        values: 1800x12
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="nightly",topic="t"}
        values: 5000+10x12
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="nightly",topic="t"}
        values: 93400+60x12
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 3m
        exp_samples:
          - { labels: '{group="nightly"}', value: 0 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 8m
        exp_samples:
          - { labels: '{group="nightly"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 10m
        exp_samples:
          - { labels: '{group="nightly"}', value: 2 }

  - name: one stalled message pages, with no traffic or amid the noise of much
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="quiet",tier="standard",team="shop"}
        values: 1x7
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="quiet"}
        values: 60x7
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="quiet"}
        values: 1800x7
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="quiet",topic="t"}
        values: 1x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="quiet",topic="t"}
        values: 1+60x7
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="quiet",topic="t"}
        values: 0x7
      - series: rocketmq_consumergroup_info{cluster="c",group="busy",tier="standard",team="shop"}
        values: 1x7
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="busy"}
        values: 60x7
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="busy"}
        values: 1800x7
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="busy",topic="t"}
        values: 300 100 400 90 350 20 380 60
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="busy",topic="t"}
        values: 1+60x7
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="busy",topic="t"}
        values: 0+6000x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 5m
        exp_samples:
          - { labels: '{group="quiet"}', value: 1 }
          - { labels: '{group="busy"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="quiet"}', value: 2 }
          - { labels: '{group="busy"}', value: 2 }

  - name: a backlog that hovers at the limit is one backlog
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x7
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x7
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x7
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 600+5x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 55 61 58 62 57 61 59 63
      - series: rocketmq_consumergroup_late_seconds_total{cluster="c",group="g",topic="t"}
        values: 0+20x7
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="g",topic="t"}
        values: 0+600x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: a sawtooth pages at its third high, while a second burst is forgiven
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="sawtooth",tier="standard",team="shop"}
        values: 1x14
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="sawtooth"}
        values: 60x14
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="sawtooth"}
        values: 1800x14
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="sawtooth",topic="t"}
        values: 0+500x3 1200 900 1400+500x2 2100 1800 2300+500x2
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="sawtooth",topic="t"}
        values: 0 61+20x13
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="sawtooth",topic="t"}
        values: 0+600x14
      - series: rocketmq_consumergroup_info{cluster="c",group="twice",tier="standard",team="shop"}
        values: 1x14
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="twice"}
        values: 60x14
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="twice"}
        values: 1800x14
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="twice",topic="t"}
        values: 0+500x3 1200 900 600 1100+500x3 2300-300x3
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="twice",topic="t"}
        values: 0 61+20x13
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="twice",topic="t"}
        values: 0+600x14
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 11m
        exp_samples:
          - { labels: '{group="sawtooth"}', value: 1 }
          - { labels: '{group="twice"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 12m
        exp_samples:
          - { labels: '{group="sawtooth"}', value: 2 }
          - { labels: '{group="twice"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="sawtooth"}', value: 2 }
          - { labels: '{group="twice"}', value: 1 }

  - name: a drain that slows down misses its deadline, though it always has under five minutes to go
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x13
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x13
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 300x13
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 0 10000 7500 5600 4200 3200 2400 1800 1350 1000 750 560 420 320
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 0+61x13
      - series: rocketmq_consumergroup_consumed_messages_total{cluster="c",group="g",topic="t"}
        values: 0+60x13
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="g"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 12m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: a second incident gets its own grace, as does an offset rewind
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x20
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x20
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x20
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 600x7 0x4 90000x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 61+60x7 0x4 7200+60x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 7m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 12m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 17m
        exp_samples:
          - { labels: '{group="g"}', value: 1 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 18m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: a spike between two scrapes pages a latency-sensitive group only
    interval: 15s
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="fast",tier="latency-sensitive",team="shop"}
        values: 1x24
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="fast"}
        values: 5x24
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="fast"}
        values: 1800x24
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="fast",topic="t"}
        values: 0x24
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="fast",topic="t"}
        values: 0x24
      - series: rocketmq_consumergroup_late_seconds_total{cluster="c",group="fast",topic="t"}
        values: 0x4 3x19
      - series: rocketmq_consumergroup_info{cluster="c",group="healthy",tier="latency-sensitive",team="shop"}
        values: 1x24
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="healthy"}
        values: 5x24
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="healthy"}
        values: 1800x24
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="healthy",topic="t"}
        values: 9x24
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="healthy",topic="t"}
        values: 4x24
      - series: rocketmq_consumergroup_late_seconds_total{cluster="c",group="healthy",topic="t"}
        values: 7x24
      - series: rocketmq_consumergroup_info{cluster="c",group="standard",tier="standard",team="shop"}
        values: 1x24
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="standard"}
        values: 60x24
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="standard"}
        values: 1800x24
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="standard",topic="t"}
        values: 0x24
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="standard",topic="t"}
        values: 0x24
      - series: rocketmq_consumergroup_late_seconds_total{cluster="c",group="standard",topic="t"}
        values: 0x4 3x19
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 2m
        exp_samples:
          - { labels: '{group="fast"}', value: 1 }
          - { labels: '{group="healthy"}', value: 0 }
          - { labels: '{group="standard"}', value: 1 }
    alert_rule_test:
      - alertname: RocketMQBacklogSpike
        eval_time: 1m
        exp_alerts: []
      - alertname: RocketMQBacklogSpike
        eval_time: 1m30s
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: fast, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A latency-sensitive group has had a late message.
              runbook_url: docs/runbooks.md#rocketmqbacklogspike
              description: >-
                fast on t has a lag of 0, and the oldest message has waited 0s. Late for about 3s of the last 3m.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.
      - alertname: RocketMQBacklogSpike
        eval_time: 5m
        exp_alerts: []

  - name: an abandoned pair never pages
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop"}
        values: 1x7
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 5x7
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x7
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 900x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 250000+60x7
      - series: rocketmq_consumergroup_retention_remaining_seconds{cluster="c",group="g",topic="t"}
        values: 9200-60x7
      - series: rocketmq_consumergroup_abandoned{cluster="c",group="g",topic="t",reason="offline"}
        values: 1x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 7m
        exp_samples: []
      - expr: max_over_time(ALERTS{severity="critical",group!=""}[7m])
        eval_time: 7m
        exp_samples: []

  - name: a replica that has just started cannot declare a crashed group abandoned
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x6
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x6
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x6
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",instance="old"}
        values: 900x6
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",instance="old"}
        values: 90000+60x6
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",instance="new"}
        values: 900x6
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",instance="new"}
        values: 90000+60x6
      - series: rocketmq_consumergroup_abandoned{cluster="c",group="g",topic="t",instance="new",reason="offline"}
        values: 1x6
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing",group!=""})
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="RocketMQBacklogSustained"}', value: 1 }

  - name: messages page before they expire, but not merely for a short retention
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="old",tier="standard",team="shop"}
        values: 1x10
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="old"}
        values: 360000x10
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="old"}
        values: 1800x10
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="old",topic="t"}
        values: 900x2 0x7
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="old",topic="t"}
        values: 237540+60x2 0x7
      - series: rocketmq_consumergroup_retention_remaining_seconds{cluster="c",group="old",topic="t"}
        values: 21660-60x2 stale
      - series: rocketmq_consumergroup_info{cluster="c",group="short",tier="standard",team="shop"}
        values: 1x10
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="short"}
        values: 3600x10
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="short"}
        values: 1800x10
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="short",topic="t"}
        values: 900x10
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="short",topic="t"}
        values: 600x10
      - series: rocketmq_consumergroup_retention_remaining_seconds{cluster="c",group="short",topic="t"}
        values: 3000x10
    alert_rule_test:
      - alertname: RocketMQMessagesExpiring
        eval_time: 1m
        exp_alerts: []
      - alertname: RocketMQMessagesExpiring
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: old, tier: standard, team: shop, topic: t }
            exp_annotations:
              summary: The broker will soon delete messages that have not been consumed.
              runbook_url: docs/runbooks.md#rocketmqmessagesexpiring
              description: >-
                The oldest message waiting for old on t has about 5h 59m 0s of retention left, or less if the disk
                fills. Raise fileReservedTime on the brokers, then clear the backlog.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.
      - alertname: RocketMQMessagesExpiring
        eval_time: 10m
        exp_alerts: []
