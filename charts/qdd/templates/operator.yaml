apiVersion: v1
kind: ServiceAccount
metadata:
  name: qdd-operator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: qdd-operator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "qdd.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.operator.replicas }}
  selector:
    matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: operator}
  template:
    metadata:
      labels:
        {{- include "qdd.labels" . | nindent 8 }}
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: qdd-operator
      {{- include "qdd.pod" (list . .Values.operator) | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: operator}
      containers:
        - name: operator
          command: [/operator]
          args:
            {{- if not .Values.clusterWide }}
            - --namespaces={{ include "qdd.namespaces" . }}
            {{- end }}
            - --lease-namespace={{ .Release.Namespace }}
            - --health-address=:8081
            {{- if .Values.metrics.enabled }}
            - --metrics-address=:8443
            {{- end }}
          {{- include "qdd.container" . | nindent 10 }}
          env:
            - name: GOMEMLIMIT
              valueFrom: {resourceFieldRef: {resource: limits.memory}}
          ports:
            - {name: health, containerPort: 8081}
            {{- if .Values.metrics.enabled }}
            - {name: metrics, containerPort: 8443}
            {{- end }}
          resources: {{- toYaml .Values.operator.resources | nindent 12 }}
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 3
            timeoutSeconds: 5
