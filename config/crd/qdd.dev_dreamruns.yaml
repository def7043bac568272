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
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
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
                default: 100
                description: Dreams is the number of circuits that the strategy Paper
                  dreams.
                format: int32
                maximum: 100000
                minimum: 1
                type: integer
              execution:
                default: {}
                description: Execution says how the work runs on a cluster. It never
                  changes the result.
                properties:
                  parallelism:
                    description: Parallelism is the most pods that run at once.
                    format: int32
                    maximum: 10000
                    minimum: 1
                    type: integer
                  suspend:
                    description: Suspend stops the pods and keeps the finished shards,
                      until it is unset.
                    type: boolean
                type: object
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
              targetEnergy:
                description: TargetEnergy is what the strategy Paper drives the prediction
                  towards. By default it is somewhat below the dataset's lowest energy.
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
              conditions:
                description: Conditions are Ready, Reconciling and Stalled.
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
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              qubits:
                description: Qubits is the size of the problem.
                format: int32
                type: integer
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
