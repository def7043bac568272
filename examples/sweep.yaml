# One circuit for the Ising chain on both sides of its phase transition.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: fields}
spec:
  hamiltonian:
    tfim: {qubits: 4}
  circuits:
    gates: [RY, CNOT]
  size: 32
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: fields}
spec:
  datasetRef: {name: fields}
  budget: {targetError: 1.0e-6}
  sweep:
    sharedStructure: true
    points:
    - {at: 0.5, hamiltonian: {tfim: {qubits: 4, field: 0.5}}}
    - {at: 1.0, hamiltonian: {tfim: {qubits: 4, field: 1.0}}}
    - {at: 1.5, hamiltonian: {tfim: {qubits: 4, field: 1.5}}}
    - {at: 2.0, hamiltonian: {tfim: {qubits: 4, field: 2.0}}}
