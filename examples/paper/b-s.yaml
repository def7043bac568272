# The small dataset B: the mean-field circuit first, its angles optimised with the rest.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: b-s}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Relaxed
  size: 10000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: b-s}
spec:
  datasetRef: {name: b-s}
  training: {seed: 1}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: b-s}
spec:
  modelRef: {kind: HyperSearch, name: b-s}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
