{{- if .Values.dashboards.enabled }}
{{- $files := .Files.Glob "grafana/*.json" }}
{{- if not $files }}
{{- fail "No dashboards found: the chart's grafana/ must be a symbolic link to the repository's" }}
{{- end }}
{{- range $path, $_ := $files }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "exporter.fullname" $ }}-{{ base $path | trimSuffix ".json" }}
  namespace: {{ $.Values.dashboards.namespace | default $.Release.Namespace | quote }}
  labels:
    {{- merge (include "exporter.labels" $ | fromYaml) $.Values.dashboards.labels | toYaml | nindent 4 }}
  {{- with $.Values.dashboards.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- /* The sidecar writes every team's dashboards to one folder, so the file's name says whose it is. */}}
  rocketmq-{{ base $path }}: |
    {{- $.Files.Get $path | nindent 4 }}
{{- end }}
{{- end }}
