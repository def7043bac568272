# The small dataset A: random circuits alone.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: a-s}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: None
  size: 10000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: a-s}
spec:
  datasetRef: {name: a-s}
  training: {seed: 1}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: a-s}
spec:
  modelRef: {kind: HyperSearch, name: a-s}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
