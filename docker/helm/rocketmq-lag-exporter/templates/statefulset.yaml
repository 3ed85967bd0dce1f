{{- /* One StatefulSet for each shard, so that an upgrade replaces a shard's replicas one at a time. */}}
{{- $certificates := dict "ca" .Values.tls.caSecretName "client" .Values.tls.clientSecretName "web" .Values.web.tlsSecretName }}
{{- range $shard := until (int .Values.shards) }}
{{- $selector := include "exporter.shardSelector" (list $ $shard) }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "exporter.shardName" (list $ $shard) }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- include "exporter.labels" $ | nindent 4 }}
spec:
  replicas: {{ $.Values.replicas }}
  serviceName: {{ include "exporter.fullname" $ }}
  podManagementPolicy: Parallel
  # A new pod is scraped a few times before the next one goes.
  minReadySeconds: 60
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (fromYaml $selector) $.Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (sha256sum $.Values.config)) $.Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # The exporter refuses unknown RLE_* variables, and a Service named rle-* would add some.
      enableServiceLinks: false
      securityContext:
        {{- toYaml $.Values.podSecurityContext | nindent 8 }}
      containers:
        - name: exporter
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          env:
            - name: RLE_SHARD_INDEX
              value: {{ quote $shard }}
            {{- include "exporter.environment" $ | nindent 12 }}
          ports:
            - name: metrics
              containerPort: 5558
          {{- $scheme := include "exporter.scheme" $ | upper }}
          startupProbe:
            httpGet: { path: /-/healthy, port: metrics, scheme: {{ $scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /-/healthy, port: metrics, scheme: {{ $scheme }} }
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /-/ready, port: metrics, scheme: {{ $scheme }} }
            timeoutSeconds: 5
          resources:
            {{- toYaml $.Values.resources | nindent 12 }}
          securityContext:
            {{- toYaml $.Values.securityContext | nindent 12 }}
          volumeMounts:
            - { name: config, mountPath: /etc/rocketmq-lag-exporter, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- range $use, $secret := $certificates }}
            {{- if $secret }}
            - { name: tls-{{ $use }}, mountPath: /etc/tls/{{ $use }}, readOnly: true }
            {{- end }}
            {{- end }}
      volumes:
        - name: config
          configMap:
            name: {{ include "exporter.fullname" $ }}
        # LZ4 and zstd trace bodies unpack a native library here.
        - name: tmp
          emptyDir:
            sizeLimit: 16Mi
        {{- range $use, $secret := $certificates }}
        {{- if $secret }}
        - name: tls-{{ $use }}
          secret:
            secretName: {{ quote $secret }}
        {{- end }}
        {{- end }}
      {{- range $key, $value := pick $.Values "affinity" "imagePullSecrets" "nodeSelector" "priorityClassName" "tolerations" }}
      {{- if $value }}
      {{- dict $key $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- if not $.Values.affinity }}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{- $selector | nindent 20 }}
      {{- end }}
{{- end }}
