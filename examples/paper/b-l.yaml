# The large dataset B: the mean-field circuit first, its angles optimised with the rest.
# Its model takes the settings that won in b-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: b-l}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Relaxed
  size: 100000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: b-l}
spec:
  datasetRef: {name: b-l}
  settingsFrom: {name: b-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: b-l}
spec:
  modelRef: {name: b-l}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
