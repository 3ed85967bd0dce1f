# Headless: Prometheus scrapes every pod, never one of them at random.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "exporter.fullname" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "exporter.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector:
    {{- include "exporter.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: 5558
      targetPort: metrics
