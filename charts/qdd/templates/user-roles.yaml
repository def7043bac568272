{{- if .Values.crds.install }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: qdd:view
  labels:
    {{- include "qdd.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [qdd.dev]
    resources: [circuitdatasets, energymodels, hypersearches, dreamruns]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: qdd:edit
  labels:
    {{- include "qdd.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [qdd.dev]
    resources: [circuitdatasets, energymodels, hypersearches, dreamruns]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  # For `qdd pull` and `qdd push`, which also need the right to run a pod.
  - apiGroups: [""]
    resources: [podtemplates]
    verbs: [get, list]
{{- end }}
