package plan

import (
	"testing"

	"qdd.dev/qdd/api/v1alpha1"
)

func TestShardsCoverTheRowsAndStayBounded(t *testing.T) {
	for _, qubits := range []int{1, 6, 14, MaxQubits} {
		for _, rows := range []int64{1, 3, 7, 10_000, 1_000_003, 1_000_000_000} {
			for _, gates := range []int{0, 24, 12_800} {
				d := Dataset{Hamiltonian: &Hamiltonian{Qubits: qubits}, VQE: v1alpha1.VQE{Restarts: new(int32(1000))}}
				l := d.Layout(rows, gates, 100_000)
				if l.Pods < 1 || l.Pods > l.Shards || int64(l.Shards) > rows {
					t.Fatalf("%d qubits, %d gates: %+v", qubits, gates, l)
				}
				start, firstEnd := l.Bounds(0)
				lastStart, end := l.Bounds(l.Shards - 1)
				if start != 0 || end != rows || firstEnd < 1 || (end-lastStart)*int64(gates) > shardGates {
					t.Fatalf("%d qubits, %d gates: %+v has shards [%d, %d) to [%d, %d)", qubits, gates, l, start, firstEnd, lastStart, end)
				}
			}
		}
	}
}

func TestASmallDatasetNeedsOnePod(t *testing.T) {
	d := Dataset{Hamiltonian: &Hamiltonian{Qubits: 6}, VQE: v1alpha1.VQE{Restarts: new(int32(3))}}
	if small, large := d.Layout(10_000, 24, 11), d.Layout(1_000_000, 24, 11); small.Pods != 1 || small.Shards < 4 || large.Pods < 10 {
		t.Errorf("10,000 rows have %+v, and a million have %+v", small, large)
	}
}
