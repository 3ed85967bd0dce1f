# Many groups behind at once: six of the team "shop", and 45 of the team "rest", which turn sustained at 4m.
rule_files: [../backlog.rules.yml]
evaluation_interval: 1m
group_eval_order: [rocketmq-pages, rocketmq-backlog]

tests:
  - name: a storm needs five pages of the team and fifty late groups, tells of each that joins, and holds while blind
    interval: 1m
    input_series:
      - { series: 'rocketmq_exporter_broker_coverage{cluster="c",shard="0"}', values: "1x4 stale" }
      - { series: 'rocketmq_exporter_broker_up{cluster="c",broker="b"}', values: "1x4 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g0",topic="t",tier="standard",team="shop"}', values: "2x4 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g1",topic="t",tier="standard",team="shop"}', values: "2x4 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g2",topic="t",tier="standard",team="shop"}', values: "2x4 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g3",topic="t",tier="standard",team="shop"}', values: "2x4 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g4",topic="t",tier="standard",team="shop"}', values: "1 2x3 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="g5",topic="t",tier="standard",team="shop"}', values: "0 0 0 2 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r0",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r1",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r2",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r3",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r4",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r5",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r6",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r7",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r8",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r9",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r10",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r11",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r12",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r13",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r14",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r15",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r16",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r17",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r18",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r19",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r20",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r21",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r22",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r23",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r24",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r25",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r26",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r27",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r28",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r29",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r30",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r31",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r32",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r33",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r34",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r35",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r36",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r37",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r38",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r39",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r40",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r41",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r42",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r43",topic="t",tier="standard",team="rest"}', values: "1x3 2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="r44",topic="t",tier="standard",team="rest"}', values: "1 0 1 1 2 stale" }
    promql_expr_test:
      - expr: count by (team, groups) (ALERTS{alertname="RocketMQBacklogStorm"})
        eval_time: 0m
        exp_samples: []
      - expr: count by (team, groups) (ALERTS{alertname="RocketMQBacklogStorm"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (team, groups) (ALERTS{alertname="RocketMQBacklogStorm"})
        eval_time: 2m
        exp_samples:
          - { labels: '{team="shop",groups="5"}', value: 1 }
      - expr: count by (team, groups) (ALERTS{alertname="RocketMQBacklogStorm"})
        eval_time: 3m
        exp_samples:
          - { labels: '{team="shop",groups="6"}', value: 1 }
      - expr: count by (team, groups) (ALERTS{alertname="RocketMQBacklogStorm"})
        eval_time: 4m
        exp_samples:
          - { labels: '{team="shop",groups="6"}', value: 1 }
          - { labels: '{team="rest",groups="45"}', value: 1 }
      # Those that were firing before the storm stay as they are, and so never read as resolved.
      - expr: count by (team, held) (ALERTS{alertname="RocketMQBacklogSustained"})
        eval_time: 8m
        exp_samples:
          - { labels: '{team="shop"}', value: 5 }
          - { labels: '{team="shop",held="storm"}', value: 1 }
          - { labels: '{team="rest",held="storm"}', value: 45 }
    alert_rule_test:
      - alertname: RocketMQBacklogStorm
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, cluster: c, team: shop, groups: "6" }
            exp_annotations:
              summary: Many groups have fallen behind together.
              runbook_url: docs/runbooks.md#rocketmqbacklogstorm
              group_url: ""
              description: 6 groups are paging at once, and this one page stands for them.
              description_zh: 6 个消费组同时告警，已合并为这一条。
              advice: No cause is known yet. Look for something that these groups share, such as a database or a broker.
              advice_zh: 原因尚不明确。请排查这些消费组共用的依赖，例如数据库或 Broker。
          - exp_labels: { severity: critical, cluster: c, team: rest, groups: "45" }
            exp_annotations:
              summary: Many groups have fallen behind together.
              runbook_url: docs/runbooks.md#rocketmqbacklogstorm
              group_url: ""
              description: 45 groups are paging at once, and this one page stands for them.
              description_zh: 45 个消费组同时告警，已合并为这一条。
              advice: No cause is known yet. Look for something that these groups share, such as a database or a broker.
              advice_zh: 原因尚不明确。请排查这些消费组共用的依赖，例如数据库或 Broker。

  - name: a held page that outlasts the storm fires again by itself, and failing groups are held too
    interval: 1m
    input_series:
      - { series: 'rocketmq_exporter_broker_coverage{cluster="c",shard="0"}', values: "1x9" }
      - { series: 'rocketmq_exporter_broker_up{cluster="c",broker="b"}', values: "1x9" }
      # Stands in for a storm, which takes fifty groups.
      - { series: 'team:rocketmq_storm_groups:count{cluster="c",team="shop"}', values: "5x2 stale" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="slow",topic="t",tier="standard",team="shop"}', values: "2x9" }
      - { series: 'rocketmq_consumergroup_backlog_state{cluster="c",group="mended",topic="t",tier="standard",team="shop"}', values: "2 0x8" }
      - { series: 'rocketmq_consumergroup_info{cluster="c",group="throws",tier="standard",team="shop"}', values: "1x9" }
      - { series: 'rocketmq_consumergroup_grace_seconds{cluster="c",group="throws"}', values: "240x9" }
      - { series: 'rocketmq_consumergroup_failing_seconds{cluster="c",group="throws"}', values: "300+60x9" }
    promql_expr_test:
      - expr: count by (alertname, group, held) (ALERTS{group!=""})
        eval_time: 2m
        exp_samples:
          - { labels: '{alertname="RocketMQBacklogSustained",group="slow",held="storm"}', value: 1 }
          - { labels: '{alertname="RocketMQConsumersFailing",group="throws",held="storm"}', value: 1 }
      - expr: count by (alertname, group) (ALERTS{group!="",held=""})
        eval_time: 3m
        exp_samples:
          - { labels: '{alertname="RocketMQBacklogSustained",group="slow"}', value: 1 }
          - { labels: '{alertname="RocketMQConsumersFailing",group="throws"}', value: 1 }
      - expr: ALERTS{held="storm"}
        eval_time: 6m
        exp_samples: []
    alert_rule_test:
      - alertname: RocketMQBacklogSustained
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, held: storm, cluster: c, group: slow, topic: t, tier: standard, team: shop }
            exp_annotations:
              summary: A backlog will not clear in time by itself. RocketMQBacklogStorm stands for this page.
              runbook_url: docs/runbooks.md#rocketmqbacklogsustained
