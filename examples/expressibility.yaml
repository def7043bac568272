# The most expressive ansatz on a ring of four qubits, at each count up to five
# CNOTs. `qdd export expressibility --symbolic` writes it with free parameters.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: expressibility}
spec:
  expressibility: {qubits: 4}
  circuits:
    gates: [RY, RZ, CNOT]
    coupling: {shape: Ring}
    maxCNOTs: 5
  size: 100
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: expressibility}
spec:
  datasetRef: {name: expressibility}
  strategy: Guided
  budget: {rounds: 30}
