{{/* The settings that the chart owns. As variables, they override the configuration file. */}}
{{- define "exporter.environment" -}}
- name: NAMESRV_ADDR
  value: {{ required "Set namesrv to your name servers, such as --set namesrv=HOST:9876" .Values.namesrv | quote }}
- name: RLE_CONFIG_FILE
  value: /etc/rocketmq-lag-exporter/exporter.conf
- name: RLE_WEB_LISTEN_ADDRESS
  value: ":5558"
- name: RLE_SHARD_COUNT
  value: {{ .Values.shards | quote }}
{{- with .Values.acl.secretName }}
{{ include "exporter.secretVariable" (list "RLE_ACL_ACCESS_KEY" . "access-key") }}
{{ include "exporter.secretVariable" (list "RLE_ACL_SECRET_KEY" . "secret-key") }}
{{- end }}
{{- if .Values.tls.enabled }}
- name: RLE_TLS_ENABLED
  value: "true"
{{- else if or .Values.tls.caSecretName .Values.tls.clientSecretName }}
{{- fail "tls.caSecretName and tls.clientSecretName need tls.enabled=true" }}
{{- end }}
{{- if .Values.tls.caSecretName }}
- name: RLE_TLS_CA_FILE
  value: /etc/tls/ca/ca.crt
{{- end }}
{{- if .Values.tls.clientSecretName }}
- name: RLE_TLS_CERT_FILE
  value: /etc/tls/client/tls.crt
- name: RLE_TLS_KEY_FILE
  value: /etc/tls/client/tls.key
{{- end }}
{{- if .Values.web.tlsSecretName }}
- name: RLE_WEB_TLS_CERT_FILE
  value: /etc/tls/web/tls.crt
- name: RLE_WEB_TLS_KEY_FILE
  value: /etc/tls/web/tls.key
{{- end }}
{{- with .Values.web.basicAuthSecretName }}
{{ include "exporter.secretVariable" (list "RLE_WEB_BASIC_AUTH_USERNAME" . "username") }}
{{ include "exporter.secretVariable" (list "RLE_WEB_BASIC_AUTH_PASSWORD" . "password") }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* Takes (list VARIABLE SECRET KEY). */}}
{{- define "exporter.secretVariable" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef:
      name: {{ index . 1 | quote }}
      key: {{ index . 2 }}
{{- end }}
