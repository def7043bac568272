# The Ising chain on a noisy device. The device is invented: it has five qubits,
# of which the four best connected ones are chosen. For a real one, replace qubits
# and edges with a Qiskit backend's properties, in a ConfigMap or by digest.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: noise}
spec:
  hamiltonian:
    tfim: {qubits: 4}
  device:
    qubits:
      - {t1Microseconds: 40, t2Microseconds: 30, gateError: 0.0009, gateNanoseconds: 36, readoutError: 0.05}
      - {t1Microseconds: 150, t2Microseconds: 110, gateError: 0.0002, gateNanoseconds: 36, readoutError: 0.01}
      - {t1Microseconds: 120, t2Microseconds: 140, gateError: 0.0003, gateNanoseconds: 36, readoutError: 0.012}
      - {t1Microseconds: 180, t2Microseconds: 90, gateError: 0.0002, gateNanoseconds: 36, readoutError: 0.008}
      - {t1Microseconds: 130, t2Microseconds: 120, gateError: 0.0003, gateNanoseconds: 36, readoutError: 0.015}
    edges:
      - {qubits: [0, 1], gate: ECR, gateError: 0.03, gateNanoseconds: 530}
      - {qubits: [2, 1], gate: ECR, gateError: 0.007, gateNanoseconds: 530}
      - {qubits: [2, 3], gate: ECR, gateError: 0.009, gateNanoseconds: 530}
      - {qubits: [4, 3], gate: ECR, gateError: 0.006, gateNanoseconds: 530}
  circuits:
    gates: [RY, CNOT]
  size: 100
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: noise}
spec:
  datasetRef: {name: noise}
  strategy: Guided
  budget: {rounds: 100}
