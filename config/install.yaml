---
# Source: qdd/templates/operator.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: qdd-operator
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
---
# Source: qdd/templates/workers.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: qdd-worker
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
automountServiceAccountToken: false
---
# Source: qdd/templates/volume.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: qdd-store
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: "10Gi"}
---
# Source: qdd/templates/metrics.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: qdd:qdd:metrics-reader
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
rules:
  - {nonResourceURLs: [/metrics], verbs: [get]}

---
# Source: qdd/templates/metrics.yaml
# The operator asks the API server who a scraper is, and what it may read.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: qdd:qdd:auth-delegator
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:auth-delegator"}
subjects:
  - {kind: ServiceAccount, name: qdd-operator, namespace: "qdd"}
---
# Source: qdd/templates/operator-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: qdd-operator
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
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
---
# Source: qdd/templates/operator-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: qdd-leader-election
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
rules:
  # Kubernetes cannot limit create to a name.
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [qdd-operator], verbs: [get, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
---
# Source: qdd/templates/operator-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: qdd-operator
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "qdd-operator"}
subjects:
  - {kind: ServiceAccount, name: qdd-operator, namespace: "qdd"}
---
# Source: qdd/templates/operator-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: qdd-leader-election
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: qdd-leader-election}
subjects:
  - {kind: ServiceAccount, name: qdd-operator, namespace: "qdd"}

---
# Source: qdd/templates/metrics.yaml
apiVersion: v1
kind: Service
metadata:
  name: qdd-metrics
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
spec:
  selector: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: operator}
  ports:
    - {name: metrics, port: 8443, targetPort: metrics, appProtocol: https}
---
# Source: qdd/templates/operator.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: qdd-operator
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: operator}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: qdd
        app.kubernetes.io/instance: "qdd"
        app.kubernetes.io/version: "dev"
        app.kubernetes.io/component: operator
    spec:
      serviceAccountName: qdd-operator
      enableServiceLinks: false
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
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
            - --namespaces=qdd
            - --lease-namespace=qdd
            - --health-address=:8081
            - --metrics-address=:8443
          image: "localhost/qdd:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          env:
            - name: GOMEMLIMIT
              valueFrom: {resourceFieldRef: {resource: limits.memory}}
          ports:
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 8443}
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 50m
              memory: 128Mi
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

---
# Source: qdd/templates/volume.yaml
# Most storage classes bind a claim only once a pod uses it. Without this Job,
# `helm install --wait` would wait for ever. A Job's pod cannot be changed, so
# the name follows it.
apiVersion: batch/v1
kind: Job
metadata:
  name: qdd-store-check-23aafaa5
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
spec:
  template:
    metadata:
      labels:
        app.kubernetes.io/name: qdd
        app.kubernetes.io/component: worker
    spec:
      restartPolicy: Never
      serviceAccountName: qdd-worker
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      # One node at a time can mount the volume, so each worker joins the others.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: worker}
      containers:
        - name: worker
          command: [/worker, check]
          image: "localhost/qdd:dev"
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 10m, memory: 64Mi}
            limits: {memory: "1Gi"}
          env:
            - {name: QDD_STORE, value: /data}
          volumeMounts:
            - {name: store, mountPath: /data}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: "qdd-store"}

---
# Source: qdd/templates/workers.yaml
# The operator builds every Job in the namespace from this.
apiVersion: v1
kind: PodTemplate
metadata:
  name: qdd-worker
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
template:
  metadata:
    labels:
      app.kubernetes.io/name: qdd
      app.kubernetes.io/component: worker
  spec:
    restartPolicy: Never
    serviceAccountName: qdd-worker
    automountServiceAccountToken: false
    enableServiceLinks: false
    securityContext:
      fsGroup: 65532
      fsGroupChangePolicy: OnRootMismatch
      runAsNonRoot: true
      seccompProfile:
        type: RuntimeDefault
    # One node at a time can mount the volume, so each worker joins the others.
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: worker}
    containers:
      - name: worker
        command: [/worker, run]
        image: "localhost/qdd:dev"
        imagePullPolicy: IfNotPresent
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        resources:
          requests: {cpu: "900m", memory: "1Gi"}
        env:
          - {name: QDD_STORE, value: /data}
        volumeMounts:
          - {name: store, mountPath: /data}
    volumes:
      - name: store
        persistentVolumeClaim: {claimName: "qdd-store"}
---
# Source: qdd/templates/workers.yaml
# The CLI reaches the store through a short-lived pod made from this.
apiVersion: v1
kind: PodTemplate
metadata:
  name: qdd-store-access
  namespace: "qdd"
  labels:
    app.kubernetes.io/name: qdd
    app.kubernetes.io/instance: "qdd"
    app.kubernetes.io/version: "dev"
    qdd.dev/component: store-access
template:
  metadata:
    labels:
      app.kubernetes.io/name: qdd
      app.kubernetes.io/component: worker
  spec:
    restartPolicy: Never
    serviceAccountName: qdd-worker
    automountServiceAccountToken: false
    enableServiceLinks: false
    securityContext:
      fsGroup: 65532
      fsGroupChangePolicy: OnRootMismatch
      runAsNonRoot: true
      seccompProfile:
        type: RuntimeDefault
    terminationGracePeriodSeconds: 1
    activeDeadlineSeconds: 21600
    # One node at a time can mount the volume, so each worker joins the others.
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: {app.kubernetes.io/name: qdd, app.kubernetes.io/component: worker}
    containers:
      - name: worker
        command: [/worker, serve]
        image: "localhost/qdd:dev"
        imagePullPolicy: IfNotPresent
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        stdin: true
        resources:
          requests: {cpu: 10m, memory: 64Mi}
          limits: {memory: "1Gi"}
        env:
          - {name: QDD_STORE, value: /data}
        volumeMounts:
          - {name: store, mountPath: /data}
    volumes:
      - name: store
        persistentVolumeClaim: {claimName: "qdd-store"}
