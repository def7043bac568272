---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: circuitdatasets.qdd.dev
spec:
  group: qdd.dev
  names:
    categories:
    - qdd
    kind: CircuitDataset
    listKind: CircuitDatasetList
    plural: circuitdatasets
    singular: circuitdataset
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.progress.text
      name: Progress
      type: string
    - jsonPath: .status.summary['bestEnergy','bestValue']
      name: Best
      type: number
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: CircuitDataset is a table of circuits, each labelled with its
          VQE energy.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec says what to compute.
            properties:
              circuits:
                default: {}
                description: Circuits says which circuits are allowed, here and in
                  all that uses this dataset.
                properties:
                  coupling:
                    description: Coupling says which pairs of qubits a gate may join.
                      By default any pair.
                    properties:
                      edges:
                        description: Edges lists the joined pairs, such as [[0, 1],
                          [1, 2]].
                        items:
                          description: Edge is a pair of qubits.
                          items:
                            format: int32
                            maximum: 63
                            minimum: 0
                            type: integer
                          maxItems: 2
                          minItems: 2
                          type: array
                        maxItems: 4096
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                      rows:
                        description: Rows is the number of rows of a Grid, which is
                          numbered row by row.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                      shape:
                        description: Shape joins the qubits in their order.
                        enum:
                        - Line
                        - Ring
                        - Grid
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: give exactly one of shape and edges
                      rule: has(self.shape) != has(self.edges)
                    - message: give rows with the shape Grid, and only then
                      rule: has(self.rows) == (has(self.shape) && self.shape == 'Grid')
                  depth:
                    default:
                      max: 8
                      min: 4
                    description: Depth is the range of the number of random layers.
                    properties:
                      max:
                        description: Max is the most layers.
                        format: int32
                        maximum: 200
                        minimum: 1
                        type: integer
                      min:
                        description: Min is the fewest layers.
                        format: int32
                        maximum: 200
                        minimum: 1
                        type: integer
                    required:
                    - max
                    - min
                    type: object
                    x-kubernetes-validations:
                    - message: min must not be above max
                      rule: self.min <= self.max
                  gates:
                    description: Gates is the gate set. By default it is the paper's
                      (X, Y, Z, H, CNOT, RX, RY, RZ, CRX, CRY, CRZ), or the gates
                      that the source's circuits use.
                    items:
                      description: |-
                        GateName is a gate's name, in any letter case. The schema gives it no type,
                        because YAML reads a bare Y as true.
                      x-kubernetes-preserve-unknown-fields: true
                    maxItems: 64
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  maxCNOTs:
                    description: MaxCNOTs caps the cost in CNOTs.
                    format: int32
                    maximum: 100000
                    minimum: 0
                    type: integer
                  maxDepth:
                    description: MaxDepth caps the depth, with each gate one layer
                      on its qubits.
                    format: int32
                    maximum: 100000
                    minimum: 0
                    type: integer
                  maxGates:
                    description: MaxGates caps the number of gates.
                    format: int32
                    maximum: 100000
                    minimum: 0
                    type: integer
                  maxParameters:
                    description: MaxParameters caps the number of angles that are
                      optimised.
                    format: int32
                    maximum: 100000
                    minimum: 0
                    type: integer
                  meanField:
                    default: None
                    description: MeanField opens every circuit with the best product
                      state, its angles optimised with the rest (Relaxed) or frozen
                      (Fixed).
                    enum:
                    - None
                    - Relaxed
                    - Fixed
                    type: string
                  prefix:
                    description: Prefix opens every circuit, as QCIRC or OpenQASM
                      text. Its numeric angles are frozen, and its free parameters
                      are optimised.
                    maxLength: 131072
                    type: string
                type: object
                x-kubernetes-validations:
                - message: give a prefix or a meanField, not both
                  rule: '!has(self.prefix) || self.meanField == ''None'''
              device:
                description: Device makes that the energy under a device's noise,
                  on up to 10 qubits.
                properties:
                  configMapKeyRef:
                    description: ConfigMapKeyRef takes that text from a ConfigMap.
                    properties:
                      key:
                        description: Key is the key that holds the text.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: Name is the ConfigMap's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  digest:
                    description: Digest takes that text from the store, where `qdd
                      push` put it.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  edges:
                    description: Edges lists the two-qubit gates. Each serves both
                      directions, unless the other is listed too.
                    items:
                      description: DeviceEdge is a two-qubit gate of a device.
                      properties:
                        gate:
                          default: CNOT
                          description: Gate is what an exported circuit uses for a
                            CNOT here.
                          enum:
                          - CNOT
                          - CZ
                          - ECR
                          type: string
                        gateError:
                          description: GateError is the gate's average infidelity.
                            An edge whose error is 1 is never used.
                          maximum: 1
                          minimum: 0
                          type: number
                        gateNanoseconds:
                          description: GateNanoseconds is how long the gate takes.
                          maximum: 1000000000
                          minimum: 0
                          type: number
                        qubits:
                          description: Qubits has the control first.
                          items:
                            format: int32
                            maximum: 1023
                            minimum: 0
                            type: integer
                          maxItems: 2
                          minItems: 2
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - qubits
                      type: object
                    maxItems: 4096
                    type: array
                    x-kubernetes-list-type: atomic
                  layout:
                    description: Layout names the device's qubit for each of the problem's.
                      By default they are chosen for low errors, or taken in order
                      if the device has no more.
                    items:
                      format: int32
                      maximum: 4095
                      minimum: 0
                      type: integer
                    maxItems: 10
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  properties:
                    description: Properties is the JSON of a Qiskit backend's properties().to_dict().
                    maxLength: 1048576
                    type: string
                  qubits:
                    description: Qubits gives the noise of each qubit. What is left
                      out is no noise.
                    items:
                      description: DeviceQubit is the noise of one qubit.
                      properties:
                        gateError:
                          description: GateError is the average infidelity of a one-qubit
                            gate. Turns about Z have none.
                          maximum: 1
                          minimum: 0
                          type: number
                        gateNanoseconds:
                          description: GateNanoseconds is how long such a gate takes.
                          maximum: 1000000000
                          minimum: 0
                          type: number
                        readoutError:
                          description: ReadoutError is the chance that a bit is misread.
                          maximum: 1
                          minimum: 0
                          type: number
                        t1Microseconds:
                          description: T1Microseconds is the time in which |1⟩ decays
                            to |0⟩.
                          maximum: 1000000000000
                          minimum: 0.01
                          type: number
                        t2Microseconds:
                          description: T2Microseconds is the time in which a superposition
                            loses its phase.
                          maximum: 1000000000000
                          minimum: 0.01
                          type: number
                      type: object
                    maxItems: 1024
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
                x-kubernetes-validations:
                - message: give exactly one of qubits, properties, configMapKeyRef
                    and digest
                  rule: '[has(self.qubits), has(self.properties), has(self.configMapKeyRef),
                    has(self.digest)].exists_one(given, given)'
                - message: 'edges go with qubits: a backend''s properties hold their
                    own'
                  rule: has(self.qubits) || !has(self.edges)
              execution:
                default: {}
                description: Execution says how the work runs on a cluster. It never
                  changes the result.
                properties:
                  deadline:
                    description: Deadline fails the resource this long after its first
                      Job is created, such as 30m or 12h. Resuming, retrying and editing
                      restart the clock.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: give a positive time such as 30m or 12h
                      rule: duration(self) > duration('0s')
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector keeps the pods on nodes with these labels,
                      as well as the chart's.
                    maxProperties: 32
                    type: object
                  parallelism:
                    default: 4
                    description: Parallelism is the most pods that run at once. A
                      small stage uses fewer.
                    format: int32
                    maximum: 10000
                    minimum: 1
                    type: integer
                  priorityClassName:
                    description: PriorityClassName is the pods' PriorityClass.
                    maxLength: 253
                    type: string
                  queue:
                    description: Queue is the Kueue LocalQueue that admits the Jobs.
                    maxLength: 63
                    type: string
                  resources:
                    description: Resources is the CPU and memory of each pod. By default
                      the chart sets the CPU, and the memory follows from the qubit
                      count.
                    properties:
                      limits:
                        description: Limits is the most that the pod may use. A missing
                          memory limit equals its request.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,7}(\.[0-9]{1,3})?m?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU is in cores, such as 4 or 500m. A worker
                              runs one thread for each core of its limit, or else
                              of its request.
                            x-kubernetes-int-or-string: true
                          memory:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,6})?(k|Ki|[MGT]i?)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory is in bytes, such as 512Mi or 8Gi.
                            x-kubernetes-int-or-string: true
                        type: object
                      requests:
                        description: Requests is what the scheduler sets aside. A
                          missing request equals its limit.
                        properties:
                          cpu:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,7}(\.[0-9]{1,3})?m?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU is in cores, such as 4 or 500m. A worker
                              runs one thread for each core of its limit, or else
                              of its request.
                            x-kubernetes-int-or-string: true
                          memory:
                            allOf:
                            - pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            - pattern: ^[0-9]{1,15}(\.[0-9]{1,6})?(k|Ki|[MGT]i?)?$
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory is in bytes, such as 512Mi or 8Gi.
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  suspend:
                    description: Suspend stops the pods and keeps the finished shards,
                      until it is unset.
                    type: boolean
                  tolerations:
                    description: Tolerations let the pods run on tainted nodes, as
                      in a pod's spec.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          description: |-
                            Effect indicates the taint effect to match. Empty means match all taint effects.
                            When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                          type: string
                        key:
                          description: |-
                            Key is the taint key that the toleration applies to. Empty means match all taint keys.
                            If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                          type: string
                        operator:
                          description: |-
                            Operator represents a key's relationship to the value.
                            Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                            Exists is equivalent to wildcard for value, so that a pod can
                            tolerate all taints of a particular category.
                            Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                          type: string
                        tolerationSeconds:
                          description: |-
                            TolerationSeconds represents the period of time the toleration (which must be
                            of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                            it is not set, which means tolerate the taint forever (do not evict). Zero and
                            negative values will be treated as 0 (evict immediately) by the system.
                          format: int64
                          type: integer
                        value:
                          description: |-
                            Value is the taint value the toleration matches to.
                            If the operator is Exists, the value should be empty, otherwise just a regular string.
                          type: string
                      type: object
                    maxItems: 32
                    type: array
                type: object
              expressibility:
                description: Expressibility labels the circuits with the divergence
                  of their states from random ones, in place of an energy.
                properties:
                  qubits:
                    description: Qubits is the number of qubits.
                    format: int32
                    maximum: 16
                    minimum: 1
                    type: integer
                required:
                - qubits
                type: object
              hamiltonian:
                description: Hamiltonian is the operator whose energy labels the circuits.
                properties:
                  configMapKeyRef:
                    description: ConfigMapKeyRef takes that text from a ConfigMap.
                    properties:
                      key:
                        description: Key is the key that holds the text.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: Name is the ConfigMap's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  digest:
                    description: Digest takes that text from the store, where `qdd
                      push` put it.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  electrons:
                    description: Electrons is a molecule's electron count. By default
                      it is that of the lowest state, if that is even.
                    format: int32
                    maximum: 64
                    minimum: 0
                    type: integer
                  heisenberg:
                    description: Heisenberg is the XXZ model, coupling·Σ(XX + YY +
                      anisotropy·ZZ) + field·ΣZ.
                    properties:
                      anisotropy:
                        default: 1
                        description: Anisotropy is the weight of ZZ against XX and
                          YY.
                        maximum: 1000000
                        minimum: -1000000
                        type: number
                      coupling:
                        default: 1
                        description: Coupling is the strength of the exchange between
                          neighbours. Positive is antiferromagnetic.
                        maximum: 1000000
                        minimum: -1000000
                        type: number
                      field:
                        default: 0
                        description: Field is the strength of Z on each spin.
                        maximum: 1000000
                        minimum: -1000000
                        type: number
                      periodic:
                        description: Periodic joins the ends, which makes a ring of
                          a chain and a torus of a grid.
                        type: boolean
                      qubits:
                        description: Qubits is the number of spins.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                      rows:
                        default: 1
                        description: Rows above 1 makes a grid, numbered row by row.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                    required:
                    - qubits
                    type: object
                    x-kubernetes-validations:
                    - message: rows must divide qubits
                      rule: '!has(self.rows) || self.rows < 1 || self.qubits % self.rows
                        == 0'
                  pauliSum:
                    description: PauliSum is the operator as text, as OpenFermion,
                      Qiskit, PennyLane or Tequila print it.
                    maxLength: 1048576
                    type: string
                  qubitOrder:
                    description: QubitOrder says which end of a dense label such as
                      XIZ is qubit 0. Qiskit's own syntax needs none.
                    enum:
                    - Qubit0First
                    - Qubit0Last
                    type: string
                  qubits:
                    description: Qubits is the number of qubits of an operator given
                      as text. By default it is as many as the text names.
                    format: int32
                    maximum: 64
                    minimum: 1
                    type: integer
                  spin:
                    description: Spin is a molecule's spin-up electrons less its spin-down
                      ones, as in PySCF. By default it is 0, or 1 for an odd count.
                    format: int32
                    maximum: 32
                    minimum: -32
                    type: integer
                  tfim:
                    description: TFIM is the transverse-field Ising model, −coupling·ΣZZ
                      − field·ΣX.
                    properties:
                      coupling:
                        default: 1
                        description: Coupling is the strength of ZZ between neighbours.
                        maximum: 1000000
                        minimum: -1000000
                        type: number
                      field:
                        default: 1
                        description: Field is the strength of X on each spin.
                        maximum: 1000000
                        minimum: -1000000
                        type: number
                      periodic:
                        description: Periodic joins the ends, which makes a ring of
                          a chain and a torus of a grid.
                        type: boolean
                      qubits:
                        description: Qubits is the number of spins.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                      rows:
                        default: 1
                        description: Rows above 1 makes a grid, numbered row by row.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                    required:
                    - qubits
                    type: object
                    x-kubernetes-validations:
                    - message: rows must divide qubits
                      rule: '!has(self.rows) || self.rows < 1 || self.qubits % self.rows
                        == 0'
                type: object
                x-kubernetes-validations:
                - message: give exactly one of tfim, heisenberg, pauliSum, configMapKeyRef
                    and digest
                  rule: '[has(self.tfim), has(self.heisenberg), has(self.pauliSum),
                    has(self.configMapKeyRef), has(self.digest)].exists_one(given,
                    given)'
                - message: a digest needs qubits beside it, since pods are sized before
                    the store is read
                  rule: '!has(self.digest) || has(self.qubits)'
                - message: give qubits inside tfim or heisenberg, not beside it
                  rule: '!has(self.qubits) || !(has(self.tfim) || has(self.heisenberg))'
              seed:
                default: 1
                description: Seed decides the random circuits and their starting angles.
                format: int64
                maximum: 9007199254740991
                minimum: 0
                type: integer
              size:
                default: 10000
                description: Size is the number of random circuits. A source gives
                  all of its own.
                format: int64
                maximum: 1000000000
                minimum: 1
                type: integer
              source:
                description: Source gives circuits of your own, in place of random
                  ones.
                properties:
                  configMapKeyRef:
                    description: ConfigMapKeyRef takes that text from a ConfigMap.
                    properties:
                      key:
                        description: Key is the key that holds the text.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: Name is the ConfigMap's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  digest:
                    description: Digest takes the file from the store, where `qdd
                      push` put it.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  property:
                    description: Property names the table's column that already labels
                      the circuits. Nothing is then simulated, and what is dreamed
                      from them has only predictions.
                    maxLength: 100
                    minLength: 1
                    type: string
                  text:
                    description: Text is the file's content.
                    maxLength: 1048576
                    type: string
                type: object
                x-kubernetes-validations:
                - message: give exactly one of text, configMapKeyRef and digest
                  rule: '[has(self.text), has(self.configMapKeyRef), has(self.digest)].exists_one(given,
                    given)'
              state:
                description: State labels the circuits with their infidelity to a
                  state, in place of an energy.
                properties:
                  configMapKeyRef:
                    description: ConfigMapKeyRef takes that text from a ConfigMap.
                    properties:
                      key:
                        description: Key is the key that holds the text.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: Name is the ConfigMap's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  digest:
                    description: Digest takes that text from the store, where `qdd
                      push` put it.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  qubitOrder:
                    description: QubitOrder says which end of a basis state's bits
                      is qubit 0. A circuit, Qiskit's Statevector and a state that
                      is the same in both orders need none.
                    enum:
                    - Qubit0First
                    - Qubit0Last
                    type: string
                  qubits:
                    description: Qubits is the number of qubits. By default it is
                      as many as the text has.
                    format: int32
                    maximum: 20
                    minimum: 1
                    type: integer
                  text:
                    description: Text is the amplitudes as NumPy, Qiskit or a spreadsheet
                      print them, or a circuit as QCIRC or OpenQASM.
                    maxLength: 1048576
                    type: string
                type: object
                x-kubernetes-validations:
                - message: give exactly one of text, configMapKeyRef and digest
                  rule: '[has(self.text), has(self.configMapKeyRef), has(self.digest)].exists_one(given,
                    given)'
                - message: a digest needs qubits beside it, since pods are sized before
                    the store is read
                  rule: '!has(self.digest) || has(self.qubits)'
              vqe:
                default: {}
                description: VQE says how labels are computed, here and in all that
                  uses this dataset.
                properties:
                  maxIterations:
                    description: MaxIterations caps the steps of a run. By default
                      the cap grows with the number of angles.
                    format: int32
                    maximum: 1000000
                    minimum: 1
                    type: integer
                  restarts:
                    default: 7
                    description: Restarts is the number of further runs from random
                      angles. The lowest energy is the label.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
                  tolerance:
                    default: 1e-05
                    description: Tolerance is the gradient at which a run has converged.
                    maximum: 1
                    minimum: 1e-12
                    type: number
                type: object
              window:
                description: Window keeps only circuits whose energy lies within it.
                  By default all are kept.
                properties:
                  max:
                    description: Max is the highest energy kept.
                    type: number
                  maxAttempts:
                    default: 10000
                    description: MaxAttempts is the most circuits labelled in search
                      of any one row. Past it the dataset fails.
                    format: int32
                    maximum: 100000000
                    minimum: 1
                    type: integer
                  min:
                    description: Min is the lowest energy kept.
                    type: number
                type: object
                x-kubernetes-validations:
                - message: give min, max or both
                  rule: has(self.min) || has(self.max)
                - message: min must be below max
                  rule: '!has(self.min) || !has(self.max) || double(self.min) < double(self.max)'
            type: object
            x-kubernetes-validations:
            - message: give a hamiltonian, a state or expressibility to label circuits
                with, or a source.property that already labels them, but only one
              rule: '[has(self.hamiltonian), has(self.state), has(self.expressibility),
                has(self.source) && has(self.source.property)].exists_one(given, given)'
            - message: a device needs a hamiltonian, whose energy its noise acts on
              rule: has(self.hamiltonian) || !has(self.device)
            - message: a device's edges are the coupling map, so it cannot go with
                circuits.coupling
              rule: '!has(self.device) || !has(self.circuits.coupling)'
            - message: a window selects random circuits, so it cannot go with a source
              rule: '!has(self.source) || !has(self.window)'
            - message: circuits.meanField needs a hamiltonian
              rule: has(self.hamiltonian) || self.circuits.meanField == 'None'
          status:
            default:
              observedGeneration: -1
            description: Status says how far the work has come.
            properties:
              artifact:
                description: Artifact is the key prefix of the resource's files in
                  the store.
                type: string
              completionTime:
                description: CompletionTime is when the artifact was found to be finished.
                format: date-time
                type: string
              conditions:
                description: Conditions are Ready, Reconciling and Stalled. Only Stalled
                  means that the work has failed.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              cursor:
                description: Cursor is the operator's own record of what to run next.
                properties:
                  basis:
                    description: Basis is a digest of the generation and inputs from
                      which the artifact was named.
                    type: string
                  failedJob:
                    description: FailedJob names the Job that stalled the resource,
                      which is not created again.
                    type: string
                  pods:
                    description: Pods is the most pods that this stage is worth. Below
                      2, one pod asks the store what is next.
                    format: int32
                    type: integer
                  retry:
                    description: Retry is a digest of the last retry annotation that
                      was acted on.
                    type: string
                  stage:
                    description: Stage is the index of the stage to share among several
                      pods.
                    format: int32
                    type: integer
                  step:
                    description: Step rises with each new Job, so that no Job is mistaken
                      for an earlier one.
                    format: int64
                    type: integer
                  storeFailures:
                    description: StoreFailures counts the Jobs in a row that could
                      not use the store.
                    format: int32
                    type: integer
                type: object
              job:
                description: Job names the Job that is running, or that failed.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              progress:
                description: Progress is how far the current stage has come.
                properties:
                  done:
                    description: Done is the work done so far, in shards.
                    format: int32
                    type: integer
                  shards:
                    description: Shards is the number of its shards.
                    format: int32
                    type: integer
                  stage:
                    description: Stage is the stage's name.
                    type: string
                  text:
                    description: Text is the same in one word, for kubectl's table.
                    type: string
                type: object
              qubits:
                description: Qubits is the size of the problem.
                format: int32
                type: integer
              startTime:
                description: StartTime is when the deadline's clock started.
                format: date-time
                type: string
              summary:
                description: Summary holds the headline figures as of the last stage.
                properties:
                  bestCNOTs:
                    description: BestCNOTs is the cost in CNOTs of the circuit with
                      that energy.
                    format: int32
                    type: integer
                  bestCircuit:
                    description: BestCircuit is that circuit as QCIRC text. A status
                      leaves out a long one.
                    type: string
                  bestEnergy:
                    description: BestEnergy is the lowest VQE energy found.
                    type: number
                  bestValue:
                    description: BestValue stands in its place where the quantity
                      is no energy.
                    type: number
                  groundEnergy:
                    description: GroundEnergy is the exact ground energy, where it
                      can be computed.
                    type: number
                  labels:
                    description: Labels counts the circuits labelled.
                    format: int64
                    type: integer
                  meanFieldEnergy:
                    description: MeanFieldEnergy is the energy of the best product
                      state.
                    type: number
                  noiselessEnergy:
                    description: NoiselessEnergy is the best circuit's energy on a
                      perfect device, where BestEnergy is noisy.
                    type: number
                  quantity:
                    description: Quantity names what is minimised, unless that is
                      a noiseless energy.
                    type: string
                  testError:
                    description: TestError is a model's root-mean-square error on
                      the held-out circuits.
                    type: number
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
