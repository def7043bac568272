package task

import (
	"cmp"
	"sync"

	"qdd.dev/qdd/pkg/plan"
)

// Progress says how far one stage has come.
type Progress struct {
	Plan  *plan.Plan
	Stage string
	// Done counts finished shards, and the finished fractions of running ones.
	Done   float64
	Shards int
	// Note is a few words such as the best energy so far, or empty.
	Note string
}

// meter adds up the progress of a stage's shards.
type meter struct {
	mu       sync.Mutex
	send     func(Progress)
	latest   Progress
	finished int
	running  map[int]float64
}

func newMeter(send func(Progress), p *plan.Plan, s *stage, finished int) *meter {
	m := &meter{send: send, latest: Progress{Plan: p, Stage: s.name, Shards: s.shards}, finished: finished, running: map[int]float64{}}
	m.update()
	return m
}

func (m *meter) partly(shard int, done float64, note string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running[shard], m.latest.Note = min(done, 1), cmp.Or(note, m.latest.Note)
	m.update()
}

func (m *meter) finish(shard int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.running, shard)
	m.finished++
	m.update()
}

func (m *meter) update() {
	m.latest.Done = float64(m.finished)
	for _, done := range m.running {
		m.latest.Done += done
	}
	m.send(m.latest)
}
