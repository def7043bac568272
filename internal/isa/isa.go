// Package isa says which instruction set the numerical kernels use.
//
// It is the best one that the CPU has. The environment variable QDD_KERNEL
// (avx512, avx2 or go) asks for a lower one, and the noasm build tag leaves
// only plain Go.
package isa

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/cpu"
)

// Path is one implementation of every kernel.
type Path uint8

// The paths, slowest first. A CPU that has one has all before it.
const (
	Go Path = iota
	// AVX2 includes FMA, BMI1 and BMI2.
	AVX2
	// AVX512 is the F, DQ, BW and VL extensions.
	AVX512
)

func (p Path) String() string { return [...]string{"go", "avx2", "avx512"}[p] }

var current, errRequest = choose(os.Getenv("QDD_KERNEL"), best())

// Current returns the path in use.
func Current() Path { return current }

// Check returns an error if QDD_KERNEL is set to something other than a path.
func Check() error { return errRequest }

// Available returns the paths that this build can run on this CPU.
func Available() []Path { return []Path{Go, AVX2, AVX512}[:best()+1] }

// Use switches to one of the Available paths, and returns the function that
// switches back. It is for tests and benchmarks: no kernel may be running.
func Use(p Path) (restore func()) {
	previous := current
	current = p
	return func() { current = previous }
}

func best() Path {
	x := &cpu.X86
	switch {
	case !assembly || !x.HasAVX2 || !x.HasFMA || !x.HasBMI1 || !x.HasBMI2:
		return Go
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512BW && x.HasAVX512VL:
		return AVX512
	}
	return AVX2
}

func choose(request string, best Path) (Path, error) {
	if request == "" {
		return best, nil
	}
	for p := range AVX512 + 1 {
		if strings.EqualFold(request, p.String()) {
			return min(p, best), nil
		}
	}
	return best, fmt.Errorf("QDD_KERNEL is %.40q: set it to avx512, avx2 or go, or leave it unset", request)
}
