{{- if not (or .Values.store.secretName .Values.store.volume.existingClaim) }}
{{- $pod := include "qdd.workerPod" (list . "check") }}
{{- range include "qdd.namespaces" . | splitList "," }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: qdd-store
  namespace: {{ . | quote }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  {{- with $.Values.store.volume }}
  accessModes: [{{ .accessMode }}]
  resources:
    requests: {storage: {{ .size | quote }}}
  {{- with .storageClassName }}
  storageClassName: {{ . | quote }}
  {{- end }}
  {{- end }}
---
# Most storage classes bind a claim only once a pod uses it. Without this Job,
# `helm install --wait` would wait for ever. A Job's pod cannot be changed, so
# the name follows it.
apiVersion: batch/v1
kind: Job
metadata:
  name: qdd-store-check-{{ sha256sum $pod | trunc 8 }}
  namespace: {{ . | quote }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
spec:
  template: {{- $pod | nindent 4 }}
{{- end }}
{{- end }}
