# Name servers, split by ";". Required.
namesrv: ""

# The exporter's configuration file. Also: --set-file config=exporter.conf
# Running pods take up a change to its "groups" block. Any other change needs: kubectl rollout restart
# config: |
#   groups.policies = [
#     { match = "payment-*", tier = latency-sensitive, max-delay = 2s, team = payments }
#   ]
config: ""

# Where the data folder lives. Without this it outlasts a container's restart, but not its pod.
persistence:
  # Give each pod a volume claim. Changing this replaces the StatefulSets.
  enabled: false
  # Empty: the cluster's default class.
  storageClassName: ""
  size: 1Gi

# Pods of each shard. Each polls on its own; the rules and dashboards count them once.
replicas: 2
# Splits the groups by a stable hash, with one StatefulSet for each shard.
shards: 1

image:
  # Build docker/Dockerfile and push it where your cluster can pull it.
  repository: rocketmq-lag-exporter
  # Empty: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Credentials stay out of the values: each setting below names a Secret in the release's namespace.
acl:
  # Keys: access-key, secret-key.
  secretName: ""
# TLS to RocketMQ.
tls:
  enabled: false
  # Key: ca.crt. Empty: the JVM's trusted authorities.
  caSecretName: ""
  # For mutual TLS. Keys: tls.crt, tls.key (PKCS#8).
  clientSecretName: ""
web:
  # Serve HTTPS. Keys: tls.crt, tls.key (PKCS#8). Also set serviceMonitor.tlsConfig.
  tlsSecretName: ""
  # Keys: username, password.
  basicAuthSecretName: ""

# These two need the Prometheus Operator. Give them the labels that your Prometheus selects.
serviceMonitor:
  enabled: true
  labels: {}
  interval: 15s
  scrapeTimeout: 10s
  tlsConfig: {}
  relabelings: []
  metricRelabelings: []
prometheusRule:
  enabled: true
  labels: {}

# ConfigMaps for Grafana's dashboard sidecar.
dashboards:
  enabled: true
  # Empty: the release's namespace.
  namespace: ""
  labels:
    grafana_dashboard: "1"
  annotations: {}

# The heap may grow to a share of the memory limit; 1Gi leaves room for 10,000 groups.
resources:
  requests:
    cpu: 100m
    memory: 384Mi
  limits:
    memory: 1Gi

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

extraEnv: []
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
# Empty: a shard's replicas prefer different nodes.
affinity: {}
