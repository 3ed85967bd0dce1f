{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "exporter.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "exporter.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "exporter.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      scheme: {{ include "exporter.scheme" . }}
      # "cluster" is RocketMQ's, even where targets are labelled with their Kubernetes cluster.
      honorLabels: true
      {{- with .Values.web.basicAuthSecretName }}
      basicAuth:
        username: { name: {{ quote . }}, key: username }
        password: { name: {{ quote . }}, key: password }
      {{- end }}
      {{- range $key, $value := omit .Values.serviceMonitor "enabled" "labels" }}
      {{- if $value }}
      {{- dict $key $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
{{- end }}
