//go:build !amd64 || noasm

package gemm

func kernels() *kernelSet { return &plain }
