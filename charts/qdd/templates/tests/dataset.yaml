{{- /* `helm test` runs a small dataset through the operator, a worker and the store. */}}
{{- $namespace := include "qdd.namespaces" . | splitList "," | first }}
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata:
  name: qdd-test
  namespace: {{ $namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  hamiltonian: {tfim: {qubits: 2}}
  size: 10
---
apiVersion: v1
kind: Pod
metadata:
  name: qdd-test
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  restartPolicy: Never
  serviceAccountName: qdd-operator
  {{- include "qdd.pod" (list . .Values.operator) | nindent 2 }}
  containers:
    - name: await
      command: [/operator, "--await-dataset={{ $namespace }}/qdd-test"]
      {{- include "qdd.container" . | nindent 6 }}
      resources: {{- toYaml .Values.operator.resources | nindent 8 }}
