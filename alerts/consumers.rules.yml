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
          runbook_url: docs/runbooks.md#rocketmqsubscriptionmismatch
          description: >-
            Members of {{ $labels.group }} subscribe differently, so messages may wait for ever or be
            skipped without any lag. Give every member the same subscription, or use separate groups.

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
          runbook_url: docs/runbooks.md#rocketmqduplicateclientid
          description: >-
            Members of {{ $labels.group }} share a client id, so they take the same queues and leave
            others unconsumed. Give each its own instanceName.

      - alert: RocketMQConsumeTimeHigh
        expr: |
          max by (cluster, group) (rocketmq_consumergroup_consume_time_seconds > rocketmq_consumergroup_expected_consume_time_seconds)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 10m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: A listener takes longer than its policy expects.
          runbook_url: docs/runbooks.md#rocketmqconsumetimehigh
          description: >-
            {{ $labels.group }} takes {{ $value | humanizeDuration }} for a message
            {{- range printf "max(rocketmq_consumergroup_expected_consume_time_seconds{cluster=%q,group=%q})" $labels.cluster $labels.group | query }},
            where {{ .Value | humanizeDuration }} is expected{{ end }}. Find where it waits before a backlog forms.

      # The second part covers a dead-letter queue that is new, whose counter does not start at 0.
      - alert: RocketMQDeadLettersGrowing
        expr: |
          max by (cluster, group) (
            rocketmq_consumergroup_dead_letter_messages_total - rocketmq_consumergroup_dead_letter_messages_total offset 15m > 0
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
          runbook_url: docs/runbooks.md#rocketmqdeadlettersgrowing
          description: >-
            The dead-letter queue of {{ $labels.group }} grew by {{ $value | printf "%.0f" }} in 15m.
            These messages will not be delivered again.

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
          runbook_url: docs/runbooks.md#rocketmqretrybacklog
          description: >-
            {{ $labels.group }} has had retries waiting for 15m or more, {{ $value | printf "%.0f" }} now.
            Its listener fails steadily, or does not get to them.

      - alert: RocketMQMessagesStranded
        expr: |
          (max by (cluster, group, topic) (rocketmq_consumergroup_stranded_messages > 0) unless group_topic:rocketmq_abandoned:count)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 5m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: Messages are in queues that consumers cannot read.
          runbook_url: docs/runbooks.md#rocketmqmessagesstranded
          description: >-
            {{ $labels.group }} cannot reach {{ $value | printf "%.0f" }} of the messages on {{ $labels.topic }}.
            Raise the topic's readQueueNums to its writeQueueNums.

      # The counter appears only once it is above 0, so with no earlier value all of it is new.
      - alert: RocketMQMessagesLost
        expr: |
          (
            max by (cluster, group, topic) (
              rocketmq_consumergroup_expired_messages_total
                - last_over_time(rocketmq_consumergroup_expired_messages_total[1h] offset 1h)
              or rocketmq_consumergroup_expired_messages_total
            ) > 0
            unless group_topic:rocketmq_abandoned:count
          )
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 2m
        keep_firing_for: 5m
        labels:
          severity: warning
        annotations:
          summary: The broker deleted messages before they were consumed.
          runbook_url: docs/runbooks.md#rocketmqmessageslost
          description: >-
            {{ $labels.group }} lost {{ $value | printf "%.0f" }} of the messages on {{ $labels.topic }} to retention.
            They can only be sent again from their source.

      - alert: RocketMQIdleConsumers
        expr: |
          max by (cluster, group) (rocketmq_consumergroup_idle_consumers > 0)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: A group has more members than queues.
          runbook_url: docs/runbooks.md#rocketmqidleconsumers
          description: >-
            {{ $value }} of the members of {{ $labels.group }} can get no queue. Remove them, or add queues.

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
          runbook_url: docs/runbooks.md#rocketmqbacklogabandoned
          description: >-
            {{ $labels.group }}
            {{- if eq $labels.reason "unsubscribed" }} no longer subscribes to {{ $labels.topic }}, but still has offsets there.
            {{- else }} has no consumers and an old backlog on {{ $labels.topic }}. Delete the group, or name it in a policy to be paged.
            {{- end }}

      - alert: RocketMQTopicUnsupported
        expr: |
          group by (cluster, group, topic, reason) (rocketmq_consumergroup_unsupported == 1)
          * on (cluster, group) group_left (tier, team) group:rocketmq_policy:info
        for: 15m
        labels:
          severity: info
        annotations:
          summary: Lag cannot be measured on this kind of topic.
          runbook_url: docs/runbooks.md#rocketmqtopicunsupported
          description: >-
            {{ $labels.group }} consumes {{ $labels.topic }} ({{ $labels.reason }}), where a backlog would not page.
