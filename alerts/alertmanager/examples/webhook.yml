# A webhook that needs a token. It gets Alertmanager's JSON, with every label and annotation.
route:
  receiver: pager
  group_by: [alertname, cluster, group]

receivers:
  - name: pager
    webhook_configs:
      - url: http://127.0.0.1:5001/pager
        max_alerts: 100
        http_config:
          authorization:
            credentials_file: /etc/alertmanager/webhook-token
