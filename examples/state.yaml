# The W state of four qubits, with gates between neighbours only.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: state}
spec:
  state:
    text: |
      |0001> 0.5
      |0010> 0.5
      |0100> 0.5
      |1000> 0.5
  circuits:
    gates: [RY, CNOT]
    coupling: {shape: Line}
  size: 100
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: state}
spec:
  datasetRef: {name: state}
  strategy: Guided
  budget: {rounds: 100}
