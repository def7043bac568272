{{/* Names within a namespace are fixed, since a namespace has one store and one operator. */}}

{{- define "qdd.labels" -}}
app.kubernetes.io/name: qdd
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* The start of a cluster-scoped name, which differs for each release. */}}
{{- define "qdd.clusterName" -}}
qdd:{{ .Release.Namespace }}
{{- end }}

{{- define "qdd.namespaces" -}}
{{ .Values.namespaces | default (list .Release.Namespace) | join "," }}
{{- end }}

{{/* What every container shares. */}}
{{- define "qdd.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* What every pod shares. It takes the chart's context, and the values of the operator or the worker. */}}
{{- define "qdd.pod" -}}
{{- $root := first . -}}
enableServiceLinks: false
securityContext: {{- toYaml $root.Values.podSecurityContext | nindent 2 }}
{{- with $root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- range $key, $value := pick (last .) "nodeSelector" "tolerations" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{- toYaml $value | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}

{{- define "qdd.operatorSubject" -}}
subjects:
  - {kind: ServiceAccount, name: qdd-operator, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
