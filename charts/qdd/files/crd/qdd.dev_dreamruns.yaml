---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: dreamruns.qdd.dev
spec:
  group: qdd.dev
  names:
    categories:
    - qdd
    kind: DreamRun
    listKind: DreamRunList
    plural: dreamruns
    singular: dreamrun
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
    - jsonPath: .status.summary.bestCNOTs
      name: CNOTs
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: DreamRun looks for better circuits than its dataset holds.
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
              budget:
                description: Budget says when a search stops. A larger one continues
                  the same search.
                properties:
                  labels:
                    description: Labels is the most circuits to label, the dataset's
                      included.
                    format: int64
                    maximum: 1000000000000
                    minimum: 1
                    type: integer
                  rounds:
                    description: Rounds is the most rounds that each island runs.
                      A result gives its own, so this repeats a run that the clock
                      stopped.
                    format: int32
                    maximum: 1000000000
                    minimum: 0
                    type: integer
                  targetError:
                    description: TargetError is the distance from the exact ground
                      energy that is close enough.
                    minimum: 0
                    type: number
                  time:
                    description: Time is the longest to search, such as 90s or 2h.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: give a positive time such as 90s or 2h
                      rule: duration(self) > duration('0s')
                type: object
              datasetRef:
                description: DatasetRef names a CircuitDataset in its place, for a
                  strategy that trains its own model or needs none.
                properties:
                  name:
                    description: Name is the other resource's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              dreams:
                description: Dreams is the number of circuits that the strategy Paper
                  dreams. The default is 100, or one for each circuit in start.circuits.
                format: int32
                maximum: 100000
                minimum: 1
                type: integer
              exchangeRounds:
                description: ExchangeRounds is the number of rounds between the islands'
                  exchanges. By default it starts at a few seconds' work and grows.
                format: int32
                maximum: 1000000
                minimum: 1
                type: integer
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
              islands:
                description: Islands is the number of searches that run side by side
                  and share their best circuits, each a shard. By default there is
                  one.
                format: int32
                maximum: 256
                minimum: 1
                type: integer
              lossAt:
                description: 'LossAt says where the dreaming loss is taken: at the
                  Vector, as in the paper, or at the Circuit that it decodes to, which
                  lands nearer to a target. The default is Vector, or Circuit for
                  a property of yours.'
                enum:
                - Vector
                - Circuit
                type: string
              modelRef:
                description: ModelRef names the EnergyModel or HyperSearch whose model
                  guides the dreams.
                properties:
                  kind:
                    default: EnergyModel
                    description: Kind is EnergyModel, or HyperSearch for a search's
                      winning model.
                    enum:
                    - EnergyModel
                    - HyperSearch
                    type: string
                  name:
                    description: Name is the other resource's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              seed:
                default: 1
                description: Seed decides every random choice of the run.
                format: int64
                maximum: 9007199254740991
                minimum: 0
                type: integer
              start:
                description: Start says which circuits the run begins with.
                properties:
                  circuits:
                    description: Circuits gives circuits of your own, as QCIRC lines
                      or an OpenQASM program. The dataset's prefix is put before each.
                    maxLength: 524288
                    type: string
                  datasetRef:
                    description: DatasetRef samples another dataset than the model's,
                      so that two models can dream the same circuits.
                    properties:
                      name:
                        description: Name is the other resource's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  from:
                    description: From is Dataset or Random for the strategy Paper,
                      which defaults to Dataset. The other strategies also take BasisState
                      and MeanField.
                    enum:
                    - Dataset
                    - Random
                    - BasisState
                    - MeanField
                    type: string
                type: object
                x-kubernetes-validations:
                - message: give at most one of from, circuits and datasetRef
                  rule: '[has(self.from), has(self.circuits), has(self.datasetRef)].filter(given,
                    given).size() <= 1'
              stepSize:
                description: StepSize is the learning rate of that descent, on inputs
                  that run from 0 to 1. The default is 0.1.
                exclusiveMinimum: true
                maximum: 1
                minimum: 0
                type: number
              steps:
                description: Steps is the number of steps of descent in a dream of
                  the strategy Paper. The default is 40.
                format: int32
                maximum: 10000
                minimum: 1
                type: integer
              strategy:
                default: Guided
                description: Strategy is Paper for the paper's dreaming, or Guided
                  for the search with active learning, of which Evolution and Random
                  are the controls.
                enum:
                - Paper
                - Guided
                - Evolution
                - Random
                type: string
              sweep:
                description: Sweep searches under each of a list of Hamiltonians,
                  such as one molecule at several bond lengths.
                properties:
                  points:
                    description: Points lists the Hamiltonians, which all have the
                      dataset's number of qubits. Each is a shard.
                    items:
                      description: SweepPoint is one Hamiltonian of a sweep.
                      properties:
                        at:
                          description: At is the point's coordinate, such as a bond
                            length. It decides which points are neighbours.
                          type: number
                        hamiltonian:
                          description: Hamiltonian is the operator at this point.
                          properties:
                            configMapKeyRef:
                              description: ConfigMapKeyRef takes that text from a
                                ConfigMap.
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
                              description: Digest takes that text from the store,
                                where `qdd push` put it.
                              maxLength: 71
                              pattern: ^sha256:[0-9a-f]{64}$
                              type: string
                            electrons:
                              description: Electrons is a molecule's electron count.
                                By default it is that of the lowest state, if that
                                is even.
                              format: int32
                              maximum: 64
                              minimum: 0
                              type: integer
                            heisenberg:
                              description: Heisenberg is the XXZ model, coupling·Σ(XX
                                + YY + anisotropy·ZZ) + field·ΣZ.
                              properties:
                                anisotropy:
                                  default: 1
                                  description: Anisotropy is the weight of ZZ against
                                    XX and YY.
                                  maximum: 1000000
                                  minimum: -1000000
                                  type: number
                                coupling:
                                  default: 1
                                  description: Coupling is the strength of the exchange
                                    between neighbours. Positive is antiferromagnetic.
                                  maximum: 1000000
                                  minimum: -1000000
                                  type: number
                                field:
                                  default: 0
                                  description: Field is the strength of Z on each
                                    spin.
                                  maximum: 1000000
                                  minimum: -1000000
                                  type: number
                                periodic:
                                  description: Periodic joins the ends, which makes
                                    a ring of a chain and a torus of a grid.
                                  type: boolean
                                qubits:
                                  description: Qubits is the number of spins.
                                  format: int32
                                  maximum: 64
                                  minimum: 1
                                  type: integer
                                rows:
                                  default: 1
                                  description: Rows above 1 makes a grid, numbered
                                    row by row.
                                  format: int32
                                  maximum: 64
                                  minimum: 1
                                  type: integer
                              required:
                              - qubits
                              type: object
                              x-kubernetes-validations:
                              - message: rows must divide qubits
                                rule: '!has(self.rows) || self.rows < 1 || self.qubits
                                  % self.rows == 0'
                            pauliSum:
                              description: PauliSum is the operator as text, as OpenFermion,
                                Qiskit, PennyLane or Tequila print it.
                              maxLength: 1048576
                              type: string
                            qubitOrder:
                              description: QubitOrder says which end of a dense label
                                such as XIZ is qubit 0. Qiskit's own syntax needs
                                none.
                              enum:
                              - Qubit0First
                              - Qubit0Last
                              type: string
                            qubits:
                              description: Qubits is the number of qubits of an operator
                                given as text. By default it is as many as the text
                                names.
                              format: int32
                              maximum: 64
                              minimum: 1
                              type: integer
                            spin:
                              description: Spin is a molecule's spin-up electrons
                                less its spin-down ones, as in PySCF. By default it
                                is 0, or 1 for an odd count.
                              format: int32
                              maximum: 32
                              minimum: -32
                              type: integer
                            tfim:
                              description: TFIM is the transverse-field Ising model,
                                −coupling·ΣZZ − field·ΣX.
                              properties:
                                coupling:
                                  default: 1
                                  description: Coupling is the strength of ZZ between
                                    neighbours.
                                  maximum: 1000000
                                  minimum: -1000000
                                  type: number
                                field:
                                  default: 1
                                  description: Field is the strength of X on each
                                    spin.
                                  maximum: 1000000
                                  minimum: -1000000
                                  type: number
                                periodic:
                                  description: Periodic joins the ends, which makes
                                    a ring of a chain and a torus of a grid.
                                  type: boolean
                                qubits:
                                  description: Qubits is the number of spins.
                                  format: int32
                                  maximum: 64
                                  minimum: 1
                                  type: integer
                                rows:
                                  default: 1
                                  description: Rows above 1 makes a grid, numbered
                                    row by row.
                                  format: int32
                                  maximum: 64
                                  minimum: 1
                                  type: integer
                              required:
                              - qubits
                              type: object
                              x-kubernetes-validations:
                              - message: rows must divide qubits
                                rule: '!has(self.rows) || self.rows < 1 || self.qubits
                                  % self.rows == 0'
                          type: object
                          x-kubernetes-validations:
                          - message: give exactly one of tfim, heisenberg, pauliSum,
                              configMapKeyRef and digest
                            rule: '[has(self.tfim), has(self.heisenberg), has(self.pauliSum),
                              has(self.configMapKeyRef), has(self.digest)].exists_one(given,
                              given)'
                          - message: a digest needs qubits beside it, since pods are
                              sized before the store is read
                            rule: '!has(self.digest) || has(self.qubits)'
                          - message: give qubits inside tfim or heisenberg, not beside
                              it
                            rule: '!has(self.qubits) || !(has(self.tfim) || has(self.heisenberg))'
                      required:
                      - at
                      - hamiltonian
                      type: object
                    maxItems: 200
                    minItems: 2
                    type: array
                    x-kubernetes-list-type: atomic
                  sharedStructure:
                    description: SharedStructure asks for one circuit whose angles
                      alone differ from point to point.
                    type: boolean
                required:
                - points
                type: object
              targetEnergy:
                description: TargetEnergy is what the strategy Paper drives the prediction
                  towards. By default it is somewhat below the dataset's lowest energy.
                maximum: 1000000000000
                minimum: -1000000000000
                type: number
              targetValue:
                description: TargetValue takes its place for a dataset that you labelled
                  with a property. It may be above or below the labels.
                maximum: 1000000000000
                minimum: -1000000000000
                type: number
            type: object
            x-kubernetes-validations:
            - message: give exactly one of modelRef and datasetRef
              rule: has(self.modelRef) != has(self.datasetRef)
            - message: the strategy Paper needs a modelRef
              rule: self.strategy != 'Paper' || has(self.modelRef)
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
