package search

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"reflect"
	"testing"

	"qdd.dev/qdd/pkg/pauli"
	"qdd.dev/qdd/pkg/qcirc"
	"qdd.dev/qdd/pkg/sim"
	"qdd.dev/qdd/pkg/train"
)

func realSpace(qubits int) *qcirc.Space { return &qcirc.Space{Qubits: qubits, Gates: gateSets[0]} }

func isingRing(qubits int) *Problem {
	h := pauli.Ising(pauli.Lattice{Qubits: qubits, Periodic: true}, 1, 1)
	return NewProblem(realSpace(qubits), sim.NewEnergy(h), h, nil)
}

func moleculeProblem(t *testing.T, name string, electrons, spin *int) *Problem {
	t.Helper()
	text, err := os.ReadFile("../sim/testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	h, _ := pauli.Parse(string(text), pauli.Options{})
	sector, err := pauli.ChooseSector(h, electrons, spin)
	if err != nil {
		t.Fatal(err)
	}
	return NewProblem(realSpace(h.Qubits), sim.NewEnergy(h), h, sector)
}

func settingsFor(p *Problem, strategy Strategy, seed int64) Settings {
	return Settings{Strategy: strategy, Seed: seed, Generator: qcirc.NewGenerator(p.space, 2, 4), Encoding: qcirc.Encoding{Slots: 16}}
}

func searched(p *Problem, s Settings, rounds, threads int) *Island {
	is := NewIsland(p, s)
	is.Begin([]Start{p.BasisState()}, nil, threads)
	for range rounds {
		is.Round(threads)
	}
	return is
}

func bestOf(is *Island) Solution {
	front := Front([]*Island{is}, 1)
	return front[len(front)-1]
}

func saved(t *testing.T, is *Island) []byte {
	t.Helper()
	file, err := is.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestFindsTheClosedFormOfTheIsingRing(t *testing.T) {
	p := isingRing(4)
	want := -2 / math.Sin(math.Pi/8)
	for _, strategy := range []Strategy{Guided, Evolution} {
		if best := bestOf(searched(p, settingsFor(p, strategy, 1), 40, 1)); math.Abs(best.Value-want) > 1e-9 || best.Circuit.CNOTs() > 6 {
			t.Errorf("%s: got %v with %d CNOTs, want %v", strategy, best.Value, best.Circuit.CNOTs(), want)
		}
	}
}

func TestFindsTheRightSpecies(t *testing.T) {
	for _, c := range []struct {
		name            string
		electrons, spin *int
		// The energies are PySCF's.
		energy, count, spinSquared float64
	}{
		{"h2_4q_3.0", nil, nil, -0.933631845, 2, 0},
		{"h2_4q_3.0", nil, new(2), -0.932936493, 2, 2},
		{"heh_plus_4q_0.775", new(2), nil, -2.851600507, 2, 0},
		{"heh_plus_4q_0.775", new(3), nil, -3.016324472, 3, 0.75},
	} {
		p := moleculeProblem(t, c.name, c.electrons, c.spin)
		best := bestOf(searched(p, settingsFor(p, Guided, 1), 30, 1))
		if s := best.Species; math.Abs(best.Value-c.energy) > 1e-8 || best.Circuit.CNOTs() > 3 || !s.InSector ||
			math.Abs(s.Electrons-c.count) > 1e-6 || s.ElectronVariance > 1e-6 || math.Abs(s.SpinSquared-c.spinSquared) > 1e-6 {
			t.Errorf("%s: got %v with %d CNOTs and %+v, want %v", c.name, best.Value, best.Circuit.CNOTs(), s, c.energy)
		}
	}
}

func TestReachesChemicalAccuracyForH4(t *testing.T) {
	p := moleculeProblem(t, "h4_8q_1.5", nil, nil)
	p.space.MaxCNOTs = qcirc.AtMost(24)
	if best := bestOf(searched(p, settingsFor(p, Guided, 1), 25, 2)); best.Value > -1.996150326+1.6e-3 || !best.Species.InSector {
		t.Errorf("got %v and %+v", best.Value, best.Species)
	}
}

// randomSpace draws constraints, and sometimes a prefix that is partly frozen.
func randomSpace(gates []qcirc.Kind, seed int) *qcirc.Space {
	rng := qcirc.Stream(4, seed)
	s := &qcirc.Space{Qubits: 4, Gates: gates}
	if rng.IntN(2) == 0 {
		s.Coupling, _ = qcirc.NewCoupling(4, pauli.Lattice{Qubits: 4}.Edges()[rng.IntN(2):])
	}
	if rng.IntN(3) == 0 {
		s.Prefix = qcirc.NewGenerator(s, 1, 1).Draw(rng)
		for i, g := range s.Prefix {
			s.Prefix[i].Frozen = g.Kind.IsRotation() && i%2 == 0
		}
	}
	size := s.Prefix.Size()
	for limit, most := range []int{size.Gates + 30, size.CNOTs + 5, size.Depth + 12, size.Parameters + 10} {
		if rng.IntN(3) == 0 {
			*[]*qcirc.Cap{&s.MaxGates, &s.MaxCNOTs, &s.MaxDepth, &s.MaxParameters}[limit] = qcirc.AtMost(most - rng.IntN(5))
		}
	}
	return s
}

func TestEveryCircuitMeetsTheConstraints(t *testing.T) {
	for i := range 3 * len(gateSets) {
		space := randomSpace(gateSets[i/3], i)
		h := randomSum(4, i%2 == 0, qcirc.Stream(5, i))
		p := NewProblem(space, sim.NewEnergy(h), h, nil)
		is := searched(p, settingsFor(p, []Strategy{Guided, Evolution, Guided, Random}[i%4], 1), 6, 1)
		t.Run(fmt.Sprintf("%d %v", i, space.Gates), func(t *testing.T) {
			for _, l := range is.archive.levels {
				for _, e := range l.elites {
					checkCircuit(t, p, is.kit.present(e.Circuit), e.Value)
				}
			}
			front := Front([]*Island{is}, 1)
			for j, s := range front {
				if j > 0 && (s.Value >= front[j-1].Value || s.Circuit.CNOTs() <= front[j-1].Circuit.CNOTs()) {
					t.Errorf("solution %d does not improve on the one before", j)
				}
				for _, step := range s.Lineage {
					checkCircuit(t, p, step.Circuit, step.Value)
				}
				if first, last := s.Lineage[0], s.Lineage[len(s.Lineage)-1]; first.Round != 0 && first.Origin != "random circuit" || last.Value != s.Value {
					t.Errorf("the lineage runs from %+v to %+v", first, last)
				}
			}
		})
	}
}

func checkCircuit(t *testing.T, p *Problem, c qcirc.Circuit, value float64) {
	t.Helper()
	if err := p.space.Check(c); err != nil {
		t.Fatalf("%s: %v", c, err)
	}
	for i, g := range p.space.Prefix {
		if !c[i].SameStructure(g) || g.Frozen && c[i].Angle != g.Angle {
			t.Fatalf("%s does not open with %s", c, p.space.Prefix)
		}
	}
	if got := p.objective.NewEvaluator().Evaluate(c, nil); math.Abs(got-value) > 1e-8 {
		t.Fatalf("%s has the energy %v, not %v", c, got, value)
	}
}

func TestThreadsAndSavingChangeNothing(t *testing.T) {
	p := moleculeProblem(t, "h4_8q_1.5", nil, nil)
	p.space.MaxCNOTs = qcirc.AtMost(8)
	for _, strategy := range []Strategy{Guided, Evolution, Random} {
		s := settingsFor(p, strategy, 7)
		straight, restored := searched(p, s, 10, 1), NewIsland(p, s)
		if err := restored.UnmarshalBinary(saved(t, searched(p, s, 4, 3))); err != nil {
			t.Fatal(err)
		}
		for range 6 {
			restored.Round(5)
		}
		if !bytes.Equal(saved(t, restored), saved(t, straight)) || !reflect.DeepEqual(Front([]*Island{restored}, 3), Front([]*Island{straight}, 1)) {
			t.Errorf("%s: the restored search went another way", strategy)
		}
		if labels := straight.Labels(10); labels > 1+10*RoundLabels || labels < 8*RoundLabels {
			t.Errorf("%s: %d labels in 10 rounds", strategy, labels)
		}
	}
}

func TestAnIslandBuildsOnWhatItAdopts(t *testing.T) {
	p := isingRing(6)
	ahead, behind := searched(p, settingsFor(p, Guided, 1), 10, 1), searched(p, Settings{Strategy: Evolution, Island: 1}, 0, 1)
	behind.Adopt(ahead)
	for range 10 {
		behind.Round(1)
	}
	if first := bestOf(behind).Lineage[0]; first.Island != 0 {
		t.Errorf("the best circuit comes from %+v", first)
	}
}

func TestGuidedStartsFromTheGivenModel(t *testing.T) {
	p := isingRing(5)
	s := settingsFor(p, Guided, 1)
	s.Encoding.Space = p.space
	var circuits []string
	for seed := range int64(2) {
		s.Model = train.NewModel(s.Encoding.Width(), train.Settings{Hidden: []int{8}, Seed: seed})
		before, _ := s.Model.MarshalBinary()
		circuits = append(circuits, bestOf(searched(p, s, 3, 1)).Circuit.String())
		if after, _ := s.Model.MarshalBinary(); !bytes.Equal(before, after) {
			t.Error("the search changed the model")
		}
	}
	if circuits[0] == circuits[1] {
		t.Error("two models gave the same search")
	}
}

func TestGuidedNeedsFewerLabelsThanEvolution(t *testing.T) {
	h := pauli.Ising(pauli.Lattice{Qubits: 6}, 1, 1)
	p := NewProblem(realSpace(6), sim.NewEnergy(h), h, nil)
	rounds := map[Strategy]int{}
	for _, strategy := range []Strategy{Guided, Evolution} {
		for seed := range int64(5) {
			is := searched(p, settingsFor(p, strategy, seed), 0, 1)
			for is.progress[len(is.progress)-1].Value > -7.296229811+1e-6 && is.Rounds() < 100 {
				is.Round(1)
			}
			rounds[strategy] += is.Rounds()
		}
	}
	if 3*rounds[Guided] > 2*rounds[Evolution] {
		t.Errorf("the rounds were %v", rounds)
	}
}
