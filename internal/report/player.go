package report

import (
	"qdd.dev/qdd/internal/report/chart"
	"qdd.dev/qdd/pkg/qcirc"
)

// playerGates is about the most gates that one player draws, at 300 bytes each.
// A longer story skips frames.
const playerGates = 6000

// scene is one circuit of a story, and its point on the player's chart.
type scene struct {
	circuit string
	caption string
	// detail goes below the diagram.
	detail string
	x, y   float64
}

// story is circuits to step through, below a chart with a cursor.
type story struct {
	title, caption string
	chart          chart.Chart
	scenes         []scene
	// opening is the index of the scene to show first.
	opening int
	// unrelated circuits have no changes marked.
	unrelated bool
}

func (s subject) play(st story) error {
	circuits, gates := make([]qcirc.Circuit, len(st.scenes)), 0
	for i, scene := range st.scenes {
		if err := circuits[i].UnmarshalText([]byte(scene.circuit)); err != nil {
			return err
		}
		gates += len(circuits[i]) + s.qubits
	}
	shown := spread(len(circuits), max(2, len(circuits)*playerGates/max(gates, 1)))
	if len(shown) < len(circuits) {
		st.caption += " The slider stops at " + count(len(shown)) + " of the " + count(len(circuits)) + " circuits."
	}

	p, cursor := player{}, chart.Series{Style: chart.Cursor, Colour: 1}
	var before *qcirc.Circuit
	for _, i := range shown {
		frame := newDiagram(circuits[i], s.qubits, before)
		frame.Caption, frame.Detail = st.scenes[i].caption+"; "+measures(circuits[i]), st.scenes[i].detail
		p.Frames = append(p.Frames, frame)
		cursor.Add(st.scenes[i].x, st.scenes[i].y)
		if i <= st.opening {
			p.Opening = len(p.Frames)
		}
		if !st.unrelated {
			before = &circuits[i]
		}
	}
	st.chart.Series, st.chart.Wide = append(st.chart.Series, cursor), true
	s.add(card{Title: st.title, Caption: st.caption, Wide: true, Chart: newFigure(st.chart), Player: &p})
	return nil
}

// spread picks at most some of n indices evenly, with the first and the last.
func spread(n, most int) []int {
	indices := make([]int, min(n, most))
	for i := range indices {
		indices[i] = i * (n - 1) / max(len(indices)-1, 1)
	}
	return indices
}
