package switching

import (
	"math/bits"

	"graphmcmc/core/graph"
	"graphmcmc/internal/memory"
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

// packedRows is the Packed layout and, with some hubs, the Hubs layout.
type packedRows struct {
	kernels.IndexedLists
	tier     kernels.Tier
	n        int
	classes  sizeClasses
	starts   kernels.Starts
	hubs     bitRows // the same memory as the kernels' sets
	marks    marks
	counting bool
	ordered  bool // whether the chain draws by the order within rows
	lane     lane
	applies  bool         // whether a switch that touches no triangle is made
	stop     kernels.Stop // what the last glide measured of the swap that it stopped at
}

// A lane is the kernel that glide uses.
type lane uint8

const (
	unrelatedLane lane = iota // settles switches that touch no triangle, and measures the rest
	strangersLane             // does the first of those faster, if the rows are short
	noLane
)

func newPackedRows(b *blueprint) *packedRows {
	r := &packedRows{tier: b.Kernels, n: b.shape.active, counting: b.Count, ordered: !b.NoSkip || b.Decays || b.alarmed, applies: b.Kind == Switch}
	r.Pairs = memory.Slab[end](2 * len(b.edges))
	classes, cells := b.shape.sizeClasses(b.leastRow(), 0, 1)
	r.classes, r.starts, r.Cells = classes, classes.starts(), memory.Slab[uint32](cells)
	r.Near, r.Lengths = b.Bytes < nearBytes, []uint32{0}
	r.marks = newMarks(r.n, keyShift)
	for rank := 1; rank <= r.n && b.degree(rank) > untrimmed; rank++ {
		r.Lengths = append(r.Lengths, uint32(padded(b.degree(rank))))
	}
	r.Lengths = append(r.Lengths, untrimmed)
	shortHubs := false
	if b.Layout == Hubs {
		hubs, _ := b.shape.hubs()
		r.hubs = newBitRows(hubs, b.shape)
		r.Sets, r.Stride, r.LastSet = r.hubs.words, uint64(r.hubs.stride), uint32(hubs)
		shortHubs = hubs > 0 && b.degree(hubs) <= kernels.Lanes
	}
	r.fill(b)
	// The kernel for strangers knows nothing of hubs' bitsets, so it must never move a hub's edge.
	if !b.Count || b.Decays {
		r.lane = noLane
	} else if !shortHubs && b.shape.shortShare() > strangersFromShare {
		r.lane = strangersLane
	}
	return r
}

func (r *packedRows) fill(b *blueprint) {
	next := func(v int32, position int) end {
		return r.firstEnd(b.ranks[v]) + kernels.NewEntry(0, b.slot(b.ranks[v], position))
	}
	for k, e := range b.edges {
		u, v := next(e.U, 2*k), next(e.V, 2*k+1)
		r.Pairs[2*k], r.Pairs[2*k+1] = u, v
		r.Cells[u.Cell()], r.Cells[v.Cell()] = v.Key(), u.Key()
		r.Flip(u, v)
		r.Flip(v, u)
	}
}

// firstEnd returns the end that owns the first cell of a row.
func (r *packedRows) firstEnd(rank uint32) end {
	cell, sizeLog := r.classes.row(rank)
	return kernels.NewEntry(rank<<keyShift|sizeLog, cell)
}

// row returns the neighbours of a key, with their padding.
func (r *packedRows) row(key uint32) []uint32 { return r.Cells[r.starts.First(key):][:end(key).Size()] }

// cellPositions gives, by cell, the position of the end that owns it.
type cellPositions []uint32

func newCellPositions(r *packedRows) cellPositions {
	positions := memory.Slab[uint32](len(r.Cells))
	for position, e := range r.Pairs {
		positions[e.Cell()] = uint32(position)
	}
	return positions
}

// follow brings the positions up to date after some swaps that may have been made.
func (p cellPositions) follow(r *packedRows, swaps ...kernels.Swap) {
	pairs := r.Pairs
	for _, s := range swaps {
		p[pairs[s.X].Cell()], p[pairs[s.Y].Cell()] = s.X, s.Y
	}
}

// short reports whether four rows each fit in a vector.
func short(a1, a2, a3, a4 end) bool { return (a1 | a2 | a3 | a4).Size() == kernels.Lanes }

func (r *packedRows) glide(swaps []kernels.Swap, _ *kernels.Odds) kernels.Tally {
	switch r.lane {
	case noLane:
		return kernels.Tally{}
	case strangersLane:
		return r.tier.SwapStrangers(&r.PairLists, swaps, r.applies)
	}
	r.stop = r.tier.SwapUnrelated(&r.IndexedLists, swaps, r.applies)
	return r.stop.Tally
}

func (r *packedRows) ends(s kernels.Swap) (a1, a2, a3, a4 end) { return r.Entries(s) }

func (r *packedRows) rankAt(position int) uint32 { return r.Pairs[position].Rank() }

func (r *packedRows) positions() uint32 { return uint32(len(r.Pairs)) }

func (r *packedRows) at(position uint32) (own, other, partner uint32) {
	return r.Pairs[position].Rank(), r.Pairs[position^1].Rank(), position ^ 1
}

func (r *packedRows) edges(vertices []int32, yield func(graph.Edge) bool) {
	for k := 0; k < len(r.Pairs); k += 2 {
		if !yield(graph.Edge{U: vertices[r.rankAt(k)-1], V: vertices[r.rankAt(k+1)-1]}) {
			return
		}
	}
}

func (r *packedRows) slots() []int32 {
	if !r.ordered {
		return nil
	}
	slots := make([]int32, len(r.Pairs))
	for position, e := range r.Pairs {
		slots[position] = int32(e.Cell() & (e.Size() - 1))
	}
	return slots
}

func (r *packedRows) adjacent(a, b end) int {
	if u, v := a.Rank(), b.Rank(); max(u, v) <= r.LastSet {
		return r.hubs.bit(u, v)
	}
	return oneIf(r.tier.Paired(&r.PairLists, a, b))
}

// change marks the rows of the lighter side, A1 − A4 or A3 − A2, and reads the
// other side against the marks, which takes time linear in the degrees.
func (r *packedRows) change(a1, a2, a3, a4 end) (triangles int, valid bool) {
	if lost, gained := r.stop.Old, r.stop.New; lost+gained > 0 {
		r.stop.Old, r.stop.New = 0, 0
		return withoutDiagonals(r, gained, a1, a2, a3, a4) - lost, true
	}
	if short(a1, a2, a3, a4) {
		shared, present := r.tier.Meet(&r.PairLists, a1, a2, a3, a4)
		gained := withoutDiagonals(r, bits.OnesCount16(uint16(shared>>16)), a1, a2, a3, a4)
		return gained - bits.OnesCount16(uint16(shared)), !present
	}
	light, heavy := a1.Size()+a4.Size(), a3.Size()+a2.Size()
	if !r.counting || uint64(light)*uint64(heavy) <= 4*allPairs {
		return changeByPairs(r, r.counting, a1, a2, a3, a4)
	}
	if light > heavy {
		a1, a2, a3, a4 = a3, a4, a1, a2
	}
	m, row1, row4 := r.marks, r.Used(a1), r.Used(a4)
	m.set(row1, 1)
	m.subtract(row4)
	valid = m.at[a2.Rank()] == 1 && m.at[a3.Rank()] == -1
	if valid {
		m.at[0], m.at[a1.Rank()], m.at[a2.Rank()], m.at[a3.Rank()], m.at[a4.Rank()] = 0, 0, 0, 0, 0
		triangles = r.marked(a3, row1, row4) - r.marked(a2, row1, row4)
	}
	m.set(row1, 0)
	m.set(row4, 0)
	return triangles, valid
}

// marked sums the marks, which lie in two rows, over the neighbours of a.
func (r *packedRows) marked(a end, row1, row4 []uint32) int {
	row := r.Used(a)
	if a.Rank() > r.LastSet || len(row) < probeCost*(len(row1)+len(row4)) {
		return r.marks.sum(row)
	}
	hub := r.hubs.row(a.Rank())
	return r.marks.sumWithin(hub, row1) + r.marks.sumWithin(hub, row4)
}

func (r *packedRows) common(a, b end) int {
	rowA, rowB := r.Used(a), r.Used(b)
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

func (r *packedRows) apply(s kernels.Swap) { r.Apply(s) }

// triangles finds each at its three edges, if comparing rows in full is cheap.
func (r *packedRows) triangles() (total int64) {
	if r.n == 0 || r.firstEnd(1).Size() > 2*untrimmed {
		return r.marks.triangles(r.tier, func(rank uint32) []uint32 { return r.Used(r.firstEnd(rank)) })
	}
	var spans [32]kernels.Span
	for pairs := r.Pairs; len(pairs) > 0; pairs = pairs[min(len(spans), len(pairs)):] {
		if ahead := pairs[min(len(spans), len(pairs)):]; !r.Near && len(ahead) >= len(spans) {
			for i := range spans {
				spans[i] = kernels.SpanOf(r.List(ahead[i]))
			}
			r.tier.Prefetch(spans[:])
		}
		for i := 0; i < min(len(spans), len(pairs)); i += 2 {
			total += int64(r.tier.Common(r.List(pairs[i]), r.List(pairs[i+1])))
		}
	}
	return total / 3
}
