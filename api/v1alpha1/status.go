package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The conditions, as kstatus reads them. At most one of them is true, and all
// three give the same reason.
const (
	ConditionReady       = "Ready"
	ConditionReconciling = "Reconciling"
	ConditionStalled     = "Stalled"
)

// The reasons of a resource that is ready, and of one that is neither ready,
// reconciling nor stalled.
const (
	ReasonFinished  = "Finished"
	ReasonSuspended = "Suspended"
)

// The reasons of a reconciling resource. It goes on by itself once the cause is gone.
const (
	ReasonRunning           = "Running"
	ReasonQueued            = "Queued"
	ReasonWaitingForInput   = "WaitingForInput"
	ReasonInputMissing      = "InputMissing"
	ReasonNamespaceNotSetUp = "NamespaceNotSetUp"
	ReasonImageUnavailable  = "ImageUnavailable"
	ReasonUnschedulable     = "Unschedulable"
	ReasonSecretMissing     = "SecretMissing"
	ReasonVolumeUnavailable = "VolumeUnavailable"
	ReasonQuotaExceeded     = "QuotaExceeded"
	ReasonPodRefused        = "PodRefused"
	ReasonPodStuck          = "PodStuck"
	ReasonStoreUnavailable  = "StoreUnavailable"
	ReasonWorkerRestarting  = "WorkerRestarting"
	ReasonAPIError          = "APIError"
)

// The reasons of a stalled resource, which has failed.
const (
	ReasonInvalidSpec      = "InvalidSpec"
	ReasonInputFailed      = "InputFailed"
	ReasonOutOfMemory      = "OutOfMemory"
	ReasonDeadlineExceeded = "DeadlineExceeded"
	ReasonWorkerFailed     = "WorkerFailed"
)

// Status says how far a resource's work has come. It is the same for every
// kind, and its size does not depend on the number of shards.
type Status struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions are Ready, Reconciling and Stalled. Only Stalled means that the work has failed.
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Artifact is the key prefix of the resource's files in the store.
	Artifact string `json:"artifact,omitempty"`
	// Qubits is the size of the problem.
	Qubits int32 `json:"qubits,omitempty"`
	// Progress is how far the current stage has come.
	Progress Progress `json:"progress,omitzero"`
	// Summary holds the headline figures as of the last stage.
	Summary Summary `json:"summary,omitzero"`
	// Job names the Job that is running, or that failed.
	Job string `json:"job,omitempty"`
	// StartTime is when the deadline's clock started.
	StartTime *metav1.Time `json:"startTime,omitempty"`
	// CompletionTime is when the artifact was found to be finished.
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`
	// Cursor is the operator's own record of what to run next.
	Cursor Cursor `json:"cursor,omitzero"`
}

// Progress is how far a stage has come.
type Progress struct {
	// Stage is the stage's name.
	Stage string `json:"stage,omitempty"`
	// Shards is the number of its shards.
	Shards int32 `json:"shards,omitempty"`
	// Done is the work done so far, in shards.
	Done int32 `json:"done,omitempty"`
	// Text is the same in one word, for kubectl's table.
	Text string `json:"text,omitempty"`
}

// Cursor lets any operator process carry on where another stopped. The store
// holds the work itself, so a lost cursor costs one pod.
type Cursor struct {
	// Basis is a digest of the generation and inputs from which the artifact was named.
	Basis string `json:"basis,omitempty"`
	// Retry is a digest of the last retry annotation that was acted on.
	Retry string `json:"retry,omitempty"`
	// Step rises with each new Job, so that no Job is mistaken for an earlier one.
	Step int64 `json:"step,omitempty"`
	// Stage is the index of the stage to share among several pods.
	Stage int32 `json:"stage,omitempty"`
	// Pods is the most pods that this stage is worth. Below 2, one pod asks the store what is next.
	Pods int32 `json:"pods,omitempty"`
	// StoreFailures counts the Jobs in a row that could not use the store.
	StoreFailures int32 `json:"storeFailures,omitempty"`
	// FailedJob names the Job that stalled the resource, which is not created again.
	FailedJob string `json:"failedJob,omitempty"`
}
