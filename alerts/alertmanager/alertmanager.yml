# Routing for the alerts in ../*.rules.yml. This file goes to Alertmanager; the rules go to Prometheus.
# Replace the webhook URLs, or take receivers from examples/.

templates:
  - templates/*.tmpl

route:
  receiver: tickets
  group_by: [alertname, cluster, group, team]
  group_wait: 1m # lets a page arrive first and inhibit the group's warnings
  group_interval: 5m
  repeat_interval: 12h
  routes:
    # A storm's summary stands for these. One that outlasts the storm fires again without this label.
    - matchers: [held="storm"]
      receiver: nobody

    # A storm's summary changes as groups join and leave it, so it is sent again less often.
    - matchers: [alertname="RocketMQBacklogStorm"]
      receiver: pager
      group_wait: 5s
      group_interval: 3m
      repeat_interval: 4h
      routes: &team_pagers
        # One entry for each team that the exporter's settings name. Others go to the receiver above.
        - matchers: [team="payments"]
          receiver: payments-pager

    # A storm's summary may come one evaluation after its pages, so these wait for it.
    - matchers: [alertname="RocketMQBacklogSustained", tier="standard"]
      receiver: pager
      group_wait: 15s
      group_interval: 1m
      repeat_interval: 4h
      routes: *team_pagers

    - matchers: [severity="critical"]
      receiver: pager
      group_wait: 5s
      group_interval: 1m
      repeat_interval: 4h
      routes: *team_pagers

    - matchers: [severity="warning"]
      receiver: tickets
      routes:
        - matchers: [team="payments"]
          receiver: payments-tickets

    # An old cluster may have hundreds of abandoned groups: one message lists them.
    - matchers: [severity="info"]
      receiver: notices
      group_by: [alertname, cluster]
      group_interval: 1h
      repeat_interval: 3d

inhibit_rules:
  # A storm's summary stands for its team's pages.
  - source_matchers: [alertname="RocketMQBacklogStorm"]
    target_matchers:
      - alertname=~"RocketMQ(BacklogSustained|BacklogSpike|DelayContinues|ConsumersFailing)"
      - severity="critical"
    equal: [cluster, team]

  # Sustained supersedes spike.
  - source_matchers: [alertname="RocketMQBacklogSustained"]
    target_matchers: [alertname=~"RocketMQBacklogSpike|RocketMQDelayContinues"]
    equal: [cluster, group, topic]

  # A page supersedes its group's warnings and notices.
  - source_matchers: [alertname=~"RocketMQ.+", severity="critical", group!=""]
    target_matchers: [alertname=~"RocketMQ.+", severity=~"warning|info"]
    equal: [cluster, group]

  # Losing a whole cluster supersedes losing its brokers.
  - source_matchers: [alertname="RocketMQClusterUnwatched"]
    target_matchers: [alertname="RocketMQBrokerUnreadable"]
    equal: [cluster]

receivers:
  - name: nobody
  - name: pager
    webhook_configs:
      - url: http://127.0.0.1:5001/pager
  - name: tickets
    webhook_configs:
      - url: http://127.0.0.1:5001/tickets
  - name: notices
    webhook_configs:
      - url: http://127.0.0.1:5001/notices
        send_resolved: false
  - name: payments-pager
    webhook_configs:
      - url: http://127.0.0.1:5001/payments-pager
  - name: payments-tickets
    webhook_configs:
      - url: http://127.0.0.1:5001/payments-tickets
