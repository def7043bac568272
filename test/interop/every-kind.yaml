# A tiny run of each kind, for the tests of its tables.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: tfim3}
spec:
  hamiltonian:
    tfim: {qubits: 3}
  size: 200
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: tfim3}
spec:
  datasetRef: {name: tfim3}
  training: {layers: [8], epochs: 2}
  rounds: [{learningRate: [0.001, 0.01]}]
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: tfim3}
spec:
  datasetRef: {name: tfim3}
  training: {layers: [8], epochs: 2}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: tfim3-paper}
spec:
  modelRef: {name: tfim3}
  strategy: Paper
  dreams: 4
  steps: 10
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: tfim3-guided}
spec:
  datasetRef: {name: tfim3}
  strategy: Guided
  budget: {labels: 400}
