# The one image, which holds the operator and the worker. `make image` builds it.
image:
  repository: localhost/qdd
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets, which must be in every namespace that qdd uses.
  pullSecrets: []

# The namespaces in which resources run. Defaults to the release's own. Each gets
# the workers' account, their pod template and, with no Secret, a volume.
namespaces: []
# Watch all namespaces through a ClusterRole, in place of a Role in each of those
# above. Any other namespace then needs only a PodTemplate named qdd-worker.
clusterWide: false

store:
  # A Secret in each namespace. Its key QDD_STORE is the bucket's URL. Its keys
  # become the workers' environment, and files in /etc/qdd/store.
  secretName: ""
  # The store when there is no Secret. It outlives the release.
  volume:
    # A claim of your own, in place of a new one.
    existingClaim: ""
    size: 10Gi
    # Defaults to the cluster's default class.
    storageClassName: ""
    # ReadWriteOnce keeps all workers on one node. To use more nodes, choose
    # ReadWriteMany or a bucket.
    accessMode: ReadWriteOnce

# A resource's spec.execution overrides these.
worker:
  # A little under one core, so that as many workers fit on a node as it has cores.
  cpu: 900m
  # What a worker needs beside its state vectors, for which the operator adds.
  memory: 1Gi
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""
  # These three are for workload identity, among other uses.
  serviceAccountAnnotations: {}
  podLabels: {}
  podAnnotations: {}

operator:
  # One leads, and any others stand by.
  replicas: 1
  resources:
    requests: {cpu: 50m, memory: 128Mi}
    limits: {memory: 512Mi}
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""

# For every pod. On OpenShift, which assigns the numbers, set fsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

metrics:
  # Serve Prometheus metrics over HTTPS, to holders of the metrics-reader ClusterRole.
  enabled: true

crds:
  # Install the CRDs, and add qdd's kinds to the view and edit roles. Only one
  # release in a cluster may do so. The CRDs outlive the release.
  install: true
