package plan

// Work is counted in amplitudes updated, of which a core does about a billion a second.
const (
	// shardWork keeps a small dataset's shards short, so that all cores finish together.
	shardWork = 1 << 28
	// podWork is the least work that is worth the seconds that a pod takes to start.
	podWork = 1 << 33

	// Past fewShards, shards grow up to growth times before there are more of them.
	fewShards = 64
	growth    = 8
	maxShards = 10_000
	// shardGates bounds the memory that a shard's rows take, and outranks maxShards.
	shardGates = 1 << 20
	// windowAttempts is a guess at how many circuits a window labels for each it keeps.
	windowAttempts = 16
	// divergenceWork is the work of one expressibility, counted in gradients.
	divergenceWork = 512
)

// Layout splits a dataset's rows evenly into shards.
type Layout struct {
	Rows int64
	// Pods is the most pods that the work is worth.
	Shards, Pods int
}

// Layout returns the shards of a dataset with this many rows, whose circuits have
// about this many gates, under a Hamiltonian of this many terms. It depends on
// nothing else, so every executor on every machine agrees on it.
func (d *Dataset) Layout(rows int64, gates, terms int) Layout {
	work := d.rowWork(int64(max(gates, 1)), int64(terms))
	shards := ceilDiv(rows, max(1, shardWork/work))
	if shards > fewShards {
		shards = min(max(fewShards, shards/growth), maxShards)
	}
	shards = max(shards, ceilDiv(rows, max(1, shardGates/int64(max(gates, 1)))))
	if shards > 2 {
		shards = min(rows, ceilDiv(shards, 4)*4)
	}
	pods := min(shards, ceilDiv(rows, max(1, podWork/work)))
	return Layout{Rows: rows, Shards: int(shards), Pods: int(pods)}
}

// rowWork estimates one row's work, up to podWork.
func (d *Dataset) rowWork(gates, terms int64) int64 {
	if d.qubits() == 0 {
		return 100 * gates
	}
	attempts := int64(1)
	if d.Window != nil {
		attempts = windowAttempts
	}
	work, evaluations := int64(1)<<max(d.qubits(), 5), (8+gates/2)*(int64(*d.VQE.Restarts)+1)
	if d.Device != nil {
		work <<= d.qubits()
	}
	if d.Expressibility != nil {
		evaluations = divergenceWork
	}
	for _, factor := range []int64{2*gates + terms/4, evaluations, attempts} {
		work = min(min(work, podWork)*factor, podWork)
	}
	return work
}

// Bounds returns a shard's first row and the one after its last.
func (l Layout) Bounds(shard int) (first, end int64) {
	return int64(shard) * l.Rows / int64(l.Shards), int64(shard+1) * l.Rows / int64(l.Shards)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
