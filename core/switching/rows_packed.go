package switching

import (
	"math/bits"

	"graphmcmc/core/memory"
	"graphmcmc/kernels"
)

const (
	keyShift = kernels.SizeBits // a packed key is a rank above the size of its row
	// A row of this size or less is scanned whole, to save looking up its length.
	untrimmed = 2 * kernels.Lanes
	// Up to this product of lengths, comparing every entry of two rows beats marking one.
	allPairs = 1024
	// A look into a hub's bitset costs as much as reading this many entries of its row.
	probeCost = 4
)

// packedRows is the Packed layout and, with some hubs, the Hubs layout. Rows lie
// in rank order. Their sizes are powers of two that never rise, so each starts
// at a multiple of its size, as the kernels require.
type packedRows struct {
	kernels.PairLists
	tier     kernels.Tier
	n        int
	lengths  []uint32 // by rank − 1, the used part of each row larger than untrimmed
	classes  []sizeClass
	hubs     bitRows
	lastHub  uint32
	marks    marks
	counting bool
	lane     lane
	applies  bool // whether a switch that touches no triangle is made
}

// A sizeClass is a run of ranks whose rows have one size.
type sizeClass struct{ firstRank, firstCell, sizeLog uint32 }

// A lane is the kernel that glide uses.
type lane uint8

const (
	noLane        lane = iota
	prefetchLane       // settles nothing
	strangersLane      // settles switches of short rows that touch no triangle
	uniformLane        // settles everything
)

func newPackedRows(b *blueprint) *packedRows {
	r := &packedRows{tier: b.Kernels, n: b.shape.active, counting: b.Count, applies: b.Kind == Switch}
	r.Pairs = memory.Slab[end](2 * len(b.edges))
	r.Cells = memory.Slab[uint32](int(b.shape.cells(Packed)))
	r.marks = newMarks(r.n, keyShift)
	cell := uint32(0)
	for rank := 1; rank <= r.n; rank++ {
		sizeLog := uint32(packedSizeLog(b.degree(rank)))
		if rank == 1 || sizeLog != r.classes[len(r.classes)-1].sizeLog {
			r.classes = append(r.classes, sizeClass{uint32(rank), cell, sizeLog})
		}
		if b.degree(rank) > untrimmed {
			r.lengths = append(r.lengths, uint32(padded(b.degree(rank))))
		}
		cell += 1 << sizeLog
	}
	shortHubs := false
	if b.Layout == Hubs {
		hubs, _ := b.shape.hubs()
		r.hubs, r.lastHub = newBitRows(hubs, b.shape), uint32(hubs)
		shortHubs = hubs > 0 && b.degree(hubs) <= kernels.Lanes
	}
	r.fill(b)
	// The kernels know nothing of hubs' bitsets, so they must never move a hub's edge.
	switch {
	case !b.Count && r.lastHub == 0:
		r.lane = uniformLane
	case !shortHubs && b.shape.shortShare() > 0.5:
		r.lane = strangersLane
	case b.Bytes > cachedBytes:
		r.lane = prefetchLane
	}
	return r
}

func (r *packedRows) fill(b *blueprint) {
	used := make([]uint32, r.n+1)
	next := func(v int32, position int) end {
		rank := b.ranks[v]
		if used[rank]++; b.slots != nil {
			return r.firstEnd(rank) + kernels.NewEntry(0, uint32(b.slots[position]))
		}
		return r.firstEnd(rank) + kernels.NewEntry(0, used[rank]-1)
	}
	for k, e := range b.edges {
		u, v := next(e.U, 2*k), next(e.V, 2*k+1)
		r.Pairs[2*k], r.Pairs[2*k+1] = u, v
		r.Cells[u.Cell()], r.Cells[v.Cell()] = v.Key(), u.Key()
		r.flipHub(u, v)
		r.flipHub(v, u)
	}
}

// firstEnd returns the end that owns the first cell of a row.
func (r *packedRows) firstEnd(rank uint32) end {
	i := len(r.classes) - 1
	for r.classes[i].firstRank > rank {
		i--
	}
	c := r.classes[i]
	return kernels.NewEntry(rank<<keyShift|c.sizeLog, c.firstCell+(rank-c.firstRank)<<c.sizeLog)
}

// short reports whether four rows each fit in a vector.
func short(a1, a2, a3, a4 end) bool { return (a1 | a2 | a3 | a4).Size() == kernels.Lanes }

func rankOf(a end) uint32 { return a.Key() >> keyShift }

func (r *packedRows) row(a end) []uint32 {
	row := r.List(a)
	if len(row) > untrimmed {
		return row[:r.lengths[rankOf(a)-1]]
	}
	return row
}

