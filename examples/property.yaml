# Dreams towards a property that the user labelled. This one is made up: the number
# of RY gates less the number of CNOTs. A real table wants thousands of rows, which
# `qdd push` stores for a manifest to name by its digest.
apiVersion: qdd.dev/v1alpha1
kind: CircuitDataset
metadata: {name: score}
spec:
  source:
    property: score
    text: |
      circuit,score
      CNOT=0=1=nop@RY=0=nop=nop,0
      RY=1=nop=nop@CNOT=1=0=nop@H=0=nop=nop,0
      H=1=nop=nop@RY=0=nop=nop@CNOT=1=0=nop,0
      CNOT=0=1=nop@CNOT=0=1=nop@RY=0=nop=nop,-1
      H=0=nop=nop@RY=0=nop=nop,1
      CNOT=0=1=nop@CNOT=0=1=nop@RY=1=nop=nop,-1
      H=1=nop=nop@H=0=nop=nop@RY=1=nop=nop@H=1=nop=nop,1
      CNOT=0=1=nop@H=1=nop=nop@H=1=nop=nop@CNOT=1=0=nop,-2
      CNOT=0=1=nop@RY=1=nop=nop@CNOT=1=0=nop@CNOT=1=0=nop,-2
      H=1=nop=nop@H=1=nop=nop@RY=0=nop=nop@RY=1=nop=nop,2
      RY=0=nop=nop@H=1=nop=nop,1
      RY=0=nop=nop@RY=0=nop=nop@RY=1=nop=nop,3
      H=0=nop=nop@CNOT=0=1=nop@H=0=nop=nop@CNOT=0=1=nop,-2
      CNOT=1=0=nop@CNOT=1=0=nop@RY=1=nop=nop,-1
      CNOT=0=1=nop@RY=0=nop=nop@CNOT=0=1=nop@RY=0=nop=nop,0
      RY=0=nop=nop@CNOT=1=0=nop@RY=1=nop=nop,1
      RY=0=nop=nop@CNOT=1=0=nop@RY=0=nop=nop,1
      CNOT=0=1=nop@CNOT=0=1=nop,-2
      CNOT=1=0=nop@H=0=nop=nop,-1
      H=1=nop=nop@H=1=nop=nop,0
      RY=0=nop=nop@CNOT=0=1=nop,0
      RY=0=nop=nop@H=0=nop=nop@RY=0=nop=nop,2
      RY=1=nop=nop@RY=1=nop=nop@RY=1=nop=nop@H=0=nop=nop,3
      RY=1=nop=nop@RY=0=nop=nop@RY=0=nop=nop,3
      CNOT=0=1=nop@CNOT=1=0=nop@H=0=nop=nop,-2
      RY=0=nop=nop@H=0=nop=nop,1
      CNOT=1=0=nop@CNOT=0=1=nop@CNOT=1=0=nop,-3
      CNOT=0=1=nop@RY=1=nop=nop,0
      CNOT=1=0=nop@H=1=nop=nop@H=0=nop=nop@H=1=nop=nop,-1
      H=1=nop=nop@RY=0=nop=nop,1
      CNOT=1=0=nop@H=0=nop=nop@CNOT=0=1=nop,-2
      H=1=nop=nop@H=0=nop=nop@RY=0=nop=nop@RY=0=nop=nop,2
      CNOT=1=0=nop@CNOT=0=1=nop,-2
      H=1=nop=nop@RY=1=nop=nop@H=1=nop=nop,1
      RY=1=nop=nop@H=0=nop=nop@H=1=nop=nop@CNOT=0=1=nop,0
      CNOT=1=0=nop@CNOT=0=1=nop@H=0=nop=nop@H=0=nop=nop,-2
      H=0=nop=nop@RY=1=nop=nop,1
      CNOT=1=0=nop@RY=1=nop=nop@RY=0=nop=nop@RY=0=nop=nop,2
      CNOT=1=0=nop@H=0=nop=nop@RY=0=nop=nop@RY=0=nop=nop,1
      H=0=nop=nop@RY=0=nop=nop@CNOT=1=0=nop,0
      RY=1=nop=nop@CNOT=0=1=nop@RY=1=nop=nop,1
      H=1=nop=nop@H=0=nop=nop,0
      H=0=nop=nop@H=0=nop=nop@RY=1=nop=nop,1
      RY=1=nop=nop@CNOT=1=0=nop@RY=0=nop=nop@H=1=nop=nop,1
      RY=1=nop=nop@RY=0=nop=nop@H=1=nop=nop,2
      RY=0=nop=nop@RY=0=nop=nop@CNOT=1=0=nop@CNOT=1=0=nop,0
      H=0=nop=nop@RY=0=nop=nop@H=1=nop=nop,1
      RY=0=nop=nop@RY=0=nop=nop,2
---
apiVersion: qdd.dev/v1alpha1
kind: EnergyModel
metadata: {name: score}
spec:
  datasetRef: {name: score}
---
apiVersion: qdd.dev/v1alpha1
kind: DreamRun
metadata: {name: score}
spec:
  modelRef: {name: score}
  strategy: Paper
  dreams: 10
  targetValue: 4
