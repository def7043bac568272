package sim

import (
	"math"
	"math/bits"

	"qdd.dev/qdd/internal/kernel"
	"qdd.dev/qdd/pkg/qcirc"
)

// program is a circuit compiled for the kernels. Circuits that differ only in
// their angles share one.
type program struct {
	register
	// structure is the circuit compiled last, and floor what was asked for with it.
	structure   qcirc.Circuit
	floor       uint64
	frame       frame
	steps, room []step

	// reach spans the flips of the steps. The state is zero beyond what they reach
	// from the starting basis state, so vectors hold only the positions of chart.
	// A real circuit never flips the imaginary bit, and so gets real amplitudes.
	reach span
	chart chart
	// length is that of a vector, and start the position of the starting basis state.
	length int
	start  uint64

	sweep  kernel.Sweep
	halves []float64
	tiling tiling
	// sources has the step of each rotation of the circuit.
	sources []int
}

// minSaving is the fewest qubits worth leaving out of a state, since the
// Hamiltonian must be compiled again for what remains.
const minSaving = 2

// load makes this the program of a circuit.
func (p *program) load(c qcirc.Circuit) { p.loadWithFloor(c, 0) }

// loadWhole is load for a vector that holds every basis state at its own index,
// with imaginary parts if they are asked for or the circuit needs them.
func (p *program) loadWhole(c qcirc.Circuit, imaginary bool) {
	if imaginary {
		p.loadWithFloor(c, p.imaginary)
	} else {
		p.loadWithFloor(c, p.imaginary-1)
	}
}

// loadWithFloor keeps at least the indices up to floor, unless that is zero.
func (p *program) loadWithFloor(c qcirc.Circuit, floor uint64) {
	if p.length == 0 || p.floor != floor || !p.structure.SameStructure(c) {
		p.structure, p.floor = append(p.structure[:0], c...), floor
		p.frame.reset(p.register)
		p.room = resized(p.room, len(c))
		p.steps = p.frame.absorb(c, p.room)
		p.findReach()
		p.arrange()
		p.findSources()
	}
	p.setAngles(c)
}

func (p *program) findReach() {
	p.reach = span{}
	flipped := p.floor
	for i := range p.steps {
		flipped |= p.steps[i].generator.Flip
	}
	all := bits.Len64(p.imaginary - 1 | flipped)
	narrow := p.floor == 0 && all-minSaving >= minBits+1
	if narrow {
		for i := 0; i < len(p.steps) && p.reach.rank() < all; i++ {
			p.reach.add(p.steps[i].generator.Flip)
		}
		for q := 0; p.reach.rank() < minBits; q++ {
			p.reach.add(1 << q)
		}
	}
	if narrow = narrow && p.reach.rank() <= all-minSaving; !narrow {
		p.reach = span{}
		p.reach.addLow(all)
	}
	p.chart.set(&p.reach, p.frame.start)
	p.length, p.start = 1<<p.reach.rank(), kernel.Extract(p.frame.start, p.reach.pivots)
	if narrow {
		for i := range p.steps {
			p.chart.express(&p.steps[i])
		}
	}
}

// arrange puts the steps in their final order and prepares their rotations.
func (p *program) arrange() {
	p.tiling.plan(p.steps, p.reach.rank(), p.start)
	p.sweep.Rotations = resized(p.sweep.Rotations, len(p.steps))
	padded := kernel.Padded(len(p.steps))
	p.halves, p.sweep.Cos, p.sweep.Sin = resized(p.halves, padded), resized(p.sweep.Cos, padded), resized(p.sweep.Sin, padded)

	// The state spreads from one entry, and the first steps need visit only the lines
	// that it has got to. That is known until a second pass renumbers them.
	region, spreading := kernel.Region{Origin: p.start, Free: kernel.Line - 1}, len(p.steps)
	if len(p.tiling.passes) > 0 {
		first := &p.tiling.passes[0]
		region.Origin, spreading = kernel.Extract(p.start, first.chart.pivots), first.to
	}
	for i := range p.steps {
		s := &p.steps[i]
		if region.Free |= s.generator.Flip; i == spreading {
			region = kernel.Whole(tileLength)
		}
		region.Prepare(&p.sweep.Rotations[i], s.generator, s.control)
	}
}

func (p *program) findSources() {
	sources := resized(p.sources, len(p.structure))
	for i := range p.steps {
		sources[p.steps[i].gate] = i
	}
	rotations := 0
	for gate := range p.structure {
		sources[rotations] = sources[gate]
		rotations += recipes[p.structure[gate].Kind].angles
	}
	p.sources = sources[:rotations]
}

func (p *program) setAngles(c qcirc.Circuit) {
	for i := range p.steps {
		s := &p.steps[i]
		half := (s.turn + c[s.gate].Angle) / 2
		if math.Abs(half) > kernel.MaxAngle {
			half = math.Atan2(math.Sincos(half))
		}
		p.halves[i] = half
	}
	kernel.SinCos(p.sweep.Sin, p.sweep.Cos, p.halves)
}

// part returns the sweep of some of the steps.
func (p *program) part(from, to int) kernel.Sweep {
	return kernel.Sweep{Rotations: p.sweep.Rotations[from:to], Cos: p.sweep.Cos[from:to], Sin: p.sweep.Sin[from:to]}
}
