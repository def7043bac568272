{{- if .Values.crds.install }}
{{- /* Templated because Helm never upgrades crds/, and kept because deleting a CRD deletes its resources. */}}
{{- range $path, $_ := .Files.Glob "files/crd/*.yaml" }}
{{ $.Files.Get $path | replace "\n  annotations:\n" "\n  annotations:\n    helm.sh/resource-policy: keep\n" }}
{{- end }}
{{- end }}
