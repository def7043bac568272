# Something for every section of a report. The property's name holds HTML.
{apiVersion: qdd.dev/v1alpha1, kind: CircuitDataset, metadata: {name: chain}, spec: {
  hamiltonian: {tfim: {qubits: 3}}, circuits: {gates: [RY, H, CNOT, CRY], depth: {min: 2, max: 3}}, size: 100}}
---
{apiVersion: qdd.dev/v1alpha1, kind: HyperSearch, metadata: {name: tuned}, spec: {
  datasetRef: {name: chain}, training: {layers: [8], epochs: 3}, dreaming: {dreams: 2},
  rounds: [{learningRate: [0.001, 0.01]}, {judge: Dreaming, noiseUpper: [0.5, 0.9]}]}}
---
{apiVersion: qdd.dev/v1alpha1, kind: DreamRun, metadata: {name: paper}, spec: {
  modelRef: {kind: HyperSearch, name: tuned}, strategy: Paper, dreams: 4, steps: 30}}
---
{apiVersion: qdd.dev/v1alpha1, kind: DreamRun, metadata: {name: brief}, spec: {
  modelRef: {kind: HyperSearch, name: tuned}, strategy: Paper, dreams: 1, steps: 1}}
---
{apiVersion: qdd.dev/v1alpha1, kind: DreamRun, metadata: {name: guided}, spec: {datasetRef: {name: chain}, budget: {rounds: 3}}}
---
{apiVersion: qdd.dev/v1alpha1, kind: DreamRun, metadata: {name: fields}, spec: {
  datasetRef: {name: chain}, budget: {rounds: 2},
  sweep: {points: [{at: 0.5, hamiltonian: {tfim: {qubits: 3, field: 0.5}}}, {at: 2, hamiltonian: {tfim: {qubits: 3, field: 2}}}]}}}
---
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: mine}
spec:
  source:
    property: </text></svg><img src=x onerror=alert(1)>
    text: |
      circuit,</text></svg><img src=x onerror=alert(1)>
      H=0=nop=nop,1
      H=1=nop=nop,1
      X=0=nop=nop,0
      X=1=nop=nop,0
      H=0=nop=nop@H=1=nop=nop,2
      H=1=nop=nop@H=0=nop=nop,2
      H=0=nop=nop@X=1=nop=nop,1
      X=0=nop=nop@H=1=nop=nop,1
      X=0=nop=nop@X=1=nop=nop,0
      X=1=nop=nop@X=0=nop=nop,0
---
{apiVersion: qdd.dev/v1alpha1, kind: EnergyModel, metadata: {name: mine}, spec: {
  datasetRef: {name: mine}, training: {layers: [4], epochs: 2, testPercent: 40}}}
---
{apiVersion: qdd.dev/v1alpha1, kind: DreamRun, metadata: {name: property}, spec: {
  modelRef: {name: mine}, strategy: Paper, dreams: 3, targetValue: 3}}
