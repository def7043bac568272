{{/* A pod that can reach the store. It takes the chart's context and the worker's command. */}}
{{- define "qdd.workerPod" -}}
{{- $command := last . -}}
{{- with first . -}}
{{- $secret := .Values.store.secretName -}}
{{- $isRun := eq $command "run" -}}
metadata:
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/component: worker
    {{- with .Values.worker.podLabels }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- with .Values.worker.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  restartPolicy: Never
  serviceAccountName: qdd-worker
  automountServiceAccountToken: false
  {{- include "qdd.pod" (list . .Values.worker) | nindent 2 }}
  {{- if eq $command "serve" }}
  terminationGracePeriodSeconds: 1
  activeDeadlineSeconds: 21600
  {{- end }}
  {{- if and (not $secret) (eq .Values.store.volume.accessMode "ReadWriteOnce") }}
  # One node at a time can mount the volume, so each worker joins the others.
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: worker}
  {{- end }}
  containers:
    - name: worker
      command: [/worker, {{ $command }}]
      {{- include "qdd.container" . | nindent 6 }}
      {{- if eq $command "serve" }}
      stdin: true
      {{- end }}
      resources:
        {{- if $isRun }}
        requests: {cpu: {{ .Values.worker.cpu | quote }}, memory: {{ .Values.worker.memory | quote }}}
        {{- else }}
        requests: {cpu: 10m, memory: 64Mi}
        limits: {memory: {{ .Values.worker.memory | quote }}}
        {{- end }}
      {{- if $secret }}
      envFrom:
        - secretRef: {name: {{ $secret | quote }}}
      volumeMounts:
        - {name: store, mountPath: /etc/qdd/store, readOnly: true}
      {{- else }}
      env:
        - {name: QDD_STORE, value: /data}
      volumeMounts:
        - {name: store, mountPath: /data}
      {{- end }}
  volumes:
    - name: store
      {{- if $secret }}
      # Optional, so that a missing Secret fails in envFrom, which the pod's status shows.
      secret: {secretName: {{ $secret | quote }}, optional: true}
      {{- else }}
      persistentVolumeClaim: {claimName: {{ .Values.store.volume.existingClaim | default "qdd-store" | quote }}}
      {{- end }}
{{- end }}
{{- end }}