func (r *packedRows) glide(swaps []kernels.Swap) kernels.Tally {
	switch r.lane {
	case uniformLane:
		return r.tier.SwapLists(&r.PairLists, swaps)
	case strangersLane:
		return r.tier.SwapStrangers(&r.PairLists, swaps, r.applies)
	case prefetchLane:
		far, near := upcoming(swaps)
		a1, a2, a3, a4 := r.Entries(near)
		r.tier.Prefetch([]kernels.Span{
			kernels.SpanOf(r.Pairs[far.X : far.X+1]), kernels.SpanOf(r.Pairs[far.Y : far.Y+1]),
			r.span(a1), r.span(a2), r.span(a3), r.span(a4),
		})
	}
	return kernels.Tally{}
}

func (r *packedRows) span(a end) kernels.Span {
	if rankOf(a) <= r.lastHub {
		return kernels.SpanOf(r.Cells[a.Cell():][:1])
	}
	return kernels.SpanOf(r.List(a)[:min(a.Size(), prefetchBytes/4)])
}

func (r *packedRows) ends(s kernels.Swap) (a1, a2, a3, a4 end) { return r.Entries(s) }

func (r *packedRows) rankAt(position int) uint32 { return rankOf(r.Pairs[position]) }

func (r *packedRows) adjacent(a, b end) int {
	if u, v := rankOf(a), rankOf(b); max(u, v) <= r.lastHub {
		return r.hubs.bit(u, v)
	}
	return oneIf(r.tier.Paired(&r.PairLists, a, b))
}

// change marks the rows of the lighter side, A1 − A4 or A3 − A2, and reads the
// other side against the marks, which takes time linear in the degrees.
func (r *packedRows) change(a1, a2, a3, a4 end) (triangles int, valid bool) {
	if short(a1, a2, a3, a4) {
		shared, present := r.tier.Meet(&r.PairLists, a1, a2, a3, a4)
		triangles = bits.OnesCount16(uint16(shared>>16)) - bits.OnesCount16(uint16(shared))
		if uint8(shared>>16) != 0 && shared>>24 != 0 { // as any diagonal makes them
			triangles -= perDiagonal * (r.adjacent(a1, a4) + r.adjacent(a2, a3))
		}
		return triangles * oneIf(r.counting), !present
	}
	light, heavy := a1.Size()+a4.Size(), a3.Size()+a2.Size()
	if !r.counting || uint64(light)*uint64(heavy) <= 4*allPairs {
		return changeByPairs(r, r.counting, a1, a2, a3, a4)
	}
	if light > heavy {
		a1, a2, a3, a4 = a3, a4, a1, a2
	}
	m, row1, row4 := r.marks, r.row(a1), r.row(a4)
	m.set(row1, 1)
	m.subtract(row4)
	if valid = m.at[rankOf(a2)] == 1 && m.at[rankOf(a3)] == -1; valid {
		m.at[0], m.at[rankOf(a1)], m.at[rankOf(a2)], m.at[rankOf(a3)], m.at[rankOf(a4)] = 0, 0, 0, 0, 0
		triangles = r.marked(a3, row1, row4) - r.marked(a2, row1, row4)
	}
	m.set(row1, 0)
	m.set(row4, 0)
	return triangles, valid
}

// marked sums the marks, which lie in two rows, over the neighbours of a.
func (r *packedRows) marked(a end, row1, row4 []uint32) int {
	row := r.row(a)
	if rankOf(a) > r.lastHub || len(row) < probeCost*(len(row1)+len(row4)) {
		return r.marks.sum(row)
	}
	hub := r.hubs.row(rankOf(a))
	return r.marks.sumWithin(hub, row1) + r.marks.sumWithin(hub, row4)
}

func (r *packedRows) common(a, b end) int {
	rowA, rowB := r.row(a), r.row(b)
	if len(rowA)*len(rowB) <= allPairs {
		return r.tier.Common(rowA, rowB)
	}
	if len(rowA) > len(rowB) {
		rowA, rowB = rowB, rowA
	}
	r.marks.set(rowA, 1)
	count := r.marks.sum(rowB)
	r.marks.set(rowA, 0)
	return count
}

func (r *packedRows) apply(s kernels.Swap) {
	if r.lastHub > 0 {
		a1, a2, a3, a4 := r.Entries(s)
		r.moveHub(a1, a2, a3)
		r.moveHub(a2, a1, a4)
		r.moveHub(a3, a4, a1)
		r.moveHub(a4, a3, a2)
	}
	r.Apply(s)
}

func (r *packedRows) moveHub(a, from, to end) {
	r.flipHub(a, from)
	r.flipHub(a, to)
}

func (r *packedRows) flipHub(a, neighbour end) {
	if rankOf(a) <= r.lastHub {
		r.hubs.flip(rankOf(a), rankOf(neighbour))
	}
}

func (r *packedRows) triangles() int64 {
	return r.marks.triangles(r.tier, func(rank uint32) []uint32 { return r.row(r.firstEnd(rank)) })
}
