# The targeted dataset B: only about the lowest tenth of the energies is kept.
# Its model takes the settings that won in b-s.yaml, so run that first or with it.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: b-t}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    depth: {min: 4, max: 8}
    meanField: Relaxed
  size: 10000
  window: {max: -6.95}
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: b-t}
spec:
  datasetRef: {name: b-t}
  settingsFrom: {name: b-s}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: b-t}
spec:
  modelRef: {name: b-t}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
  seed: 1
