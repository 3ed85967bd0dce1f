# The pages. The exporter decides whether a backlog will recover, and serves the words for it; these
# rules decide who is woken. docs/alerts.md explains both.
#
# The two backlog pages have one shape. A replica that is sure raises the page. So do last known
# values, and a firing page stays, until the backlog is seen to have recovered by a replica that knows
# every broker of the last hour, or its group is deleted while every broker and shard is being read.
#
# A page that begins under a storm's summary has a second rule, with the label held and hardly any
# text, because Prometheus parses every label and text of every firing alert at each evaluation.
groups:
  - name: rocketmq-pages
    interval: 10s
    rules:
      # The backlogs that are sustained, or were when they were last seen.
      - record: group_topic:rocketmq_sustained:kept
        expr: |
          max by (cluster, group, topic, tier, team) (
            rocketmq_consumergroup_backlog_state == 2 unless on (job, instance, cluster, group, topic) rocketmq_consumergroup_backlog_provisional
            or on (cluster, group, topic) (
              (rocketmq_consumergroup_backlog_state == 2 or on (cluster, group, topic) group_topic:rocketmq_sustained:kept)
              unless on (cluster, group, topic) (  # recovered
                (rocketmq_consumergroup_backlog_state < 2 unless on (job, instance, cluster, group, topic) rocketmq_consumergroup_backlog_provisional or rocketmq_consumergroup_abandoned)
                and on (job, instance, cluster) count by (job, instance, cluster) (rocketmq_exporter_broker_up) >= on (cluster) group_left ()
                  count by (cluster) (group by (cluster, broker) (rocketmq_exporter_broker_up or max_over_time(rocketmq_exporter_broker_up[1h]) == 1))
              )
              unless on (cluster, group, topic) (  # deleted
                (group_topic:rocketmq_sustained:kept unless on (cluster, group, topic) rocketmq_consumergroup_lag_complete)
                and on (cluster) sum by (cluster) (max by (cluster, shard) (rocketmq_exporter_broker_coverage)) + 0.001 >
                  count by (cluster) (group by (cluster, broker) (rocketmq_exporter_broker_up or max_over_time(rocketmq_exporter_broker_up[1h]) == 1))
              )
              and on (cluster) last_over_time(rocketmq_exporter_broker_coverage[1d])  # not retired
              unless on (cluster) (rocketmq_exporter_cluster_renamed unless on (cluster) (last_over_time(rocketmq_exporter_cluster_info[1d]) unless on (cluster, deployment) rocketmq_exporter_cluster_renamed))  # renamed
            )
          ) unless on (cluster, group, topic) rocketmq_consumergroup_backlog_state{tier="best-effort"}

      # The same for groups whose messages fail. Those advance the offset, so no backlog shows them.
      - record: group:rocketmq_failing:kept
        expr: |
          topk by (cluster, group) (1, max by (cluster, group, tier, team) (
            rocketmq_consumergroup_info and on (cluster, group) rocketmq_consumergroup_failing_seconds > rocketmq_consumergroup_grace_seconds
            or rocketmq_consumergroup_info{tier="latency-sensitive"} and on (cluster, group) rocketmq_consumergroup_failing_seconds > 60
            or on (cluster, group) (
              ALERTS{alertname="RocketMQConsumersFailing",alertstate="firing"} and on (cluster, group) rocketmq_consumergroup_failing_seconds
              or ALERTS{alertname="RocketMQConsumersFailing",alertstate="firing"} and on (cluster) last_over_time(rocketmq_exporter_broker_coverage[1d])
                unless on (cluster) (rocketmq_exporter_broker_coverage > 0 or rocketmq_exporter_cluster_renamed)
            )
          ))

      # How many of a team's groups are paging, during a storm. The pages read this and not ALERTS, which Prometheus
      # does not write at first after a start: every page would then begin in full, and stay so.
      - record: team:rocketmq_storm_groups:count
        expr: |
          count by (cluster, team) (group by (cluster, group, team) (
            rocketmq_consumergroup_backlog_state{tier!="best-effort"} == 2
            or rocketmq_consumergroup_backlog_state{tier="latency-sensitive"} > 0
            or group:rocketmq_failing:kept{tier!="best-effort"}
            or ALERTS{alertname=~"RocketMQ(BacklogSustained|BacklogSpike|ConsumersFailing)",severity="critical"}
          )) >= 5
          and on (cluster) count by (cluster) (group by (cluster, group) (
            rocketmq_consumergroup_backlog_state > 0 or rocketmq_consumergroup_failing_seconds
            or ALERTS{alertname=~"RocketMQ(BacklogSustained|BacklogSpike|ConsumersFailing)"}
          )) >= 50

      # Stands for a team's pages when many groups fall behind together, and Alertmanager inhibits those.
      # The label "groups" makes it a new alert when one more joins, so that no page goes untold.
      # It comes before the pages, because Alertmanager sends at once a page that was long on its way, unless it is already inhibited.
      - alert: RocketMQBacklogStorm
        expr: max by (cluster, team) (team:rocketmq_storm_groups:count)
        labels:
          severity: critical
          groups: '{{ $value | printf "%.0f" }}'
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}大量消费组同时出现堆积。{{ else }}Many groups have fallen behind together.{{ end }}
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqbacklogstorm'
          group_url: |-
            {{- with printf "rocketmq_exporter_runbooks and on (job, instance) rocketmq_exporter_broker_coverage{cluster=%q}" $labels.cluster | query }}
              {{- first . | label "url" | reReplaceAll "docs/[^/]*$" "" }}{{ with $labels.team }}?q={{ print "team:" . | urlquery }}{{ end }}
            {{- end }}
          description: |-
            {{- $zh := query "rocketmq_exporter_runbooks{language='zh-CN'}" }}
            {{- if $zh }}{{ $value }} 个消费组同时告警，已合并为这一条。{{ else }}{{ $value }} groups are paging at once, and this one page stands for them.{{ end }}
            {{- range $i, $group := query (printf "sort_desc(topk(8, max by (group) (3 * rocketmq_consumergroup_backlog_state{cluster=%q,team=%q,tier='latency-sensitive'} or rocketmq_consumergroup_backlog_state{cluster=%[1]q,team=%[2]q,tier='standard'}) > 0))" $labels.cluster $labels.team) }}
              {{- if $i }},{{ else if $zh }}其中有：{{ else }} Among them:{{ end }} {{ .Labels.group }}
            {{- end }}
          description_zh: |-
            {{- $value }} 个消费组同时告警，已合并为这一条。
            {{- range $i, $group := query (printf "sort_desc(topk(8, max by (group) (3 * rocketmq_consumergroup_backlog_state{cluster=%q,team=%q,tier='latency-sensitive'} or rocketmq_consumergroup_backlog_state{cluster=%[1]q,team=%[2]q,tier='standard'}) > 0))" $labels.cluster $labels.team) }}
              {{- if $i }},{{ else }}其中有：{{ end }} {{ .Labels.group }}
            {{- end }}
          # The three commonest known causes, each with how many groups have it and the advice for one of them.
          advice: |-
            {{- $of := printf "rocketmq_consumergroup_finding{cluster=%q,team=%q,preferred='true',cause" $labels.cluster $labels.team }}
            {{- range $i, $cause := query (print "sort_desc(topk(3, count by (cause) (group by (cause, group) (" $of "!~'surplus_consumers|unknown'} == 1))))") }}
              {{- range query (printf "topk(1, %s=%q} == 1)" $of .Labels.cause) }}
                {{- $text := print (or (and $i "\n\n") "") "[" .Labels.cause " ×" $cause.Value "] " .Labels.group ": " .Labels.evidence " " .Labels.remedy }}
                {{- range query (printf "max by (fact, unit) (rocketmq_consumergroup_fact{cluster=%q,group=%q,fact=~'.+[.].+'})" $labels.cluster .Labels.group) }}
                  {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
                  {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
                {{- end }}{{ $text }}
              {{- end }}
            {{- else }}No cause is known yet. Look for something that these groups share, such as a database or a broker.{{ end }}
          advice_zh: |-
            {{- $of := printf "rocketmq_consumergroup_finding{cluster=%q,team=%q,language='zh-CN',cause" $labels.cluster $labels.team }}
            {{- range $i, $cause := query (print "sort_desc(topk(3, count by (cause) (group by (cause, group) (" $of "!~'surplus_consumers|unknown'} == 1))))") }}
              {{- range query (printf "topk(1, %s=%q} == 1)" $of .Labels.cause) }}
                {{- $text := print (or (and $i "\n\n") "") "[" .Labels.cause " ×" $cause.Value "] " .Labels.group ": " .Labels.evidence .Labels.remedy }}
                {{- range query (printf "max by (fact, unit) (rocketmq_consumergroup_fact{cluster=%q,group=%q,fact=~'.+[.].+'})" $labels.cluster .Labels.group) }}
                  {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
                  {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
                {{- end }}{{ $text }}
              {{- end }}
            {{- else }}原因尚不明确。请排查这些消费组共用的依赖，例如数据库或 Broker。{{ end }}

      # A sure verdict does not wait for the recorded series, which some engines show one evaluation late. Among 50 backlogs
      # it does: a scrape that lands between two rules would begin hundreds of pages in full, ahead of their summary.
      - alert: RocketMQBacklogSustained
        expr: |
          topk by (cluster, group, topic) (1, max by (cluster, group, topic, tier, team) (
            (
              rocketmq_consumergroup_backlog_state == 2 unless on (job, instance, cluster, group, topic) rocketmq_consumergroup_backlog_provisional
                unless on (cluster) count by (cluster) (rocketmq_consumergroup_backlog_state > 0) >= 50
              or on (cluster, group, topic) group_topic:rocketmq_sustained:kept
            )
            unless on (cluster, group, topic) (  # held
              group_topic:rocketmq_sustained:kept and on (cluster, team) team:rocketmq_storm_groups:count
              unless on (cluster, group, topic) ALERTS{alertname="RocketMQBacklogSustained",held=""}
            )
          )) unless on (cluster, group, topic) rocketmq_consumergroup_backlog_state{tier="best-effort"}
        labels:
          severity: critical
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}堆积无法按时自行消化。{{ else }}A backlog will not clear in time by itself.{{ end }}
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqbacklogsustained{{ end }}
          group_url: &group_url |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "page" }}{{ end }}
          dashboard_url: &dashboard_url |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "dashboard" }}{{ end }}
          # Each text takes the exporter's sentences, and puts its numbers where they have {braces}. A finding's numbers are
          # picked by the dot in their names: to match an empty topic, Prometheus would go through every topic's series.
          description: &description |-
            {{- $of := printf "{cluster=%q,group=%q,topic=%q" $labels.cluster $labels.group $labels.topic }}
            {{- $text := printf "%s on %s has no current data. The page stays until the group is seen to have recovered or gone." $labels.group $labels.topic }}
            {{- range query (print "topk(1, rocketmq_consumergroup_outlook" $of ",preferred='true'})") }}{{ $text = .Labels.text }}{{ end }}
            {{- range query (print "max by (fact, unit) (rocketmq_consumergroup_fact" $of "})") }}
              {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
              {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
            {{- end }}{{ $text }}
          description_zh: &description_zh |-
            {{- $of := printf "{cluster=%q,group=%q,topic=%q" $labels.cluster $labels.group $labels.topic }}
            {{- $text := printf "消费组 %s 在 Topic %s 上没有最新数据。确认它已恢复或已删除之前，告警会一直保持。" $labels.group $labels.topic }}
            {{- range query (print "topk(1, rocketmq_consumergroup_outlook" $of ",language='zh-CN'})") }}{{ $text = .Labels.text }}{{ end }}
            {{- range query (print "max by (fact, unit) (rocketmq_consumergroup_fact" $of "})") }}
              {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
              {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
            {{- end }}{{ $text }}
          cause: &cause |-
            {{- with printf "bottomk(1, rocketmq_consumergroup_finding{cluster=%q,group=%q})" $labels.cluster $labels.group | query }}
              {{- first . | label "cause" }}
            {{- else }}unknown{{ end }}
          advice: &advice |-
            {{- $of := printf "{cluster=%q,group=%q" $labels.cluster $labels.group }}{{ $text := "No cause is reported: run the diagnose command." }}
            {{- range $i, $found := query (print "sort(bottomk by (cause) (1, rocketmq_consumergroup_finding" $of ",preferred='true'}))") }}
              {{- $text = print (or (and $i (print $text " ")) "") "[" .Labels.cause "] " .Labels.evidence " " .Labels.remedy }}
            {{- end }}
            {{- range query (print "max by (fact, unit) (rocketmq_consumergroup_fact" $of ",fact=~'.+[.].+'})") }}
              {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
              {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
            {{- end }}{{ $text }}
          advice_zh: &advice_zh |-
            {{- $of := printf "{cluster=%q,group=%q" $labels.cluster $labels.group }}{{ $text := "原因不明，请运行 diagnose 命令。" }}
            {{- range $i, $found := query (print "sort(bottomk by (cause) (1, rocketmq_consumergroup_finding" $of ",language='zh-CN'}))") }}
              {{- $text = print (or (and $i (print $text " ")) "") "[" .Labels.cause "] " .Labels.evidence .Labels.remedy }}
            {{- end }}
            {{- range query (print "max by (fact, unit) (rocketmq_consumergroup_fact" $of ",fact=~'.+[.].+'})") }}
              {{- $number := printf "%.15g" .Value }}{{ if .Labels.unit }}{{ $number = humanizeDuration .Value }}{{ end }}
              {{- $text = reReplaceAll (print "[{]" .Labels.fact "[}]") $number $text }}
            {{- end }}{{ $text }}

      - alert: RocketMQBacklogSustained
        expr: |
          topk by (cluster, group, topic) (1, group_topic:rocketmq_sustained:kept and on (cluster, team) team:rocketmq_storm_groups:count)
          unless on (cluster, group, topic) ALERTS{alertname="RocketMQBacklogSustained",held=""}
        labels: &held
          severity: critical
          held: storm
        annotations:
          summary: A backlog will not clear in time by itself. RocketMQBacklogStorm stands for this page.
          runbook_url: docs/runbooks.md#rocketmqbacklogsustained

      - alert: RocketMQBestEffortBacklog
        expr: topk by (cluster, group, topic) (1, max by (cluster, group, topic, tier, team) (rocketmq_consumergroup_backlog_state{tier="best-effort"} == 2))
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: A best-effort group's backlog will not clear in time by itself.
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqbesteffortbacklog{{ end }}
          group_url: *group_url
          dashboard_url: *dashboard_url
          description: *description
          description_zh: *description_zh
          cause: *cause
          advice: *advice
          advice_zh: *advice_zh

      # Keeps firing beside a sustained page, where Alertmanager inhibits it, so it never reads as resolved.
      - alert: RocketMQBacklogSpike
        expr: |
          topk by (cluster, group, topic) (1, max by (cluster, group, topic, tier, team) (
            rocketmq_consumergroup_backlog_state{tier="latency-sensitive"} > 0 unless on (job, instance, cluster, group, topic) rocketmq_consumergroup_backlog_provisional
            or on (cluster, group, topic) (
              (rocketmq_consumergroup_backlog_state{tier="latency-sensitive"} > 0 or on (cluster, group, topic) ALERTS{alertname="RocketMQBacklogSpike",alertstate="firing"})
              unless on (cluster, group, topic) (  # recovered
                (rocketmq_consumergroup_backlog_state == 0 unless on (job, instance, cluster, group, topic) rocketmq_consumergroup_backlog_provisional or rocketmq_consumergroup_abandoned)
                and on (job, instance, cluster) count by (job, instance, cluster) (rocketmq_exporter_broker_up) >= on (cluster) group_left ()
                  count by (cluster) (group by (cluster, broker) (rocketmq_exporter_broker_up or max_over_time(rocketmq_exporter_broker_up[1h]) == 1))
              )
              unless on (cluster, group, topic) (  # deleted
                (ALERTS{alertname="RocketMQBacklogSpike",alertstate="firing"} unless on (cluster, group, topic) rocketmq_consumergroup_lag_complete)
                and on (cluster) sum by (cluster) (max by (cluster, shard) (rocketmq_exporter_broker_coverage)) + 0.001 >
                  count by (cluster) (group by (cluster, broker) (rocketmq_exporter_broker_up or max_over_time(rocketmq_exporter_broker_up[1h]) == 1))
              )
              and on (cluster) last_over_time(rocketmq_exporter_broker_coverage[1d])  # not retired
              unless on (cluster) (rocketmq_exporter_cluster_renamed unless on (cluster) (last_over_time(rocketmq_exporter_cluster_info[1d]) unless on (cluster, deployment) rocketmq_exporter_cluster_renamed))  # renamed
            )
          ))
        labels:
          severity: critical
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}延迟敏感消费组出现了消费延迟。{{ else }}A latency-sensitive group has had a late message.{{ end }}
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqbacklogspike{{ end }}
          group_url: *group_url
          dashboard_url: *dashboard_url
          description: *description
          description_zh: *description_zh
          cause: *cause
          advice: *advice
          advice_zh: *advice_zh

      # An alert that is already firing is not sent again, so what follows a spike's page needs one of its own.
      - alert: RocketMQDelayContinues
        expr: |
          topk by (cluster, group, topic) (1, max by (cluster, group, topic, tier, team) (
            rocketmq_consumergroup_backlog_state{tier="latency-sensitive"}
            and on (job, instance, cluster, group, topic) rocketmq_consumergroup_delay_continues
            unless on (job, instance, cluster, group, topic) (
              rocketmq_consumergroup_backlog_provisional and on (cluster, group, topic) rocketmq_consumergroup_backlog_state == 0
            )
          ))
        labels:
          severity: critical
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}延迟敏感消费组的延迟仍在持续，或再次出现。{{ else }}A latency-sensitive group is still late, or late again.{{ end }}
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqdelaycontinues{{ end }}
          group_url: *group_url
          dashboard_url: *dashboard_url
          description: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" -}}
            消费组 {{ $labels.group }} 在 Topic {{ $labels.topic }} 上的延迟在首次告警之后仍在持续，或再次出现。
            {{- else -}}
            The delay of {{ $labels.group }} on {{ $labels.topic }} has gone on, or come back, since its first page.
            {{- end }}
          description_zh: 消费组 {{ $labels.group }} 在 Topic {{ $labels.topic }} 上的延迟在首次告警之后仍在持续，或再次出现。
          cause: *cause
          advice: *advice
          advice_zh: *advice_zh

      - alert: RocketMQConsumersFailing
        expr: |
          group:rocketmq_failing:kept
          unless on (cluster, group) (  # held
            group:rocketmq_failing:kept{tier!="best-effort"} and on (cluster, team) team:rocketmq_storm_groups:count
            unless on (cluster, group) ALERTS{alertname="RocketMQConsumersFailing",held=""}
          )
        keep_firing_for: 2m
        labels:
          severity: &page_or_ticket '{{ if eq $labels.tier "best-effort" }}warning{{ else }}critical{{ end }}'
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}消费组的大部分消息消费失败。{{ else }}Most of a group's messages are failing.{{ end }}
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqconsumersfailing{{ end }}
          group_url: *group_url
          dashboard_url: *dashboard_url
          description: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" -}}
            消费组 {{ $labels.group }} 的大部分消息消费失败。这些消息不会表现为堆积，重试次数用完后会进入死信队列。
            {{- else -}}
            The listener of {{ $labels.group }} fails most of its messages. They show as no backlog, and become dead letters once their retries are used up.
            {{- end }}
          description_zh: 消费组 {{ $labels.group }} 的大部分消息消费失败。这些消息不会表现为堆积，重试次数用完后会进入死信队列。
          cause: *cause
          advice: *advice
          advice_zh: *advice_zh

      - alert: RocketMQConsumersFailing
        expr: |
          group:rocketmq_failing:kept{tier!="best-effort"} and on (cluster, team) team:rocketmq_storm_groups:count
          unless on (cluster, group) ALERTS{alertname="RocketMQConsumersFailing",held=""}
        keep_firing_for: 2m
        labels: *held
        annotations:
          summary: Most of a group's messages are failing. RocketMQBacklogStorm stands for this page.
          runbook_url: docs/runbooks.md#rocketmqconsumersfailing

  # Series for dashboards and for your own rules, once for each group and topic whatever the replicas.
  - name: rocketmq-backlog
    interval: 15s
    rules:
      - record: group:rocketmq_max_delay_seconds:min
        expr: min by (cluster, group) (rocketmq_consumergroup_max_delay_seconds)

      - record: group:rocketmq_drain_within_seconds:min
        expr: min by (cluster, group) (rocketmq_consumergroup_drain_within_seconds)

      - record: cluster:rocketmq_known_brokers:count
        expr: count by (cluster) (group by (cluster, broker) (rocketmq_exporter_broker_up or max_over_time(rocketmq_exporter_broker_up[1h]) == 1))

      # Replicas with only part of a lag, while another that knows every broker has all of it.
      - record: instance:rocketmq_lag_overruled:bool
        expr: |
          group by (job, instance, cluster, group, topic) (
            rocketmq_consumergroup_lag_complete == 0
            and on (cluster, group, topic) (
              rocketmq_consumergroup_lag_complete == 1
              and on (job, instance, cluster) count by (job, instance, cluster) (rocketmq_exporter_broker_up)
                >= on (cluster) group_left () cluster:rocketmq_known_brokers:count
            )
          )

      - record: group_topic:rocketmq_lag_seconds:max
        expr: |
          max by (cluster, group, topic) (
            rocketmq_consumergroup_lag_seconds unless on (job, instance, cluster, group, topic) instance:rocketmq_lag_overruled:bool
          )

      - record: group_topic:rocketmq_lag_messages:max
        expr: |
          max by (cluster, group, topic) (
            rocketmq_consumergroup_lag_messages unless on (job, instance, cluster, group, topic) instance:rocketmq_lag_overruled:bool
          )

      - record: group_topic:rocketmq_produced_messages:rate
        expr: max by (cluster, group, topic) (rate(rocketmq_consumergroup_produced_messages_total[3m]))

      - record: group_topic:rocketmq_consumed_messages:rate
        expr: max by (cluster, group, topic) (rate(rocketmq_consumergroup_consumed_messages_total[3m]))

      - record: group_topic:rocketmq_backlog_growth:rate1m
        expr: max by (cluster, group, topic) (rocketmq_consumergroup_backlog_growth_messages_per_second)

      - record: group_topic:rocketmq_drain_seconds:estimate
        expr: max by (cluster, group, topic) (rocketmq_consumergroup_backlog_drain_seconds)

      # Every replica must agree: one that has just started never saw the group consume.
      - record: group_topic:rocketmq_abandoned:count
        expr: |
          count by (cluster, group, topic) (rocketmq_consumergroup_abandoned == 1)
          >= count by (cluster, group, topic) (rocketmq_consumergroup_lag_messages and on (cluster, group, topic) rocketmq_consumergroup_abandoned)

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

      # 1 when every shard, and every broker known in the last hour, is being read. Absent when no exporter reports the cluster.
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

      # Clusters that were reported in the last day, and are not fully visible now.
      - record: cluster:rocketmq_partly_unseen:bool
        expr: |
          group by (cluster) (last_over_time(cluster:rocketmq_visible:bool[1d]) unless on (cluster) cluster:rocketmq_visible:bool == 1)
          unless on (cluster) cluster:rocketmq_renamed:bool

      # 0 on time, 1 spike, 2 sustained. It follows the sustained page, and keeps a spike while nothing can be seen.
      - record: group_topic:rocketmq_backlog:state
        expr: |
          max by (cluster, group, topic) (
            2 * ALERTS{alertname="RocketMQBacklogSustained",alertstate="firing"}
            or on (cluster, group, topic) (
              rocketmq_consumergroup_backlog_state unless on (job, instance, cluster, group, topic) instance:rocketmq_lag_overruled:bool
            )
            or on (cluster, group, topic) (group_topic:rocketmq_backlog:state == 1 and on (cluster) cluster:rocketmq_partly_unseen:bool)
          )
          unless on (cluster, group, topic) group_topic:rocketmq_abandoned:count

      # The oldest message has under six hours left, and has used three quarters of the retention.
      - record: group_topic:rocketmq_retention_seconds:low
        expr: |
          min by (cluster, group, topic) (
            min by (cluster, group, topic) (last_over_time(rocketmq_consumergroup_retention_remaining_seconds[2m])) < 6 * 3600
              < on (cluster, group, topic) group_topic:rocketmq_lag_seconds:max / 3
            or on (cluster, group, topic) (
              group_topic:rocketmq_retention_seconds:low and on (cluster) cluster:rocketmq_partly_unseen:bool
              unless on (cluster, group, topic) rocketmq_consumergroup_lag_complete == 1
            )
          )
          unless on (cluster, group, topic) group_topic:rocketmq_abandoned:count

      # One series for each group even while replicas disagree, and kept as long as a page needs its labels.
      - record: group:rocketmq_policy:info
        expr: |
          topk by (cluster, group) (1, group by (cluster, group, tier, team) (
            rocketmq_consumergroup_info
            or on (cluster, group) (
              group:rocketmq_policy:info and on (cluster, group) (group_topic:rocketmq_backlog:state > 0 or group_topic:rocketmq_retention_seconds:low)
            )
          ))

      - alert: RocketMQMessagesExpiring
        expr: |
          round(group_topic:rocketmq_retention_seconds:low) * on (cluster, group, topic) group_left (tier, team)
            topk by (cluster, group, topic) (1, group by (cluster, group, topic, tier, team) (rocketmq_consumergroup_backlog_state > 0))
          or on (cluster, group, topic)
          round(group_topic:rocketmq_retention_seconds:low) * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        keep_firing_for: 5m
        labels:
          severity: *page_or_ticket
        annotations:
          summary: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" }}Broker 即将删除尚未消费的消息。{{ else }}The broker will soon delete messages that have not been consumed.{{ end }}
          runbook_url: |-
            {{- with printf "rocketmq_consumergroup_links{cluster=%q,group=%q}" $labels.cluster $labels.group | query }}{{ first . | label "runbook" }}
            {{- else }}docs/runbooks.md#rocketmqmessagesexpiring{{ end }}
          group_url: *group_url
          dashboard_url: *dashboard_url
          description: |-
            {{ if query "rocketmq_exporter_runbooks{language='zh-CN'}" -}}
            消费组 {{ $labels.group }} 在 Topic {{ $labels.topic }} 上最早的未消费消息约 {{ $value | humanizeDuration }} 后过期，磁盘写满时还会提前。请先调大 Broker 的 fileReservedTime，再消化堆积。
            {{- else -}}
            The oldest message waiting for {{ $labels.group }} on {{ $labels.topic }} has about {{ $value | humanizeDuration }} of retention left, or less if the disk fills. Raise fileReservedTime on the brokers, then clear the backlog.
            {{- end }}
          description_zh: 消费组 {{ $labels.group }} 在 Topic {{ $labels.topic }} 上最早的未消费消息约 {{ $value | humanizeDuration }} 后过期，磁盘写满时还会提前。请先调大 Broker 的 fileReservedTime，再消化堆积。
          cause: *cause
          advice: *advice
          advice_zh: *advice_zh
