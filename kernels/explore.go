package kernels

// Inline is how many entries of a row [Tier.Explore] reads whatever its length.
const Inline = 4

// A Visit is a row's index in its low half, and in its high half the place in
// the queue of the row that led to it.
type Visit uint64

// Row returns the index of the row.
func (v Visit) Row() int32 { return int32(v) }

// Parent returns the place in the queue of the row that led to this one.
func (v Visit) Parent() int { return int(v >> 32) }

// A Search is a breadth-first search through rows that list other rows. A row
// shorter than [Inline] has capacity for that many, filled with its own index.
type Search struct {
	Rows  [][]int32
	Seen  []uint32 // by row: Stamp if it has been reached, and otherwise less
	Stamp uint32
	Queue []Visit // one longer than Rows
}

// Explore queues, from the place first on, all that can be reached from a row
// that has not been seen. It returns the end of the queue, and the total length
// of those rows.
//
// Every entry is written to the queue, and kept only if it is new, which saves a
// branch that could not be predicted.
func (t Tier) Explore(s *Search, root int32, first int) (limit, entries int) {
	queue, seen, stamp := s.Queue, s.Seen, s.Stamp
	queue[first], seen[root] = Visit(root), stamp
	if t == AVX2 {
		return exploreAVX2(s, first)
	}
	limit = first + 1
	for head := first; head < limit; head++ {
		row := s.Rows[queue[head].Row()]
		entries += len(row)
		for _, w := range row[:max(len(row), Inline)] {
			queue[limit] = Visit(head)<<32 | Visit(w)
			limit += oneIf(seen[w] < stamp)
			seen[w] = stamp
		}
	}
	return limit, entries
}
