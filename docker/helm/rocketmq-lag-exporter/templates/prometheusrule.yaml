{{- if .Values.prometheusRule.enabled }}
{{- $files := .Files.Glob "alerts/*.rules.yml" }}
{{- if not $files }}
{{- fail "No rules found: the chart's alerts/ must be a symbolic link to the repository's" }}
{{- end }}
{{- range $path, $_ := $files }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "exporter.fullname" $ }}-{{ base $path | trimSuffix ".rules.yml" }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- merge (include "exporter.labels" $ | fromYaml) $.Values.prometheusRule.labels | toYaml | nindent 4 }}
spec:
  {{- $.Files.Get $path | nindent 2 }}
{{- end }}
{{- end }}
