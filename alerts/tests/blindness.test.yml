# What cannot be seen has not recovered. In each test the group "g" is stalled from the start.
rule_files: [../backlog.rules.yml, ../consumers.rules.yml, ../exporter.rules.yml]
evaluation_interval: 30s
group_eval_order: [rocketmq-backlog, rocketmq-consumers, rocketmq-exporter]

tests:
  - name: a dark exporter clears no page, and the pages keep their labels
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="latency-sensitive",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 5x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_consumergroup_retention_remaining_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 10x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x6 stale
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing",group!=""})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="RocketMQBacklogSustained"}', value: 1 }
          - { labels: '{alertname="RocketMQBacklogSpike"}', value: 1 }
          - { labels: '{alertname="RocketMQMessagesExpiring"}', value: 1 }
    alert_rule_test:
      - alertname: RocketMQBacklogSustained
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: latency-sensitive, team: shop, topic: t }
            exp_annotations:
              summary: A backlog will not clear in time by itself.
              runbook_url: docs/runbooks.md#rocketmqbacklogsustained
              description: g on t has no current data. The page stays until the group is seen to have recovered or gone.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.

  - name: a new exporter takes the page over without a gap
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="b"}
        values: _x14 1x6
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="b"}
        values: _x15 1x5
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="b"}
        values: _x15 60x5
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="b"}
        values: _x15 1800x5
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="b"}
        values: _x15 900x5
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="b"}
        values: _x15 961+60x5
    promql_expr_test:
      # One page, at every evaluation.
      - expr: sum(count_over_time(ALERTS{alertname="RocketMQBacklogSustained"}[14m45s]))
        eval_time: 20m
        exp_samples:
          - { labels: '{}', value: 30 }

  - name: going dark does not turn a spike into a sustained backlog
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x2 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x2 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x2 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x2 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x2 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x2 stale
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 12m
        exp_samples:
          - { labels: '{group="g"}', value: 1 }
      - expr: max_over_time(ALERTS{severity="critical",group!=""}[12m])
        eval_time: 12m
        exp_samples: []

  - name: two replicas page once, and losing one changes nothing
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x7 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x7 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x7 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x7 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x7 stale
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="b",zone="z"}
        values: 1x14 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="b",zone="z"}
        values: 60x14 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="b",zone="z"}
        values: 1800x14 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="b",zone="z"}
        values: 900x14 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="b",zone="z"}
        values: 61+60x14 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x7 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="b",zone="z"}
        values: 1x14
    promql_expr_test:
      # One page, at every evaluation.
      - expr: sum(count_over_time(ALERTS{alertname="RocketMQBacklogSustained"}[8m45s]))
        eval_time: 14m
        exp_samples:
          - { labels: '{}', value: 18 }
      - expr: sum(group_topic:rocketmq_lag_messages:max)
        eval_time: 7m
        exp_samples:
          - { labels: '{}', value: 900 }

  - name: partial data clears no page, and complete data does
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x16
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x16
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x16
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 900x6 0x9
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 61+60x6 0x9
      - series: rocketmq_consumergroup_lag_complete{cluster="c",group="g",topic="t"}
        values: 1x6 0x7 1 1
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 15m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }

  - name: a page says when its numbers are last known values
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x6
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x6
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x6
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t"}
        values: 900x6
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t"}
        values: 100x6
      - series: rocketmq_consumergroup_lag_complete{cluster="c",group="g",topic="t"}
        values: 0x6
    alert_rule_test:
      - alertname: RocketMQBacklogSustained
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, group: g, tier: standard, team: shop, topic: t }
            exp_annotations:
              summary: A backlog will not clear in time by itself.
              runbook_url: docs/runbooks.md#rocketmqbacklogsustained
              description: >-
                g on t has a lag of 900, and the oldest message has waited 1m 40s. It is not draining. Some queues
                cannot be read, so these are last known values.
              cause: unknown
              advice: >-
                No cause is reported: run the diagnose command.

  - name: a replica that reads every queue overrules one with last known values
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop"}
        values: 1x6
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g"}
        values: 60x6
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g"}
        values: 1800x6
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 100x6
      - series: rocketmq_consumergroup_lag_complete{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 0x6
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="b"}
        values: 0x6
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="b"}
        values: 0x6
      - series: rocketmq_consumergroup_lag_complete{cluster="c",group="g",topic="t",job="j",instance="b"}
        values: 1x6
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="g"}', value: 0 }
      - expr: max_over_time(ALERTS{severity="critical",group!=""}[6m])
        eval_time: 6m
        exp_samples: []

  - name: a deleted group's page clears within minutes
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x12
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing",group!=""})
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="RocketMQBacklogSustained"}', value: 1 }
      - expr: count by (alertname) (ALERTS{alertstate="firing",group!=""})
        eval_time: 10m
        exp_samples: []
      - expr: group:rocketmq_policy:info
        eval_time: 11m
        exp_samples: []

  - name: a group is not taken for deleted while a broker is down
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x14
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b2",job="j",instance="a"}
        values: 1x6 0x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: nor when a restarted exporter does not know the dead broker
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x14
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b2",job="j",instance="a"}
        values: 1x6 stale
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: nor when polling has stopped
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x14
      - series: rocketmq_exporter_polling_up{job="j",instance="a"}
        values: 1x6 0x7
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }

  - name: nor while its shard is missing
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_exporter_shards{shard="0",job="j",instance="a"}
        values: 2x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="b"}
        values: 1x14
      - series: rocketmq_exporter_shards{shard="1",job="j",instance="b"}
        values: 2x14
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 14m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
    alert_rule_test:
      - alertname: RocketMQExporterShardMissing
        eval_time: 6m
        exp_alerts: []
      - alertname: RocketMQExporterShardMissing
        eval_time: 14m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c }
            exp_annotations:
              summary: Some groups have no exporter.
              runbook_url: docs/runbooks.md#rocketmqexportershardmissing
              description: No working exporter serves 1 of the shards of c, so no new backlog of their groups can page.

  - name: with every shard present, it is
    interval: 1m
    input_series:
      - series: rocketmq_consumergroup_info{cluster="c",group="g",tier="standard",team="shop",job="j",instance="a"}
        values: 1x6 stale
      - series: rocketmq_consumergroup_max_delay_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 60x6 stale
      - series: rocketmq_consumergroup_drain_within_seconds{cluster="c",group="g",job="j",instance="a"}
        values: 1800x6 stale
      - series: rocketmq_consumergroup_lag_messages{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 900x6 stale
      - series: rocketmq_consumergroup_lag_seconds{cluster="c",group="g",topic="t",job="j",instance="a"}
        values: 61+60x6 stale
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="a"}
        values: 1x12
      - series: rocketmq_exporter_shards{shard="0",job="j",instance="a"}
        values: 2x12
      - series: rocketmq_exporter_broker_up{cluster="c",broker="b1",job="j",instance="b"}
        values: 1x12
      - series: rocketmq_exporter_shards{shard="1",job="j",instance="b"}
        values: 2x12
    promql_expr_test:
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 6m
        exp_samples:
          - { labels: '{group="g"}', value: 2 }
      - expr: sum by (group) (group_topic:rocketmq_backlog:state)
        eval_time: 12m
        exp_samples: []
    alert_rule_test:
      - alertname: RocketMQExporterShardMissing
        eval_time: 12m
        exp_alerts: []
