package pauli

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"
)

func molecule(t *testing.T, name string) *Sum {
	t.Helper()
	text, err := os.ReadFile("../sim/testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	h, err := Parse(string(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// mirrored numbers the qubits from the other end.
func mirrored(h *Sum) *Sum {
	var terms []Term
	for _, t := range h.Terms {
		m := Term{Coefficient: t.Coefficient}
		for q := range h.Qubits {
			m.X, m.Z = m.X<<1|t.X>>q&1, m.Z<<1|t.Z>>q&1
		}
		terms = append(terms, m)
	}
	return NewSum(h.Qubits, terms)
}

func TestMoleculesStartFromHartreeFock(t *testing.T) {
	for name, want := range map[string]struct {
		electrons   int
		hartreeFock float64 // from PySCF
	}{
		"h2_4q_3.0":    {2, -0.656048251}, // The triplet's basis state is far lower.
		"h4_8q_1.5":    {4, -1.829137412},
		"lih_12q_3.0":  {4, -7.710829900},
		"beh2_14q_2.0": {6, -15.354417333},
	} {
		for _, h := range []*Sum{molecule(t, name), mirrored(molecule(t, name))} {
			s, err := ChooseSector(h, nil, nil)
			if err != nil || s == nil || s.Electrons() != want.electrons || s.Spin() != 0 {
				t.Fatalf("%s: got %+v, %v", name, s, err)
			}
			if b := s.Reference(h); !s.Contains(b) || math.Abs(h.BasisEnergy(b)-want.hartreeFock) > 1e-8 {
				t.Errorf("%s: the reference %b has the energy %v", name, b, h.BasisEnergy(b))
			}
		}
	}
}

func TestSpinsInBlocks(t *testing.T) {
	// Two Hubbard sites, with a chemical potential that fills half of them.
	h, _ := Parse("-0.5 X0 X1\n-0.5 Y0 Y1\n-0.5 X2 X3\n-0.5 Y2 Y3\n1 Z0 Z2\n1 Z1 Z3", Options{})
	if s, err := ChooseSector(h, nil, nil); err != nil || s == nil || *s != (Sector{0b0011, 0b1100, 1, 1}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestOtherOperatorsAreNotMolecules(t *testing.T) {
	parse := func(text string) *Sum {
		h, err := Parse(strings.ReplaceAll(text, ";", "\n"), Options{})
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	for name, h := range map[string]*Sum{
		"Ising":           Ising(Lattice{Qubits: 4}, 1, 1),
		"diagonal":        Ising(Lattice{Qubits: 4}, 1, 0),
		"Heisenberg":      Heisenberg(Lattice{Qubits: 6}, 1, 1, 0.3),
		"ladder":          Heisenberg(Lattice{Qubits: 6, Rows: 2}, 1, 1, 0),
		"separate chains": parse("1 X0 X1;1 Y0 Y1;1 X2 X3;1 Y2 Y3"),
		"Bravyi–Kitaev":   parse("0.045 X0 Z1 X2;0.045 Y0 Z1 Y2;0.045 X0 Z1 X2 Z3;0.045 Y0 Z1 Y2 Z3;0.17 Z0 Z1;0.17 Z1 Z3"),
		"pair creation":   parse("1 X0 X1;-1 Y0 Y1;1 X2 X3;-1 Y2 Y3;1 Z0 Z2"),
	} {
		if s, err := ChooseSector(h, nil, nil); s != nil || err != nil {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
		if _, err := ChooseSector(h, new(2), nil); err == nil {
			t.Errorf("%s: an electron count was accepted", name)
		}
	}
}

func TestElectronsAndSpinCanBeSet(t *testing.T) {
	h := molecule(t, "heh_plus_4q_0.775")
	if _, err := ChooseSector(h, nil, nil); !errors.Is(err, ErrElectrons) {
		t.Errorf("a cation gave %v", err)
	}
	for _, c := range []struct {
		electrons, spin *int
		up, down        int
		refusal         string
	}{
		{electrons: new(2), up: 1, down: 1},
		{electrons: new(3), up: 2, down: 1},
		{spin: new(-1), up: 1, down: 2},
		{electrons: new(2), spin: new(2), up: 2},
		{electrons: new(2), spin: new(1), refusal: "both are even"},
		{electrons: new(4), spin: new(2), refusal: "at most 0"},
		{electrons: new(5), refusal: "0 to 4 electrons"},
	} {
		s, err := ChooseSector(h, c.electrons, c.spin)
		if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) ||
			c.refusal == "" && (err != nil || s.UpCount != c.up || s.DownCount != c.down) {
			t.Errorf("%+v: got %+v, %v", c, s, err)
		}
	}
}

// entry returns one entry of a real sum's matrix.
func entry(s *Sum, row, column uint64) (value float64) {
	for _, t := range s.Terms {
		if t.X != row^column {
			continue
		}
		amplitude := complex(t.Coefficient*paritySign(t.Z&column), 0)
		for ys := t.X & t.Z; ys != 0; ys &= ys - 1 {
			amplitude *= 1i
		}
		value += real(amplitude)
	}
	return value
}

func TestObservablesFollowTheClosedForms(t *testing.T) {
	s := Sector{Up: 0b010101, Down: 0b101010, UpCount: 1, DownCount: 1}
	for basis, want := range map[uint64][4]float64{ // N, N², Distance and S²
		0b000011: {2, 4, 0, 0},
		0b000001: {1, 1, 1, 0.75},
		0b000101: {2, 4, 2, 2},
		0b010101: {3, 9, 5, 3.75},
		0b001001: {2, 4, 0, 1}, // half singlet and half triplet
	} {
		for i, operator := range []*Sum{s.Number(), s.NumberSquared(), s.Distance(), s.SpinSquared()} {
			if got := operator.BasisEnergy(basis); math.Abs(got-want[i]) > 1e-12 {
				t.Errorf("operator %d on %06b: got %v, want %v", i, basis, got, want[i])
			}
		}
	}
}

func TestSpinCommutesWithAMolecule(t *testing.T) {
	h := molecule(t, "h4_8q_1.5")
	s, _ := ChooseSector(h, nil, nil)
	spin, largest := s.SpinSquared(), 0.0
	const column = 0b01001011
	for row := range uint64(256) {
		var forth, back float64
		for between := range uint64(256) {
			if s.Contains(row) && s.Contains(between) {
				forth += entry(h, row, between) * entry(spin, between, column)
				back += entry(spin, row, between) * entry(h, between, column)
			}
		}
		if largest = max(largest, math.Abs(forth)); math.Abs(forth-back) > 1e-10 {
			t.Fatalf("row %08b: HS² is %v and S²H is %v", row, forth, back)
		}
	}
	if largest < 0.1 {
		t.Error("the column is outside the sector")
	}
}
