namesrv: namesrv:9876
replicas: 1
