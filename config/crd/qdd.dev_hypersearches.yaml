---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: hypersearches.qdd.dev
spec:
  group: qdd.dev
  names:
    categories:
    - qdd
    kind: HyperSearch
    listKind: HyperSearchList
    plural: hypersearches
    singular: hypersearch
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
        description: HyperSearch looks for a model's settings in rounds, and keeps
          the winning model.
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
              datasetRef:
                description: DatasetRef names the CircuitDataset to train on.
                properties:
                  name:
                    description: Name is the other resource's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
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
              training:
                description: Training holds the settings that the first round starts
                  from.
                properties:
                  epochs:
                    description: Epochs is the number of passes over the training
                      set.
                    format: int32
                    maximum: 100000
                    minimum: 1
                    type: integer
                  layers:
                    description: Layers lists the widths of the hidden layers.
                    items:
                      format: int32
                      maximum: 8192
                      minimum: 1
                      type: integer
                    maxItems: 16
                    minItems: 1
                    type: array
                  seed:
                    description: Seed decides the first weights, the order of the
                      batches and the noise.
                    format: int64
                    maximum: 9007199254740991
                    minimum: 0
                    type: integer
                type: object
            required:
            - datasetRef
            type: object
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
