# The targeted dataset A: only about the lowest tenth of the energies is kept.
# Its model takes the settings that won in a-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: a-t}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: None
  size: 10000
  window: {max: -6.4}
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: a-t}
spec:
  datasetRef: {name: a-t}
  settingsFrom: {name: a-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: a-t}
spec:
  modelRef: {name: a-t}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
