package search

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// stateVersion rises when a saved island would be read differently.
const stateVersion = 1

// state is a saved island. Nodes are named by their place in Nodes, counted from
// 1, so that 0 names none.
type state struct {
	Version  int
	Nodes    []savedNode
	Levels   []savedLevel
	Front    []int
	Labels   []int64
	Progress []Improvement
	Network  []byte
	Lessons  []lesson
}

type savedNode struct {
	Circuit               string
	Value, Energy         float64
	Purity                purity
	Origin                string
	Island, Round, Parent int
}

type savedLevel struct {
	Record int
	Elites []savedElite
	Spent  []float64
}

type savedElite struct {
	Node, Visits int
	Tried        []uint32
}

// MarshalBinary returns all that the island has found and learnt, as gzipped JSON.
func (is *Island) MarshalBinary() (_ []byte, err error) {
	s := state{Version: stateVersion, Labels: is.labels, Progress: is.progress}
	names := map[*node]int{nil: 0}
	var name func(n *node) int
	name = func(n *node) int {
		if _, named := names[n]; !named {
			parent := name(n.parent)
			s.Nodes = append(s.Nodes, savedNode{n.Circuit.String(), n.Value, n.Energy, n.purity, n.Origin, n.Island, n.Round, parent})
			names[n] = len(s.Nodes)
		}
		return names[n]
	}
	for _, l := range is.archive.levels {
		saved := savedLevel{Record: name(l.record), Spent: l.spent}
		for _, e := range l.elites {
			saved.Elites = append(saved.Elites, savedElite{name(e.node), e.visits, e.tried})
		}
		s.Levels = append(s.Levels, saved)
	}
	for _, n := range is.front {
		s.Front = append(s.Front, name(n))
	}
	if is.guide != nil {
		s.Lessons = is.guide.lessons
		if s.Network, err = is.guide.trainer.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	var file bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	err = errors.Join(json.NewEncoder(zipper).Encode(s), zipper.Close())
	return file.Bytes(), err
}

// UnmarshalBinary restores, into a new island, one that was saved with the same
// problem and settings. It then goes on exactly as that one would have.
func (is *Island) UnmarshalBinary(file []byte) error {
	s, err := readState(bytes.NewReader(file))
	if err != nil {
		return fmt.Errorf("reading a saved search: %w", err)
	}
	nodes := make([]*node, 1, len(s.Nodes)+1)
	for _, n := range s.Nodes {
		c, err := is.problem.space.Parse(n.Circuit)
		if err != nil {
			return fmt.Errorf("reading a saved search: %w", err)
		}
		nodes = append(nodes, &node{c, n.Value, n.Energy, n.Purity, n.Origin, n.Island, n.Round, nodes[n.Parent]})
	}
	is.archive.grow(len(s.Levels) - 1)
	for cnots, saved := range s.Levels {
		l := &is.archive.levels[cnots]
		if l.spent = saved.Spent; saved.Record != 0 {
			is.archive.setRecord(cnots, nodes[saved.Record])
		}
		for _, e := range saved.Elites {
			l.elites = append(l.elites, &elite{node: nodes[e.Node], cnots: cnots, visits: e.Visits, tried: e.Tried})
		}
	}
	for _, n := range s.Front {
		is.front = append(is.front, nodes[n])
	}
	is.labels, is.progress = s.Labels, s.Progress
	if is.guide == nil {
		return nil
	}
	is.guide.lessons = s.Lessons
	return is.guide.trainer.UnmarshalBinary(s.Network)
}

func readState(file io.Reader) (s state, err error) {
	if file, err = gzip.NewReader(file); err != nil {
		return s, err
	}
	if err = json.NewDecoder(file).Decode(&s); err == nil && s.Version != stateVersion {
		err = fmt.Errorf("its format is version %d, and this release reads version %d", s.Version, stateVersion)
	}
	return s, err
}
