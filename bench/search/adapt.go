package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"os"
	"slices"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
)

// maxOperators ends a run of ADAPT that does not converge.
const maxOperators = 200

// adapt runs plain qubit-ADAPT-VQE from Hartree–Fock or the mean field: it appends
// the pool's steepest rotation and minimises all angles, until the problem's error
// is reached or no rotation has a gradient. It knows no cap on CNOTs.
func adapt(p problem) (reached float64, cnots int) {
	var h *pauli.Sum
	if qubits := 0; scans(p.hamiltonian, "tfim:%d", &qubits) {
		h = pauli.Ising(pauli.Lattice{Qubits: qubits}, 1, 1)
	} else {
		h = must(pauli.Parse(string(must(os.ReadFile(p.hamiltonian))), pauli.Options{}))
	}
	sector := must(pauli.ChooseSector(h, nil, nil))
	c, pool := sim.MeanField(h).Circuit(), spinPool(h.Qubits, p.line)
	if sector != nil {
		c, pool = nil, excitationPool(h.Qubits, sector.Up)
		for _, q := range ones(sector.Reference(h)) {
			c = append(c, qcirc.X.On(q))
		}
	}
	ground := must(sim.Ground(context.Background(), h, sector))
	vqe := sim.NewVQE(sim.NewEnergy(h), sim.VQESettings{Tolerance: 1e-8})
	value, probes := vqe.Evaluator().Evaluate(c, nil), slices.Concat(pool...)
	for range maxOperators {
		gradient := make([]float64, c.Rotations()+len(pool))
		vqe.Evaluator().Evaluate(slices.Concat(c, probes), gradient)
		slopes := gradient[c.Rotations():]
		steepest := slices.MaxFunc(slopes, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
		if value-ground <= p.error || math.Abs(steepest) < 1e-7 {
			break
		}
		c = append(c, pool[slices.Index(slopes, steepest)]...)
		value = vqe.Descend(c, nil, nil)
	}
	return value - ground, c.CNOTs()
}

func scans(text, format string, value *int) bool {
	_, err := fmt.Sscanf(text, format, value)
	return err == nil
}

func ones(mask uint64) (places []int) {
	for ; mask != 0; mask &= mask - 1 {
		places = append(places, bits.TrailingZeros64(mask))
	}
	return places
}

// spinPool holds Y on each qubit, and YX and YZ on each pair that may be joined.
func spinPool(qubits int, line bool) (pool []qcirc.Circuit) {
	for a := range qubits {
		pool = append(pool, qcirc.Circuit{qcirc.RY.On(a)})
		for b := range qubits {
			if a != b && (!line || a == b+1 || b == a+1) {
				pool = append(pool, qcirc.Circuit{qcirc.XY.OnPair(b, a)}, qcirc.Circuit{qcirc.YZ.OnPair(a, b)})
			}
		}
	}
	return pool
}

// excitationPool holds the Pauli strings of every single and double excitation
// that keeps the spins, less their Zs. A string of w qubits costs 2(w − 1) CNOTs.
func excitationPool(qubits int, up uint64) (pool []qcirc.Circuit) {
	for flips := range uint64(1) << qubits {
		if weight := bits.OnesCount64(flips); weight != 2 && weight != 4 || bits.OnesCount64(flips&up)%2 == 1 {
			continue
		}
		for ys := flips; ys != 0; ys = (ys - 1) & flips {
			if bits.OnesCount64(ys)%2 == 0 {
				continue
			}
			root := bits.TrailingZeros64(ys)
			var before, after qcirc.Circuit
			for _, q := range ones(flips &^ (1 << root)) {
				if cnot := qcirc.CNOT.OnPair(q, root); ys>>q&1 == 1 {
					before, after = append(before, qcirc.SDG.On(q), cnot), append(after, cnot, qcirc.S.On(q))
				} else {
					before, after = append(before, cnot), append(after, cnot)
				}
			}
			pool = append(pool, slices.Concat(before, qcirc.Circuit{qcirc.RY.On(root)}, after))
		}
	}
	return pool
}
