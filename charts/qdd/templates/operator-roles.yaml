{{- $rules := (.Files.Get "files/role.yaml" | fromYaml).rules }}
{{- $kind := ternary "ClusterRole" "Role" .Values.clusterWide }}
{{- $name := ternary (printf "%s:operator" (include "qdd.clusterName" .)) "qdd-operator" .Values.clusterWide }}
{{- range ternary "" (include "qdd.namespaces" .) .Values.clusterWide | splitList "," }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- with . }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
rules: {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- with . }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "qdd.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name | quote }}}
{{ include "qdd.operatorSubject" $ }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: qdd-leader-election
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
rules:
  # Kubernetes cannot limit create to a name.
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [qdd-operator], verbs: [get, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: qdd-leader-election
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: qdd-leader-election}
{{ include "qdd.operatorSubject" . }}
