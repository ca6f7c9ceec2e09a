package kernels

// A Match is a cell of one list and a cell of another that hold the same key.
type Match [2]uint32

// MostMatched is the longest that the shorter list of a pair can be for [Tier.FindSides] to use vectors.
const MostMatched = 64

// Sides lists the triangles that a swap would make and break, each by its two other sides.
type Sides struct {
	// Those on a1a3, a2a4, a1a2 and a3a4 are Found[Limits[i]:Limits[i+1]]. It must have room for four lists and one more.
	Found  []Match
	Limits [5]int
	// Scratch has an entry for each rank, and is all zeros between calls.
	Scratch []uint32
}

// FindSides reports whether a swap of two pairs that do not overlap is valid and, if it is, fills in its
// sides. The triangles of an old pair are looked for only if its bit in old is set, 1 for a1a2 and 2 for a3a4.
func (t Tier) FindSides(m *IndexedLists, s Swap, old int, sides *Sides) (valid bool) {
	if t == AVX2 {
		if valid, done := findSidesAVX2(m, &s, old, sides); done {
			return valid
		}
	}
	a1, a2, a3, a4 := m.Entries(s)
	if t.Paired(&m.PairLists, a1, a3) || t.Paired(&m.PairLists, a2, a4) {
		return false
	}
	n := 0
	for i, e := range [4][4]Entry{{a1, a3, a2, a4}, {a2, a4, a1, a3}, {a1, a2}, {a3, a4}} {
		if i < 2 || old>>(i-2)&1 == 1 {
			n += m.matches(e[0], e[1], e[2].Key(), e[3].Key(), sides.Found[n:], sides.Scratch)
		}
		sides.Limits[i+1] = n
	}
	return true
}

// matches lists in found where the lists of two entries hold the same key, leaving out two keys, and
// returns how many there are. They come in the order of the longer list.
func (m *IndexedLists) matches(a, b Entry, not, nor uint32, found []Match, scratch []uint32) (n int) {
	if a.Key() > b.Key() {
		a, b = b, a
	}
	listB := m.Used(b)
	for i, key := range listB {
		scratch[key>>SizeBits] = b.First() + uint32(i) + 1
	}
	scratch[0], scratch[not>>SizeBits], scratch[nor>>SizeBits] = 0, 0, 0
	for i, key := range m.Used(a) {
		after := scratch[key>>SizeBits]
		found[n] = Match{a.First() + uint32(i), after - 1}
		n += oneIf(after != 0)
	}
	for _, key := range listB {
		scratch[key>>SizeBits] = 0
	}
	return n
}
