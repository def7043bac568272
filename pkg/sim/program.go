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
	// structure is the circuit compiled last, and whole says how.
	structure   qcirc.Circuit
	whole       bool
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

// Leaving basis states out means compiling the Hamiltonian again. That pays if it
// saves minSaving index bits of more than maxSmallBits.
const minSaving, maxSmallBits = 2, 7

// load makes this the program of a circuit.
func (p *program) load(c qcirc.Circuit) { p.compile(c, false) }

// loadWhole is load for a vector that holds every basis state at its own index,
// followed by imaginary parts if the circuit needs them.
func (p *program) loadWhole(c qcirc.Circuit) { p.compile(c, true) }

func (p *program) compile(c qcirc.Circuit, whole bool) {
	if p.length == 0 || p.whole != whole || !p.structure.SameStructure(c) {
		p.structure, p.whole = append(p.structure[:0], c...), whole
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
	flipped := p.imaginary - 1
	for i := range p.steps {
		flipped |= p.steps[i].generator.Flip
	}
	all := bits.Len64(flipped)
	narrow := !p.whole && all > maxSmallBits && p.spanFlips(all-minSaving)
	if !narrow {
		p.reach.reset(all)
	}
	p.chart.set(&p.reach, p.frame.start)
	p.length, p.start = 1<<p.reach.rank(), kernel.Extract(p.frame.start, p.reach.pivots)
	if narrow {
		for i := range p.steps {
			p.chart.express(&p.steps[i])
		}
	}
}

// spanFlips sets reach to the span of the flips, unless its rank is above most.
func (p *program) spanFlips(most int) bool {
	p.reach.reset(0)
	for i := range p.steps {
		if p.reach.add(p.steps[i].generator.Flip); p.reach.rank() > most {
			return false
		}
	}
	p.reach.widen(minBits)
	return true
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
	halves, probing := p.halves[:len(p.steps)], false
	for i := range halves {
		s := &p.steps[i]
		half := (s.turn + c[s.gate].Angle) / 2
		switch {
		case half == 0:
			probing = true
		case half*half > kernel.MaxAngle*kernel.MaxAngle:
			half = math.Atan2(math.Sincos(half))
		}
		halves[i] = half
	}
	p.sweep.Probing = probing
	kernel.SinCos(p.sweep.Sin, p.sweep.Cos, p.halves)
}
