# The large dataset C: the mean-field circuit first, its angles frozen.
# Its model takes the settings that won in c-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: c-l}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Fixed
  size: 100000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: c-l}
spec:
  datasetRef: {name: c-l}
  settingsFrom: {name: c-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: c-l}
spec:
  modelRef: {name: c-l}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
