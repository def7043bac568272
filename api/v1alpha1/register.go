// Package v1alpha1 defines qdd's four kinds of resource, and with them every
// setting, default and limit. The CRDs in config/crd are generated from it, and
// both the API server and the CLI check manifests against those.
//
// +kubebuilder:object:generate=true
// +groupName=qdd.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the apiVersion of every qdd manifest.
var GroupVersion = schema.GroupVersion{Group: "qdd.dev", Version: "v1alpha1"}

// The kinds.
const (
	KindCircuitDataset = "CircuitDataset"
	KindEnergyModel    = "EnergyModel"
	KindHyperSearch    = "HyperSearch"
	KindDreamRun       = "DreamRun"
)

// Kinds lists the kinds, each after those that it can refer to.
func Kinds() []string {
	return []string{KindCircuitDataset, KindHyperSearch, KindEnergyModel, KindDreamRun}
}

// New returns an empty resource of a kind, or nil if there is no such kind.
func New(kind string) Resource {
	switch kind {
	case KindCircuitDataset:
		return &CircuitDataset{}
	case KindEnergyModel:
		return &EnergyModel{}
	case KindHyperSearch:
		return &HyperSearch{}
	case KindDreamRun:
		return &DreamRun{}
	}
	return nil
}

// AddToScheme registers the kinds and their lists.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&CircuitDataset{}, &CircuitDatasetList{}, &EnergyModel{}, &EnergyModelList{},
		&HyperSearch{}, &HyperSearchList{}, &DreamRun{}, &DreamRunList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
