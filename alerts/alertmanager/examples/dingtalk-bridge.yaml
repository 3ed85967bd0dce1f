# For prometheus-webhook-dingtalk 2 (--config.file), not for Alertmanager.
templates:
  - /etc/prometheus-webhook-dingtalk/templates/rocketmq.tmpl
  - /etc/prometheus-webhook-dingtalk/templates/rocketmq.zh-CN.tmpl

targets:
  rocketmq:
    url: https://oapi.dingtalk.com/robot/send?access_token=YOUR_TOKEN
    secret: YOUR_SIGNING_SECRET
    message:
      title: '{{ template "rocketmq.zh.title" . }}'
      text: '{{ template "rocketmq.zh.text" . }}'
