apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: small}
spec:
  hamiltonian:
    tfim: {qubits: 3}
  circuits:
    depth: {min: 2, max: 4}
  size: 200
