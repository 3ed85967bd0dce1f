apiVersion: 1
providers:
  - name: rocketmq-lag-exporter
    folder: RocketMQ
    type: file
    options:
      path: /etc/grafana/dashboards/rocketmq
