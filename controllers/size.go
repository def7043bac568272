package controllers

import (
	"cmp"
	"maps"

	"github.com/dustin/go-humanize"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"qdd.dev/qdd/api/v1alpha1"
	"qdd.dev/qdd/pkg/plan"
)

const (
	mebibyte    = 1 << 20
	memoryField = "spec.execution.resources.limits.memory"
	// leastMemory is about what a container runtime needs for itself.
	leastMemory = 8 * mebibyte
	// searchLabels is how many labels' memory one thread of a search may need: for
	// a molecule it also measures the spin, the counts and the bare energy.
	searchLabels = 4
)

// podSize is the CPU and memory of a worker. It always has a memory limit.
type podSize struct{ corev1.ResourceRequirements }

// sizePod puts what the user asked for in place of the template's amounts. The
// default memory is the template's, plus room for each thread's state vectors.
func sizePod(template corev1.ResourceRequirements, wanted v1alpha1.Resources, p *plan.Plan) podSize {
	s := podSize{corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}}
	maps.Copy(s.Requests, template.Requests)
	maps.Copy(s.Limits, template.Limits)
	if request := cmp.Or(wanted.Requests.CPU, wanted.Limits.CPU); request != nil {
		s.Requests[corev1.ResourceCPU] = *request
	}
	if limit := wanted.Limits.CPU; limit != nil {
		s.Limits[corev1.ResourceCPU] = *limit
	}
	labels := s.threads()
	if p.Search != nil {
		labels *= searchLabels
	}
	// An eighth more, because the heap is held to nine tenths of the limit.
	states := labels * (labelMemory(p) / mebibyte) * 9 / 8 * mebibyte
	byDefault := resource.NewQuantity(template.Requests.Memory().Value()+states, resource.BinarySI)
	s.Requests[corev1.ResourceMemory] = *cmp.Or(wanted.Requests.Memory, wanted.Limits.Memory, byDefault)
	s.Limits[corev1.ResourceMemory] = *cmp.Or(wanted.Limits.Memory, wanted.Requests.Memory, byDefault)
	return s
}

// labelMemory returns the bytes that one thread needs for its state vectors.
func labelMemory(p *plan.Plan) int64 {
	if p.Model != nil { // Training simulates nothing.
		return 0
	}
	return p.Memory()
}

// threads returns the cores of the CPU limit, or else of the request, rounded up.
func (s podSize) threads() int64 {
	const most = 1024
	return min(max(1, cmp.Or(s.Limits.Cpu().Value(), s.Requests.Cpu().Value())), most)
}

// heapLimit makes the garbage collector work harder before the kernel kills.
func (s podSize) heapLimit() int64 { return s.Limits.Memory().Value() / 10 * 9 }

// stateMemory returns the bytes that state vectors may fill.
func (s podSize) stateMemory() int64 { return s.heapLimit() - min(s.heapLimit()/4, 256*mebibyte) }

// check refuses a pod that is too small to start, or for even one label.
func (s podSize) check(p *plan.Plan) verdict {
	if limit := s.Limits.Memory(); limit.Value() < leastMemory {
		return stalled(v1alpha1.ReasonOutOfMemory, "no pod can start with the memory %s: raise %s, and give its unit, as in 512Mi", limit, memoryField)
	}
	if need := labelMemory(p); need > s.stateMemory() {
		return stalled(v1alpha1.ReasonOutOfMemory, "%d qubits need %s for state vectors alone, which a pod of %s cannot spare: raise %s, or remove it to get a default that fits",
			p.Qubits, humanize.IBytes(uint64(need)), s.Limits.Memory(), memoryField)
	}
	return undecided
}
