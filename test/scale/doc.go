// Package scale measures the operator's own cost, with a real API server and no
// nodes. The harness stands in for the Job controller and for the pods.
//
// `make bench-operator` runs it. KUBEBUILDER_ASSETS must name a folder that holds
// kube-apiserver, etcd and kubectl. Memory is read from /proc, so it needs Linux.
package scale
