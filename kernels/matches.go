package kernels

// A Match is a cell of one list and a cell of another that hold the same key.
type Match [2]uint32

// mostMatched is the longest that the shorter list can be for the vector kernel.
const mostMatched = 64

// Matches lists in found where the lists of two entries hold the same key, in the order of the
// longer list, and returns how many there are. Found must have room for the shorter list and one
// more. Scratch has an entry for each rank, and is all zeros before and after.
func (t Tier) Matches(m *IndexedLists, a, b Entry, found []Match, scratch []uint32) (n int) {
	swap := (a ^ b) & -Entry(oneIf(a.Key() > b.Key()))
	a, b = a^swap, b^swap
	firstA, firstB, lengthA, lengthB := a.First(), b.First(), m.length(a), m.length(b)
	if t == AVX2 && lengthB <= mostMatched {
		return matchesAVX2(&m.Cells[0], firstA, lengthA, firstB, lengthB, &found[0])
	}
	listB := m.Cells[firstB:][:lengthB]
	for i, key := range listB {
		scratch[key>>SizeBits] = firstB + uint32(i) + 1
	}
	scratch[0] = 0
	for i, key := range m.Cells[firstA:][:lengthA] {
		after := scratch[key>>SizeBits]
		found[n] = Match{firstA + uint32(i), after - 1}
		n += oneIf(after != 0)
	}
	for _, key := range listB {
		scratch[key>>SizeBits] = 0
	}
	return n
}
