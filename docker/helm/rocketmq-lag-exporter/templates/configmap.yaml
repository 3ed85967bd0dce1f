apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "exporter.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "exporter.labels" . | nindent 4 }}
data:
  {{- dict "exporter.conf" .Values.config | toYaml | nindent 2 }}
