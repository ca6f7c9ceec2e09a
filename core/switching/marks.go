package switching

import "graphmcmc/kernels"

// marks is a scratch vector with an entry for each rank, for intersecting array
// rows in linear time. It is all zeros between uses. Its loops take a vector's
// worth of keys a turn, so that short rows all take the same branches.
type marks struct {
	at    []int8
	shift uint32 // from a key to its rank
}

func newMarks(ranks int, shift uint32) marks { return marks{make([]int8, ranks+1), shift} }

// set gives the ranks in a row one value. The padding stays unmarked.
func (m marks) set(row []uint32, value int8) {
	at, s := m.at, m.shift%32
	for ; len(row) >= kernels.Lanes; row = row[kernels.Lanes:] {
		at[row[0]>>s], at[row[1]>>s], at[row[2]>>s], at[row[3]>>s] = value, value, value, value
		at[row[4]>>s], at[row[5]>>s], at[row[6]>>s], at[row[7]>>s] = value, value, value, value
	}
	at[0] = 0
}

func (m marks) subtract(row []uint32) {
	at, s := m.at, m.shift%32
	for ; len(row) >= kernels.Lanes; row = row[kernels.Lanes:] {
		// Reading all before writing any keeps the padding from forming a chain of updates.
		x0, x1, x2, x3 := at[row[0]>>s], at[row[1]>>s], at[row[2]>>s], at[row[3]>>s]
		x4, x5, x6, x7 := at[row[4]>>s], at[row[5]>>s], at[row[6]>>s], at[row[7]>>s]
		at[row[0]>>s], at[row[1]>>s], at[row[2]>>s], at[row[3]>>s] = x0-1, x1-1, x2-1, x3-1
		at[row[4]>>s], at[row[5]>>s], at[row[6]>>s], at[row[7]>>s] = x4-1, x5-1, x6-1, x7-1
	}
	at[0] = 0
}

func (m marks) sum(row []uint32) int {
	at, s := m.at, m.shift%32
	sum := 0
	for ; len(row) >= kernels.Lanes; row = row[kernels.Lanes:] {
		sum += int(at[row[0]>>s] + at[row[1]>>s] + at[row[2]>>s] + at[row[3]>>s] +
			at[row[4]>>s] + at[row[5]>>s] + at[row[6]>>s] + at[row[7]>>s])
	}
	return sum
}

// sumWithin sums the marks of the ranks that are both in the row and in the set.
func (m marks) sumWithin(set []uint64, row []uint32) int {
	sum := 0
	for _, key := range row {
		rank := key >> (m.shift % 32)
		sum += int(m.at[rank]) * int(set[rank/64]>>(rank%64)&1)
	}
	return sum
}

// triangles counts the triangles of a graph in array rows. Each edge costs the
// length of its shorter row, as in Chiba and Nishizeki's method, so a hub does
// not make it quadratic.
func (m marks) triangles(tier kernels.Tier, row func(rank uint32) []uint32) int64 {
	var total int64
	var spans [32]kernels.Span
	last := uint32(len(m.at) - 1)
	for v := uint32(1); v <= last; v++ {
		ahead := spans[:0]
		for _, key := range row(min(v+4, last)) {
			if u := key >> m.shift; u > v && len(ahead) < cap(ahead) {
				ahead = append(ahead, kernels.SpanOf(row(u)[:kernels.Lanes]))
			}
		}
		tier.Prefetch(ahead)
		neighbours := row(v)
		m.set(neighbours, 1)
		for _, key := range neighbours {
			if u := key >> m.shift; u > v {
				total += int64(m.sum(row(u)))
			}
		}
		m.set(neighbours, 0)
	}
	return total / 3
}
