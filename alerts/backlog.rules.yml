# Decides whether a backlog will recover, and pages. docs/alerts.md walks through the verdict.
#
# This is one group because its rules run in order. A rule that names itself, or a rule below it,
# reads the previous evaluation: that is how a time or a page is remembered without a long range.
groups:
  - name: rocketmq-backlog
    interval: 15s
    rules:

      # 1. The facts, once for each group and topic.

      - record: group:rocketmq_max_delay_seconds:min
        expr: min by (cluster, group) (rocketmq_consumergroup_max_delay_seconds)

      - record: group:rocketmq_drain_within_seconds:min
        expr: min by (cluster, group) (rocketmq_consumergroup_drain_within_seconds)

      # When a backlog was last scraped. It is read first so that it is never newer than the lag.
      - record: group_topic:rocketmq_backlog_scraped:timestamp
        expr: max by (cluster, group, topic) (timestamp(rocketmq_consumergroup_lag_messages)) and group_topic:rocketmq_backlog_start:timestamp

      # Replicas with only part of a lag: 1 when another has all of it and overrules them, otherwise 0.
      - record: instance:rocketmq_lag_overruled:bool
        expr: |
          (rocketmq_consumergroup_lag_complete == 0)
          + on (cluster, group, topic) group_left max by (cluster, group, topic) (rocketmq_consumergroup_lag_complete)

      - record: group_topic:rocketmq_lag_seconds:max
        expr: max by (cluster, group, topic) (rocketmq_consumergroup_lag_seconds unless instance:rocketmq_lag_overruled:bool == 1)

      - record: group_topic:rocketmq_lag_messages:max
        expr: max by (cluster, group, topic) (rocketmq_consumergroup_lag_messages unless instance:rocketmq_lag_overruled:bool == 1)

      - record: group_topic:rocketmq_produced_messages:rate
        expr: max by (cluster, group, topic) (rate(rocketmq_consumergroup_produced_messages_total[3m]))

      - record: group_topic:rocketmq_consumed_messages:rate
        expr: max by (cluster, group, topic) (rate(rocketmq_consumergroup_consumed_messages_total[3m]))

      # Every replica must agree: one that has just started never saw the group consume.
      - record: group_topic:rocketmq_abandoned:count
        expr: |
          count by (cluster, group, topic) (rocketmq_consumergroup_abandoned == 1)
          >= count by (cluster, group, topic) (rocketmq_consumergroup_lag_messages)

      # 2. What cannot be seen has not recovered.

      # Shards of a cluster that no working exporter serves.
      - record: cluster:rocketmq_missing_shards:count
        expr: |
          max by (cluster) (
            group by (cluster, job, instance) (rocketmq_exporter_broker_up)
            * on (job, instance) group_left max by (job, instance) (rocketmq_exporter_shards)
          )
          - count by (cluster) (
            group by (cluster, shard) (
              group by (cluster, job, instance) (rocketmq_exporter_broker_up == 1 unless on (job, instance) rocketmq_exporter_polling_up == 0)
              * on (job, instance) group_left (shard) topk by (job, instance) (1, rocketmq_exporter_shards)
            )
          )

      - record: job_broker:rocketmq_broker_up:max
        expr: max by (cluster, job, broker) (rocketmq_exporter_broker_up unless on (job, instance) rocketmq_exporter_polling_up == 0)

      # 1 when every shard, and every broker known in the last hour, is being read. Only then does a
      # missing series mean a deleted group. Absent when no exporter reports the cluster.
      - record: cluster:rocketmq_visible:bool
        expr: |
          0 * group by (cluster) (
            cluster:rocketmq_missing_shards:count > 0
            or (
              last_over_time(job_broker:rocketmq_broker_up:max[1h]) unless job_broker:rocketmq_broker_up:max == 1
              and on (cluster) job_broker:rocketmq_broker_up:max
            )
          )
          or group by (cluster) (job_broker:rocketmq_broker_up:max)

      # Pairs that were in trouble and now have partial data, or none while their cluster is not
      # visible. A cluster that nothing has reported for a day is taken to be retired.
      - record: group_topic:rocketmq_backlog:unseen
        expr: |
          group_topic:rocketmq_backlog:troubled and on (cluster, group, topic) instance:rocketmq_lag_overruled:bool == 0
          or (
            group_topic:rocketmq_backlog:troubled
            unless group_topic:rocketmq_lag_seconds:max
            unless on (cluster) (cluster:rocketmq_visible:bool == 1 and cluster:rocketmq_visible:bool offset 2m == 1)
            and on (cluster) last_over_time(cluster:rocketmq_visible:bool[1d])
          )

      # 3. Who is late. Steps 3 to 5 record series only for pairs that are, or nearly are.

      # Age over max-delay, from one half up.
      - record: group_topic:rocketmq_delay:ratio
        expr: group_topic:rocketmq_lag_seconds:max / on (cluster, group) group_left group:rocketmq_max_delay_seconds:min > 0.5

      # The counter catches a spike between two scrapes; the age serves from an exporter's first.
      - record: group_topic:rocketmq_late_seconds:increase3m
        expr: |
          (
            max by (cluster, group, topic) (increase(rocketmq_consumergroup_late_seconds_total[3m]) > 0)
            or 0 * (group_topic:rocketmq_delay:ratio > 1)
          )
          unless group_topic:rocketmq_abandoned:count

      # A late backlog lasts until its age is down to half the limit, so hovering at the limit is one backlog.
      - record: group_topic:rocketmq_backlog_messages:max
        expr: group_topic:rocketmq_lag_messages:max and group_topic:rocketmq_late_seconds:increase3m and group_topic:rocketmq_delay:ratio

      # When it began: at most a minute before it was first seen. Survives five minutes without data.
      - record: group_topic:rocketmq_backlog_start:timestamp
        expr: |
          (group_topic:rocketmq_backlog_start:timestamp or time() - clamp_max(group_topic:rocketmq_lag_seconds:max, 60))
          and (
            group_topic:rocketmq_backlog_messages:max
            or (last_over_time(group_topic:rocketmq_backlog_messages:max[5m]) and group_topic:rocketmq_backlog:unseen)
          )

      # 4. Where it is heading. Age cannot tell: it keeps rising while a burst drains.

      # Messages a second, between two scrapes about a minute apart, whatever the scrape interval.
      - record: group_topic:rocketmq_backlog_growth:rate1m
        expr: |
          (group_topic:rocketmq_backlog_messages:max - group_topic:rocketmq_backlog_messages:max offset 1m)
          / (group_topic:rocketmq_backlog_scraped:timestamp - group_topic:rocketmq_backlog_scraped:timestamp offset 1m > 0)

      # 1 growing, -1 shrinking. Absent for a change under 15% of the consume rate, which may be noise.
      - record: group_topic:rocketmq_backlog_growth:sign
        expr: |
          sgn(group_topic:rocketmq_backlog_growth:rate1m)
          and abs(group_topic:rocketmq_backlog_growth:rate1m) > 0.15 * group_topic:rocketmq_consumed_messages:rate

      - record: group_topic:rocketmq_drain_seconds:estimate
        expr: group_topic:rocketmq_backlog_messages:max / -(group_topic:rocketmq_backlog_growth:rate1m < 0)

      # Present while it will be gone by its deadline: four minutes of disturbance, then drain-within.
      - record: group_topic:rocketmq_drain_seconds:in_time
        expr: |
          group_topic:rocketmq_drain_seconds:estimate
          < group_topic:rocketmq_backlog_start:timestamp + 4 * 60 - time()
            + on (cluster, group) group_left group:rocketmq_drain_within_seconds:min

      # When it was last clearly shrinking, and fast enough. Until then, its start.
      - record: group_topic:rocketmq_backlog_progress:timestamp
        expr: |
          (
            time() + 0 * (group_topic:rocketmq_drain_seconds:in_time and group_topic:rocketmq_backlog_growth:sign < 0)
            or group_topic:rocketmq_backlog_progress:timestamp
            or group_topic:rocketmq_backlog_start:timestamp
          )
          and group_topic:rocketmq_backlog_start:timestamp

      # How often it has changed direction: even while growing, odd while shrinking.
      - record: group_topic:rocketmq_backlog_turns:count
        expr: |
          (
            group_topic:rocketmq_backlog_turns:count
              + (group_topic:rocketmq_backlog_turns:count % 2 != bool (group_topic:rocketmq_backlog_growth:sign < bool 0))
            or group_topic:rocketmq_backlog_turns:count
            or 0 * group_topic:rocketmq_backlog_start:timestamp
          )
          and group_topic:rocketmq_backlog_start:timestamp

      # 5. The verdict. Either of these makes a backlog sustained.

      # It is not draining in time, and has made no progress for 330 s: four minutes of disturbance,
      # and 90 s to see it turn. The clock is the latest scrape, so a slow scrape cannot cut that short.
      - record: group_topic:rocketmq_backlog:not_draining
        expr: |
          group_topic:rocketmq_backlog_scraped:timestamp - group_topic:rocketmq_backlog_progress:timestamp >= 330
          and group_topic:rocketmq_backlog_growth:rate1m
          unless group_topic:rocketmq_drain_seconds:in_time

      # It keeps looking like recovery, yet after ten minutes it is growing a third time, to a new high.
      - record: group_topic:rocketmq_backlog:relapsing
        expr: |
          group_topic:rocketmq_backlog_turns:count >= 4
          and time() - group_topic:rocketmq_backlog_start:timestamp >= 10 * 60
          and group_topic:rocketmq_backlog_messages:max >= max_over_time(group_topic:rocketmq_backlog_messages:max[30m])

      # 6. The state, and the pages.

      # 0 on time, 1 spike, 2 sustained. Sustained lasts until the backlog has been gone for three minutes.
      - record: group_topic:rocketmq_backlog:state
        expr: |
          (
            2 + 0 * (group_topic:rocketmq_backlog:not_draining or group_topic:rocketmq_backlog:relapsing)
            or (group_topic:rocketmq_backlog:troubled == 2 and last_over_time(group_topic:rocketmq_backlog_messages:max[3m]))
            or group_topic:rocketmq_backlog:unseen > 0
            or 1 + 0 * group_topic:rocketmq_late_seconds:increase3m
            or 0 * group_topic:rocketmq_lag_seconds:max
          )
          unless group_topic:rocketmq_abandoned:count

      # The oldest message has under six hours left, and has used three quarters of the retention.
      - record: group_topic:rocketmq_retention_seconds:low
        expr: |
          (
            min by (cluster, group, topic) (last_over_time(rocketmq_consumergroup_retention_remaining_seconds[2m])) < 6 * 3600
              < group_topic:rocketmq_lag_seconds:max / 3
            or (group_topic:rocketmq_retention_seconds:low and group_topic:rocketmq_backlog:unseen)
          )
          unless group_topic:rocketmq_abandoned:count

      # The state of the few pairs that the next evaluation must remember.
      - record: group_topic:rocketmq_backlog:troubled
        expr: group_topic:rocketmq_backlog:state > 0 or 0 * group_topic:rocketmq_retention_seconds:low

      # One series for each group even while replicas disagree, and kept as long as a page needs its labels.
      - record: group:rocketmq_policy:info
        expr: |
          topk by (cluster, group) (1, group by (cluster, group, tier, team) (rocketmq_consumergroup_info))
          or on (cluster, group) (group:rocketmq_policy:info and on (cluster, group) group_topic:rocketmq_backlog:troubled)

      - alert: RocketMQBacklogSustained
        expr: (group_topic:rocketmq_backlog:troubled == 2) * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        labels:
          severity: critical
        annotations:
          summary: A backlog will not clear in time by itself.
          runbook_url: docs/runbooks.md#rocketmqbacklogsustained
          # One query for all the numbers, because this runs for every page at every evaluation.
          description: &numbers |-
            {{- $lag := "" }}{{ $age := "" }}{{ $in := "" }}{{ $out := "" }}{{ $trend := "" }}{{ $late := "" }}{{ $partial := "" }}
            {{- $names := "lag_messages:max|lag_seconds:max|produced_messages:rate|consumed_messages:rate|backlog_growth:rate1m|drain_seconds:estimate|late_seconds:increase3m|backlog:unseen" }}
            {{- range printf "{__name__=~%q,cluster=%q,group=%q,topic=%q}" (reReplaceAll "[^|]+" "group_topic:rocketmq_$0" $names) $labels.cluster $labels.group $labels.topic | query }}
              {{- $name := .Labels.__name__ }}{{ $duration := printf "%.0f" .Value | humanizeDuration }}
              {{- if eq $name "group_topic:rocketmq_lag_messages:max" }}{{ $lag = printf "%.0f" .Value }}
              {{- else if eq $name "group_topic:rocketmq_lag_seconds:max" }}{{ $age = print ", and the oldest message has waited " $duration }}
              {{- else if eq $name "group_topic:rocketmq_produced_messages:rate" }}{{ $in = printf " Arriving: %.1f/s." .Value }}
              {{- else if eq $name "group_topic:rocketmq_consumed_messages:rate" }}{{ $out = printf " Consumed: %.1f/s." .Value }}
              {{- else if eq $name "group_topic:rocketmq_drain_seconds:estimate" }}{{ $trend = print " Time to drain: " $duration "." }}
              {{- else if eq $name "group_topic:rocketmq_backlog_growth:rate1m" }}{{ if ge .Value 0.0 }}{{ $trend = " It is not draining." }}{{ end }}
              {{- else if eq $name "group_topic:rocketmq_late_seconds:increase3m" }}{{ if gt .Value 0.5 }}{{ $late = print " Late for about " $duration " of the last 3m." }}{{ end }}
              {{- else }}{{ $partial = " Some queues cannot be read, so these are last known values." }}
              {{- end }}
            {{- end -}}
            {{ $labels.group }} on {{ $labels.topic }}
            {{- if $lag }} has a lag of {{ $lag }}{{ $age }}.{{ $in }}{{ $out }}{{ or $trend $late }}{{ $partial }}
            {{- else }} has no current data. The page stays until the group is seen to have recovered or gone.
            {{- end }}
          # The leading cause alone, for titles. The advice covers every cause.
          cause: &cause |-
            {{- $causes := printf "rocketmq_consumergroup_cause{cluster=%q,group=%q" $labels.cluster $labels.group -}}
            {{- with query (print $causes ",cause!~'draining|failing|surplus_consumers|unknown'} == 1 or on () " $causes "} == 1") }}
              {{- sortByLabel "cause" . | first | label "cause" }}
            {{- else }}{{ with printf "rocketmq_consumergroup_recent_cause{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}
              {{- sortByLabel "cause" . | first | label "cause" }}
            {{- else }}unknown{{ end }}{{ end }}
          advice: &advice |-
            {{- $group := printf "{cluster=%q,group=%q}" $labels.cluster $labels.group -}}
            {{- $pair := printf "{cluster=%q,group=%q,topic=%q}" $labels.cluster $labels.group $labels.topic -}}
            {{- range $i, $found := query (print "group by (cause) (rocketmq_consumergroup_cause" $group " == 1)") | sortByLabel "cause" }}
              {{- $cause := $found.Labels.cause }}{{ if $i }} {{ end }}[{{ $cause }}]

              {{- if eq $cause "slow_consume" }} The listener is slow
                {{- range query (print "max(rocketmq_consumergroup_consume_time_seconds" $group ")") }}, at {{ .Value | humanizeDuration }} a message{{ end }}.
                {{- range query (print "topk(1, rocketmq_consumergroup_threads" $group " > 0 unless on (state) label_replace(vector(1), 'state', 'idle', '', ''))") }} Its threads are mostly
                  {{- if eq .Labels.state "network" }} waiting on the network (database, cache, RPC or HTTP)
                  {{- else if eq .Labels.state "lock" }} waiting for a lock
                  {{- else }} {{ .Labels.state }}{{ end }}.
                {{- end }} More threads will not help: fix what takes the time.

              {{- else if eq $cause "too_few_threads" }} Consume time is normal, but concurrency is short.
                {{- range query (print "max(rocketmq_consumergroup_consume_threads" $group ")") }} Threads now: {{ .Value }}.{{ end }}
                {{- range query (print "max(rocketmq_consumergroup_consume_threads_needed" $group ")") }} Threads needed over all instances: {{ .Value }}.{{ end }} Raise consumeThreadMin step by step.
                {{- range query (print "max(rocketmq_consumergroup_queues" $pair ") - max(rocketmq_consumergroup_consumers" $pair ")") }}
                  {{- if gt .Value 0.0 }} Its queues can use {{ .Value }} more instance{{ if gt .Value 1.0 }}s{{ end }}.
                  {{- else }} More instances would get no queue.{{ end }}
                {{- end }}

              {{- else if eq $cause "stuck_queue" "hot_queue" "unowned_queue" }}
                {{- if eq $cause "stuck_queue" }} A queue has stopped moving: find the message that hangs or keeps failing.
                {{- else if eq $cause "hot_queue" }} One queue gets far more than its share: spread the producers' sharding keys.
                {{- else }} A queue has no owner: check the members' subscriptions, client ids and allocation strategy.{{ end }}
                {{- range query (print "topk(1, rocketmq_consumergroup_queue_lag_seconds" $pair ")") }} The oldest is queue {{ .Labels.queue }} on {{ .Labels.broker }}
                  {{- range query (printf "topk(1, rocketmq_consumergroup_queue_owner{cluster=%q,group=%q,topic=%q,broker=%q,queue=%q})" $labels.cluster $labels.group $labels.topic .Labels.broker .Labels.queue) }}, held by {{ .Labels.client }}{{ end }}.
                {{- end }}

              {{- else if eq $cause "no_consumers" }} No consumer is connected: start the application, or find why it cannot connect.
              {{- else if eq $cause "failing" }} The listener is failing messages: read its errors.
              {{- else if eq $cause "subscription_mismatch" }} Members subscribe to different topics or tags: give them all the same subscription.
              {{- else if eq $cause "duplicate_client_id" }} Members share a client id: give each its own instanceName.
              {{- else if eq $cause "surplus_consumers" }} Some members have no queue, so more instances will not help.
              {{- else if eq $cause "draining" }} The consumers work normally and outpace the traffic: add capacity if that is too slow.
              {{- else }} The evidence shows no cause: run the diagnose command.
              {{- end }}
            {{- else }}
              {{- with query (print "group by (cause) (rocketmq_consumergroup_recent_cause" $group ")") | sortByLabel "cause" -}}
                The delay is over. While it lasted:{{ range . }} [{{ .Labels.cause }}]{{ end }}. The runbook has a section for each cause.
              {{- else }}No cause is reported: run the diagnose command.
              {{- end }}
            {{- end }}

      # Keeps firing beside a sustained page, where Alertmanager inhibits it, so it never reads as resolved.
      - alert: RocketMQBacklogSpike
        expr: |
          (group_topic:rocketmq_backlog:troubled > 0)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info{tier="latency-sensitive"}
        labels:
          severity: critical
        annotations:
          summary: A latency-sensitive group has had a late message.
          runbook_url: docs/runbooks.md#rocketmqbacklogspike
          description: *numbers
          cause: *cause
          advice: *advice

      - alert: RocketMQMessagesExpiring
        expr: round(group_topic:rocketmq_retention_seconds:low) * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        keep_firing_for: 5m
        labels:
          severity: critical
        annotations:
          summary: The broker will soon delete messages that have not been consumed.
          runbook_url: docs/runbooks.md#rocketmqmessagesexpiring
          description: >-
            The oldest message waiting for {{ $labels.group }} on {{ $labels.topic }} has about
            {{ $value | humanizeDuration }} of retention left, or less if the disk fills.
            Raise fileReservedTime on the brokers, then clear the backlog.
          cause: *cause
          advice: *advice
