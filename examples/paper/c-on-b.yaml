# The comparison that the paper proposes: model C dreams the very circuits that
# model B does in b-s.yaml. Run b-s.yaml and c-s.yaml first or with it.
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: c-on-b}
spec:
  modelRef: {kind: HyperSearch, name: c-s}
  strategy: Paper
  start:
    datasetRef: {name: b-s}
  dreams: 100
  targetEnergy: -8
  seed: 1
