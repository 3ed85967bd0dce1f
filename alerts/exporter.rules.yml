# Blindness: while one of these fires, silence from the other rules does not mean that all is well.
#
# No rule names a scrape job. An exporter is any target that has served the exporter's series.
groups:
  - name: rocketmq-exporter
    interval: 30s
    rules:
      - record: instance:rocketmq_exporter:present
        expr: group by (job, instance) (rocketmq_exporter_build_info or rocketmq_exporter_broker_up)

      - alert: RocketMQExporterAbsent
        expr: absent(instance:rocketmq_exporter:present)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No exporter is being scraped.
          runbook_url: docs/runbooks.md#rocketmqexporterabsent
          description: Prometheus has no series from any rocketmq-lag-exporter, so no new backlog can page.

      - alert: RocketMQClusterUnwatched
        expr: |
          group by (cluster) (last_over_time(cluster:rocketmq_visible:bool[1d]))
          unless on (cluster) job_broker:rocketmq_broker_up:max == 1
          and on () instance:rocketmq_exporter:present
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No exporter can read a cluster.
          runbook_url: docs/runbooks.md#rocketmqclusterunwatched
          description: No exporter is reading any broker of {{ $labels.cluster }}, so no new backlog there can page.

      - alert: RocketMQExporterShardMissing
        expr: cluster:rocketmq_missing_shards:count > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: Some groups have no exporter.
          runbook_url: docs/runbooks.md#rocketmqexportershardmissing
          description: >-
            No working exporter serves {{ $value }} of the shards of {{ $labels.cluster }}, so no new backlog of their groups can page.

      - alert: RocketMQExporterDown
        expr: max by (job, instance) (up) == 0 and last_over_time(instance:rocketmq_exporter:present[1d])
        for: 3m
        labels:
          severity: warning
        annotations:
          summary: An exporter cannot be scraped.
          runbook_url: docs/runbooks.md#rocketmqexporterdown
          description: Prometheus cannot scrape {{ $labels.instance }} of the job {{ $labels.job }}.

      - alert: RocketMQExporterPollingStale
        expr: max by (job, instance) (rocketmq_exporter_polling_up) == 0
        for: 3m
        labels:
          severity: warning
        annotations:
          summary: An exporter answers, but is not polling.
          runbook_url: docs/runbooks.md#rocketmqexporterpollingstale
          description: "{{ $labels.instance }} has no current report, so it serves no group."

      - alert: RocketMQBrokerUnreadable
        expr: count by (cluster, broker) (rocketmq_exporter_broker_up == 0)
        for: 2m
        keep_firing_for: 2m
        labels:
          severity: warning
        annotations:
          summary: A broker's master does not answer the exporter.
          runbook_url: docs/runbooks.md#rocketmqbrokerunreadable
          description: >-
            {{ $value }} of the exporters cannot read {{ $labels.broker }} in {{ $labels.cluster }}.
            A new backlog on its queues may go unseen.

      - alert: RocketMQNameServerDown
        expr: count by (address) (rocketmq_exporter_nameserver_up == 0)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A name server does not answer the exporter.
          runbook_url: docs/runbooks.md#rocketmqnameserverdown
          description: >-
            {{ $value }} of the exporters cannot reach the name server {{ $labels.address }}.
            Known brokers are still polled, but new ones are found only while some name server answers.

      - alert: RocketMQProxyDown
        expr: count by (address) (rocketmq_exporter_proxy_up == 0)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A proxy does not answer the exporter.
          runbook_url: docs/runbooks.md#rocketmqproxydown
          description: >-
            {{ $value }} of the exporters cannot reach the proxy {{ $labels.address }}.
            Lag is still measured, but the consumers behind it are not counted.

      - alert: RocketMQExporterAccessDenied
        expr: count by (address, request) (rocketmq_exporter_access_denied == 1)
        for: 2m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: RocketMQ refuses the exporter's requests.
          runbook_url: docs/runbooks.md#rocketmqexporteraccessdenied
          description: "{{ $labels.address }} refuses the request {{ $labels.request }}. Check the exporter's ACL key and permissions."

      - alert: RocketMQExporterLimitExceeded
        expr: group by (job, instance, limit) (rocketmq_exporter_limit_exceeded == 1)
        for: 5m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: An exporter is past one of its limits, and leaves data out.
          runbook_url: docs/runbooks.md#rocketmqexporterlimitexceeded
          description: "{{ $labels.instance }} is past limits.{{ $labels.limit }}. Raise it, or watch fewer groups on each exporter."

      # A shard may know only its own groups, so every working exporter of the job must agree.
      - alert: RocketMQPolicyUnmatched
        expr: |
          count by (job, match) (rocketmq_exporter_unmatched_policy == 1)
          >= on (job) group_left count by (job) (rocketmq_exporter_polling_up == 1)
        for: 30m
        labels:
          severity: info
        annotations:
          summary: A policy matches no group.
          runbook_url: docs/runbooks.md#rocketmqpolicyunmatched
          description: The policy {{ $labels.match | printf "%q" }} matches no group. If it is misspelt, its group has the default limits.
