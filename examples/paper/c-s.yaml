# The small dataset C: the mean-field circuit first, its angles frozen.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: c-s}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Fixed
  size: 10000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: c-s}
spec:
  datasetRef: {name: c-s}
  training: {seed: 1}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: c-s}
spec:
  modelRef: {kind: HyperSearch, name: c-s}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
