---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: qdd-operator
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  - pods
  - podtemplates
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - qdd.dev
  resources:
  - circuitdatasets
  - dreamruns
  - energymodels
  - hypersearches
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - qdd.dev
  resources:
  - circuitdatasets/finalizers
  - dreamruns/finalizers
  - energymodels/finalizers
  - hypersearches/finalizers
  verbs:
  - update
- apiGroups:
  - qdd.dev
  resources:
  - circuitdatasets/status
  - dreamruns/status
  - energymodels/status
  - hypersearches/status
  verbs:
  - patch
