{{- range include "qdd.namespaces" . | splitList "," }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: qdd-worker
  namespace: {{ . | quote }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
  {{- with $.Values.worker.serviceAccountAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
---
# The operator builds every Job in the namespace from this.
apiVersion: v1
kind: PodTemplate
metadata:
  name: qdd-worker
  namespace: {{ . | quote }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
template: {{- include "qdd.workerPod" (list $ "run") | nindent 2 }}
---
# The CLI reaches the store through a short-lived pod made from this.
apiVersion: v1
kind: PodTemplate
metadata:
  name: qdd-store-access
  namespace: {{ . | quote }}
  labels:
    {{- include "qdd.labels" $ | nindent 4 }}
    qdd.dev/component: store-access
template: {{- include "qdd.workerPod" (list $ "serve") | nindent 2 }}
{{- end }}
