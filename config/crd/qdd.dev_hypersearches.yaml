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
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.progress.text
      name: Progress
      type: string
    - jsonPath: .status.summary.testError
      name: Test-Error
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
              dreaming:
                description: Dreaming says how a trial dreams in a round that is judged
                  by Dreaming. Its dreams default to 32.
                properties:
                  dreams:
                    description: Dreams is the number of circuits that the strategy
                      Paper dreams. The default is 100, or one for each circuit in
                      start.circuits.
                    format: int32
                    maximum: 100000
                    minimum: 1
                    type: integer
                  lossAt:
                    description: 'LossAt says where the dreaming loss is taken: at
                      the Vector, as in the paper, or at the Circuit that it decodes
                      to, which lands nearer to a target. The default is Vector, or
                      Circuit for a property of yours.'
                    enum:
                    - Vector
                    - Circuit
                    type: string
                  stepSize:
                    description: StepSize is the learning rate of that descent, on
                      inputs that run from 0 to 1. The default is 0.1.
                    exclusiveMinimum: true
                    maximum: 1
                    minimum: 0
                    type: number
                  steps:
                    description: Steps is the number of steps of descent in a dream
                      of the strategy Paper. The default is 40.
                    format: int32
                    maximum: 10000
                    minimum: 1
                    type: integer
                  targetEnergy:
                    description: TargetEnergy is what the strategy Paper drives the
                      prediction towards. By default it is somewhat below the dataset's
                      lowest energy.
                    maximum: 1000000000000
                    minimum: -1000000000000
                    type: number
                  targetValue:
                    description: TargetValue takes its place for a dataset that you
                      labelled with a property. It may be above or below the labels.
                    maximum: 1000000000000
                    minimum: -1000000000000
                    type: number
                type: object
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
              rounds:
                description: 'Rounds each start from the winner of the one before.
                  By default they are the paper''s four: layers, learning rate, noise,
                  and loss with weight decay.'
                items:
                  description: Round trains a model for every combination of the values
                    that it lists.
                  properties:
                    angleBins:
                      description: AngleBins lists numbers of angle bins.
                      items:
                        description: AngleBins is the number of equal bins of a full
                          turn.
                        format: int32
                        maximum: 360
                        minimum: 0
                        type: integer
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    batchSize:
                      description: BatchSize lists batch sizes.
                      items:
                        description: BatchSize is the number of circuits in one step
                          of training.
                        format: int32
                        maximum: 16384
                        minimum: 1
                        type: integer
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    epochs:
                      description: Epochs lists numbers of epochs.
                      items:
                        description: Epochs is a number of passes over the training
                          set.
                        format: int32
                        maximum: 10000
                        minimum: 1
                        type: integer
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    judge:
                      default: TestLoss
                      description: Judge is TestLoss for the lowest mean squared error
                        on the held-out circuits, whatever a trial's own loss, or
                        Dreaming for the lowest mean VQE energy that its dreams reach.
                      enum:
                      - TestLoss
                      - Dreaming
                      type: string
                    layers:
                      description: Layers lists networks, each by the widths of its
                        hidden layers.
                      items:
                        description: Layers lists the widths of a network's hidden
                          layers.
                        items:
                          format: int32
                          maximum: 8192
                          minimum: 1
                          type: integer
                        maxItems: 16
                        minItems: 1
                        type: array
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    learningRate:
                      description: LearningRate lists learning rates.
                      items:
                        description: LearningRate is the size of Adam's steps.
                        exclusiveMinimum: true
                        maximum: 1000000000000
                        minimum: 0
                        type: number
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    loss:
                      description: Loss lists losses.
                      items:
                        description: Loss is the function of a prediction's error
                          that training minimises.
                        enum:
                        - L1
                        - L2
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    noiseLower:
                      description: NoiseLower lists lower bounds of the noise.
                      items:
                        description: NoiseBound is a bound of the noise on an input
                          that is 0 or 1.
                        maximum: 1
                        minimum: 0
                        type: number
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    noiseUncapped:
                      description: NoiseUncapped lists whether noisy inputs may exceed
                        1.
                      items:
                        type: boolean
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    noiseUpper:
                      description: NoiseUpper lists upper bounds of the noise.
                      items:
                        description: NoiseBound is a bound of the noise on an input
                          that is 0 or 1.
                        maximum: 1
                        minimum: 0
                        type: number
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    seed:
                      description: Seed lists seeds.
                      items:
                        description: Seed starts a random stream.
                        format: int64
                        maximum: 9007199254740991
                        minimum: 0
                        type: integer
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    weightDecay:
                      description: WeightDecay lists weight decays.
                      items:
                        description: 'WeightDecay is AdamW''s decay: each step shrinks
                          the weights by this times the learning rate.'
                        maximum: 1000
                        minimum: 0
                        type: number
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-list-type: atomic
              training:
                description: Training holds the settings that the first round starts
                  from. The default rounds leave those given here alone.
                properties:
                  angleBins:
                    description: AngleBins shows the model each angle as one of this
                      many bins. The default is 0, which hides angles.
                    format: int32
                    maximum: 360
                    minimum: 0
                    type: integer
                  batchSize:
                    description: BatchSize is the number of circuits in one step.
                      The default is 128, or 32 for a property of yours.
                    format: int32
                    maximum: 16384
                    minimum: 1
                    type: integer
                  epochs:
                    description: Epochs is the number of passes over the training
                      set. The model of the best one is kept. The default is 30.
                    format: int32
                    maximum: 10000
                    minimum: 1
                    type: integer
                  layers:
                    description: Layers lists the widths of the hidden layers. The
                      default is [128, 64, 32].
                    items:
                      format: int32
                      maximum: 8192
                      minimum: 1
                      type: integer
                    maxItems: 16
                    minItems: 1
                    type: array
                  learningRate:
                    description: LearningRate is the size of Adam's steps. The default
                      is 0.001.
                    exclusiveMinimum: true
                    maximum: 1000000000000
                    minimum: 0
                    type: number
                  loss:
                    description: Loss is L1 for the absolute error or L2, the default,
                      for the squared error.
                    enum:
                    - L1
                    - L2
                    type: string
                  noiseLower:
                    description: NoiseLower is the lower bound of the uniform noise
                      on every input. The default is 0.
                    maximum: 1
                    minimum: 0
                    type: number
                  noiseUncapped:
                    description: NoiseUncapped lets a noisy input exceed 1, as in
                      the paper's worked example. The default is false.
                    type: boolean
                  noiseUpper:
                    description: NoiseUpper is its upper bound. The default is 0.9,
                      or 0 for a property of yours. Less noise predicts better and
                      dreams worse.
                    maximum: 1
                    minimum: 0
                    type: number
                  seed:
                    description: Seed decides the first weights, the order of the
                      batches and the noise. The default is 1.
                    format: int64
                    maximum: 9007199254740991
                    minimum: 0
                    type: integer
                  testPercent:
                    description: TestPercent is the share of circuits that is held
                      out for testing. The default is 15.
                    format: int32
                    maximum: 90
                    minimum: 1
                    type: integer
                  weightDecay:
                    description: WeightDecay above 0 turns Adam into AdamW. The default
                      is 0, or 1 for a property of yours.
                    maximum: 1000
                    minimum: 0
                    type: number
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
