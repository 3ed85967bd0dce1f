{{- if gt (int .Values.replicas) 1 }}
{{- range $shard := until (int .Values.shards) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "exporter.shardName" (list $ $shard) }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "exporter.labels" $ | nindent 4 }}
spec:
  minAvailable: 1
  selector:
    matchLabels:
      {{- include "exporter.shardSelector" (list $ $shard) | nindent 6 }}
{{- end }}
{{- end }}
