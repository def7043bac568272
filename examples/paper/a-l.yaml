# The large dataset A: random circuits alone.
# Its model takes the settings that won in a-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: a-l}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: None
  size: 100000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: a-l}
spec:
  datasetRef: {name: a-l}
  settingsFrom: {name: a-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: a-l}
spec:
  modelRef: {name: a-l}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
