# What a group's owner should look at during the day. None of these pages.
#
# Each expression ends by joining group:rocketmq_policy:info, from backlog.rules.yml, for the
# labels tier and team.
groups:
  - name: rocketmq-consumers
    interval: 1m
    rules:
      - alert: RocketMQSubscriptionMismatch
        expr: |
          group by (cluster, group) (rocketmq_consumergroup_cause{cause="subscription_mismatch"} == 1)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 10m # outlasts a rolling deploy that changes the subscription
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: Members of a group subscribe to different topics or tags.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqsubscriptionmismatch'
          description: >-
            Members of {{ $labels.group }} subscribe differently, so messages may wait for ever or be
            skipped without any lag. Give every member the same subscription, or use separate groups.
          description_zh: 消费组 {{ $labels.group }} 各实例的订阅关系不一致，消息可能一直无人消费，也可能被跳过而不产生堆积。请统一订阅关系，或拆成不同的消费组。

      - alert: RocketMQDuplicateClientId
        expr: |
          group by (cluster, group) (rocketmq_consumergroup_cause{cause="duplicate_client_id"} == 1)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 10m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: Members of a group share a client id.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqduplicateclientid'
          description: >-
            Members of {{ $labels.group }} share a client id, so they take the same queues and leave
            others unconsumed. Give each its own instanceName.
          description_zh: 消费组 {{ $labels.group }} 有实例使用了相同的 ClientId，它们会分到相同的队列，其余队列无人消费。请为每个实例设置不同的 instanceName。

      - alert: RocketMQConsumeTimeHigh
        expr: |
          max by (cluster, group) (rocketmq_consumergroup_consume_time_seconds > 1.25 * rocketmq_consumergroup_expected_consume_time_seconds)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 10m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: A listener takes longer than its policy expects.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqconsumetimehigh'
          description: >-
            {{ $labels.group }} takes {{ $value | humanizeDuration }} for a message
            {{- range printf "max(rocketmq_consumergroup_expected_consume_time_seconds{cluster=%q,group=%q})" $labels.cluster $labels.group | query }},
            where {{ .Value | humanizeDuration }} is expected{{ end }}. Find where it waits before a backlog forms.
          description_zh: 消费组 {{ $labels.group }} 每条消息耗时 {{ $value | humanizeDuration }}，明显高于策略的预期。请在形成堆积之前找出耗时的环节。

      # The second part asks whether one more rise in consume time, like that since this hour yesterday, would bring it there.
      # A group that is paged for a slow listener needs that mended, and no ticket for more capacity.
      - alert: RocketMQCapacityLow
        expr: |
          (
            max by (cluster, group) (rocketmq_consumergroup_peak_utilization_ratio or rocketmq_consumergroup_utilization_ratio >= 0.8) >= 0.8
            or max by (cluster, group) (rocketmq_consumergroup_peak_utilization_ratio or rocketmq_consumergroup_utilization_ratio >= 0.5)
              >= 0.8 / (
                max by (cluster, group) (min_over_time(rocketmq_consumergroup_consume_time_seconds[30m])) / (
                  max by (cluster, group) (avg_over_time(rocketmq_consumergroup_consume_time_seconds[30m] offset 1d))
                  or max by (cluster, group) (avg_over_time(rocketmq_consumergroup_consume_time_seconds[30m] offset 3h))
                ) > 1.2 < Inf
              )
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
          unless on (cluster, group) (rocketmq_consumergroup_cause{cause=~"slow_consume|slow_instance"} and on (cluster, group) rocketmq_consumergroup_backlog_state == 2)
        for: 15m
        keep_firing_for: 30m
        labels:
          severity: warning
        annotations:
          summary: A group is close to its capacity.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqcapacitylow'
          description: >-
            The peak traffic of {{ $labels.group }} takes {{ $value | humanizePercentage }} of its capacity
            {{- if lt $value 0.8 }}, and its consume time keeps rising{{ end }}. The exporter's capacity page says what it needs.
          description_zh: 消费组 {{ $labels.group }} 的峰值流量已占容量的 {{ $value | humanizePercentage }}{{ if lt $value 0.8 }}，而且消费耗时在持续上升{{ end }}。所需的资源见 Exporter 的容量页面。

      # The second part covers a dead-letter queue that is new, whose counter does not start at 0.
      - alert: RocketMQDeadLettersGrowing
        expr: |
          max by (cluster, group) (
            (rocketmq_consumergroup_dead_letter_messages_total > 0) - rocketmq_consumergroup_dead_letter_messages_total offset 15m > 0
            or (
              rocketmq_consumergroup_dead_letter_messages_total > 0
              unless rocketmq_consumergroup_dead_letter_messages_total offset 15m
              and ignoring (tier, team) rocketmq_consumergroup_info offset 15m
            )
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 2m
        keep_firing_for: 15m
        labels:
          severity: warning
        annotations:
          summary: Messages have used up their retries.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqdeadlettersgrowing'
          description: >-
            The dead-letter queue of {{ $labels.group }} grew by {{ $value | printf "%.0f" }} in 15m.
            These messages will not be delivered again.
          description_zh: 消费组 {{ $labels.group }} 的死信队列在 15 分钟内增加了 {{ $value | printf "%.0f" }} 条消息，这些消息不会再投递。

      - alert: RocketMQRetryBacklog
        expr: |
          max by (cluster, group) (rocketmq_consumergroup_retry_lag_messages > 0)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
          unless on (cluster, group) (
            count by (cluster, group) (group_topic:rocketmq_abandoned:count)
            unless on (cluster, group) group_topic:rocketmq_backlog:state
          )
        for: 15m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: Retries are waiting all the time.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqretrybacklog'
          description: >-
            {{ $labels.group }} has had retries waiting for 15m or more, {{ $value | printf "%.0f" }} now.
            Its listener fails steadily, or does not get to them.
          description_zh: 消费组 {{ $labels.group }} 的重试消息已堆积 15 分钟以上，当前有 {{ $value | printf "%.0f" }} 条。可能是消费持续失败，也可能是来不及消费。

      - alert: RocketMQMessagesStranded
        expr: |
          (max by (cluster, group, topic) (rocketmq_consumergroup_stranded_messages > 0) unless on (cluster, group, topic) group_topic:rocketmq_abandoned:count)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 5m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: Messages are in queues that consumers cannot read.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqmessagesstranded'
          description: >-
            {{ $labels.group }} cannot reach {{ $value | printf "%.0f" }} of the messages on {{ $labels.topic }}.
            Raise the topic's readQueueNums to its writeQueueNums.
          description_zh: 主题 {{ $labels.topic }} 有 {{ $value | printf "%.0f" }} 条消息在不可读的队列中，消费组 {{ $labels.group }} 读不到。请把 readQueueNums 调到与 writeQueueNums 相同。

      # The counter appears only once it is above 0, so all of it is new if it had no earlier value, or a
      # higher one before the exporter restarted.
      - alert: RocketMQMessagesLost
        expr: |
          (
            max by (cluster, group, topic) (
              rocketmq_consumergroup_expired_messages_total
                - last_over_time(rocketmq_consumergroup_expired_messages_total[1h] offset 1h) >= 0
              or rocketmq_consumergroup_expired_messages_total
            ) > 0
            unless on (cluster, group, topic) group_topic:rocketmq_abandoned:count
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 2m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: The broker deleted messages before they were consumed.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqmessageslost'
          description: >-
            {{ $labels.group }} lost {{ $value | printf "%.0f" }} of the messages on {{ $labels.topic }} to retention.
            They can only be sent again from their source.
          description_zh: 主题 {{ $labels.topic }} 有 {{ $value | printf "%.0f" }} 条消息在消费组 {{ $labels.group }} 消费之前已过期删除，只能由业务方重新发送。

      - alert: RocketMQOffsetPastEnd
        expr: |
          (
            max by (cluster, group, topic) (rocketmq_consumergroup_offset_faults{fault="past_end"})
            unless on (cluster, group, topic) group_topic:rocketmq_abandoned:count
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A group's offset is past the end of its queue.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqoffsetpastend'
          description: >-
            {{ $labels.group }} has an offset past the end in {{ $value }} of the queues of {{ $labels.topic }},
            so its consumers may skip messages. Reset its offsets.
          description_zh: 消费组 {{ $labels.group }} 在 {{ $labels.topic }} 的 {{ $value }} 个队列上的位点超出了队列末尾，消费者可能跳过消息。请重置消费位点。

      - alert: RocketMQQueuesUnread
        expr: |
          max by (cluster, group, topic) (rocketmq_consumergroup_unassigned_messages)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: A group that chooses its queues has never read some of them.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqqueuesunread'
          description: >-
            {{ $value | printf "%.0f" }} of the messages on {{ $labels.topic }} are in queues that {{ $labels.group }} has never read.
            If that is not by design, assign it those queues.
          description_zh: 消费组 {{ $labels.group }} 自行指定队列，{{ $labels.topic }} 有 {{ $value | printf "%.0f" }} 条消息在它从未读过的队列中。如果这不是有意为之，请把这些队列分配给它。

      - alert: RocketMQIdleConsumers
        expr: |
          max by (cluster, group) (rocketmq_consumergroup_idle_consumers > 0)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: A group has more members than queues.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqidleconsumers'
          description: >-
            {{ $value }} of the members of {{ $labels.group }} can get no queue. Remove them, or add queues.
          description_zh: 消费组 {{ $labels.group }} 有 {{ $value }} 个实例分不到队列。请减少实例，或增加队列。

      - alert: RocketMQBacklogAbandoned
        expr: |
          (
            group by (cluster, group, topic, reason) (rocketmq_consumergroup_abandoned == 1)
            and on (cluster, group, topic) group_topic:rocketmq_abandoned:count
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: Nobody is expected to consume a backlog, so it does not page.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqbacklogabandoned'
          description: >-
            {{ $labels.group }}
            {{- if eq $labels.reason "unsubscribed" }} no longer subscribes to {{ $labels.topic }}, but still has offsets there.
            {{- else }} has no consumers and an old backlog on {{ $labels.topic }}. Delete the group, or name it in a policy to be paged.
            {{- end }}
          description_zh: 消费组 {{ $labels.group }} {{ if eq $labels.reason "unsubscribed" }}已不再订阅 {{ $labels.topic }}，但消费位点还在。{{ else }}没有消费者在线，在 {{ $labels.topic }} 上的堆积也已存在很久。请删除该消费组；如果仍需告警，请在策略中写明它。{{ end }}

      - alert: RocketMQTopicUnsupported
        expr: |
          group by (cluster, group, topic, reason) (rocketmq_consumergroup_unsupported == 1)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: Lag cannot be measured on this kind of topic.
          runbook_url: '{{ with query "rocketmq_exporter_runbooks" }}{{ first . | label "url" }}{{ else }}docs/runbooks.md{{ end }}#rocketmqtopicunsupported'
          description: >-
            {{ $labels.group }} consumes {{ $labels.topic }} ({{ $labels.reason }}), where a backlog would not page.
          description_zh: 消费组 {{ $labels.group }} 订阅的 {{ $labels.topic }}（{{ $labels.reason }}）无法统计堆积，即使堆积也不会告警。
