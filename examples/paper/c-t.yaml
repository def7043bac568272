# The targeted dataset C: only about the lowest tenth of the energies is kept.
# Its model takes the settings that won in c-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: c-t}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Fixed
  size: 10000
  window: {max: -6.8}
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: c-t}
spec:
  datasetRef: {name: c-t}
  settingsFrom: {name: c-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: c-t}
spec:
  modelRef: {name: c-t}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
