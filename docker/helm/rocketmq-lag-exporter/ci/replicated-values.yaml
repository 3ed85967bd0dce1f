namesrv: namesrv-0:9876;namesrv-1:9876
replicas: 2
config: |
  groups.policies = [
    { match = "payment-*", tier = latency-sensitive, max-delay = 2s, team = payments }
  ]
