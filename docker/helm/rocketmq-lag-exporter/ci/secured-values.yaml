namesrv: namesrv:9876
acl:
  secretName: rocketmq-acl
tls:
  enabled: true
  caSecretName: rocketmq-ca
  clientSecretName: rocketmq-client
web:
  tlsSecretName: exporter-tls
  basicAuthSecretName: exporter-auth
serviceMonitor:
  tlsConfig:
    serverName: rocketmq-lag-exporter
    ca:
      secret:
        name: exporter-tls
        key: ca.crt
