package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RetryAnnotation runs a resource again each time that its value changes. What
// is already in the store is verified and kept.
const RetryAnnotation = "qdd.dev/retry"

// Execution says how the work runs on a cluster. The CLI does not read it.
//
// It cannot name an image, command, account, Secret or volume, so that the right
// to create a resource is less than the right to create a pod.
type Execution struct {
	// Parallelism is the most pods that run at once. A small stage uses fewer.
	// +kubebuilder:default=4
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	Parallelism int32 `json:"parallelism,omitempty"`
	// Suspend stops the pods and keeps the finished shards, until it is unset.
	Suspend bool `json:"suspend,omitempty"`
	// Resources is the CPU and memory of each pod. By default the chart sets the CPU, and the memory follows from the qubit count.
	Resources Resources `json:"resources,omitzero"`
	// NodeSelector keeps the pods on nodes with these labels, as well as the chart's.
	// +kubebuilder:validation:MaxProperties=32
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Tolerations let the pods run on tainted nodes, as in a pod's spec.
	// +kubebuilder:validation:MaxItems=32
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// PriorityClassName is the pods' PriorityClass.
	// +kubebuilder:validation:MaxLength=253
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// Deadline fails the resource this long after its first Job is created, such as 30m or 12h. Resuming, retrying and editing restart the clock.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) > duration('0s')",message="give a positive time such as 30m or 12h"
	Deadline *metav1.Duration `json:"deadline,omitempty"`
	// Queue is the Kueue LocalQueue that admits the Jobs.
	// +kubebuilder:validation:MaxLength=63
	Queue string `json:"queue,omitempty"`
}

// Resources is the CPU and memory of one pod.
type Resources struct {
	// Requests is what the scheduler sets aside. A missing request equals its limit.
	Requests Amounts `json:"requests,omitzero"`
	// Limits is the most that the pod may use. A missing memory limit equals its request.
	Limits Amounts `json:"limits,omitzero"`
}

// Amounts is a quantity of CPU and of memory.
type Amounts struct {
	// CPU is in cores, such as 4 or 500m. A worker runs one thread for each core of its limit, or else of its request.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,7}(\.[0-9]{1,3})?m?$`
	CPU *resource.Quantity `json:"cpu,omitempty"`
	// Memory is in bytes, such as 512Mi or 8Gi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,15}(\.[0-9]{1,6})?(k|Ki|[MGT]i?)?$`
	Memory *resource.Quantity `json:"memory,omitempty"`
}
