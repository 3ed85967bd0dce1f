# DingTalk, through the bridge prometheus-webhook-dingtalk. The bridge renders the message, so the
# templates are loaded there: see dingtalk-bridge.yaml.
route:
  receiver: pager
  group_by: [alertname, cluster, group]

receivers:
  - name: pager
    webhook_configs:
      - url: http://127.0.0.1:8060/dingtalk/rocketmq/send
