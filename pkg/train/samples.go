package train

import "encoding/binary"

// samples holds labelled vectors compactly: each hot place is stored as its
// distance from the one before, which nearly always takes one byte.
type samples struct {
	gaps   []byte
	ends   []int
	labels []float64
}

// add takes hot places in rising order.
func (s *samples) add(hot []int32, label float64) {
	last := int32(0)
	for _, place := range hot {
		s.gaps, last = binary.AppendUvarint(s.gaps, uint64(place-last)), place
	}
	s.ends, s.labels = append(s.ends, len(s.gaps)), append(s.labels, label)
}

func (s *samples) len() int   { return len(s.labels) }
func (s *samples) bytes() int { return cap(s.gaps) + 8*cap(s.ends) + 8*cap(s.labels) }

// appendHot appends the hot places of the i-th vector.
func (s *samples) appendHot(hot []int32, i int) []int32 {
	gaps, place := s.gaps[:s.ends[i]], int32(0)
	if i > 0 {
		gaps = gaps[s.ends[i-1]:]
	}
	for len(gaps) > 0 {
		gap, n := binary.Uvarint(gaps)
		gaps, place = gaps[n:], place+int32(gap)
		hot = append(hot, place)
	}
	return hot
}

// batch is a few samples unpacked, in memory that is used again.
type batch struct {
	hot    [][]int32
	labels []float64
}

func (b *batch) fill(from *samples, indices []int) {
	for cap(b.hot) < len(indices) {
		b.hot = append(b.hot[:cap(b.hot)], nil)
	}
	b.hot, b.labels = b.hot[:len(indices)], b.labels[:0]
	for row, i := range indices {
		b.hot[row], b.labels = from.appendHot(b.hot[row][:0], i), append(b.labels, from.labels[i])
	}
}
