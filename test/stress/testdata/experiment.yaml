# A small resource of each kind, and of each family of strategy.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: small}
spec:
  hamiltonian:
    tfim: {qubits: 3}
  circuits:
    gates: [RY, H, CNOT, CRY]
    depth: {min: 1, max: 3}
  size: 60
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: small}
spec:
  datasetRef: {name: small}
  training: {layers: [4], epochs: 2}
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: small}
spec:
  datasetRef: {name: small}
  training: {layers: [4], epochs: 2}
  rounds:
    - learningRate: [0.001, 0.01]
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: paper}
spec:
  modelRef: {kind: HyperSearch, name: small}
  strategy: Paper
  dreams: 2
  steps: 12
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: guided}
spec:
  datasetRef: {name: small}
  islands: 2
  exchangeRounds: 1
  budget: {rounds: 2}
