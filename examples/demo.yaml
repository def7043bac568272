# All four kinds on the 6-qubit Ising chain. Run it here with `qdd run -f`, or
# on a cluster with `kubectl apply -f`.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: tfim6}
spec:
  hamiltonian:
    tfim: {qubits: 6}
  circuits:
    gates: [RX, RY, RZ, H, CNOT, CRX, CRY, CRZ]
    depth: {min: 4, max: 8}
    meanField: Relaxed
  size: 10000
  seed: 1
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: tfim6}
spec:
  datasetRef: {name: tfim6}
---
apiVersion: qdd.dev/v1alpha1
kind: HyperSearch
metadata: {name: tfim6}
spec:
  datasetRef: {name: tfim6}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: tfim6}
spec:
  modelRef: {kind: HyperSearch, name: tfim6}
  strategy: Paper
  dreams: 100
  targetEnergy: -8
