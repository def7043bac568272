{{- if .Values.metrics.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: qdd-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
spec:
  selector: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: operator}
  ports:
    - {name: metrics, port: 8443, targetPort: metrics, appProtocol: https}
---
# The operator asks the API server who a scraper is, and what it may read.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "qdd.clusterName" . }}:auth-delegator
  labels: {{- include "qdd.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
{{ include "qdd.operatorSubject" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "qdd.clusterName" . }}:metrics-reader
  labels: {{- include "qdd.labels" . | nindent 4 }}
rules:
  - {nonResourceURLs: [/metrics], verbs: [get]}
{{- end }}
