# Slack, through an incoming webhook whose URL is kept in a file.
templates:
  - ../templates/*.tmpl

route:
  receiver: pager
  group_by: [alertname, cluster, group]

receivers:
  - name: pager
    slack_configs:
      - api_url_file: /etc/alertmanager/slack-url
        channel: "#rocketmq"
        send_resolved: true
        title: '{{ template "rocketmq.title" . }}'
        text: '{{ template "rocketmq.text" . }}'
