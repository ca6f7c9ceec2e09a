package switching

import (
	"slices"

	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

// Past this ratio of lengths, searching the longer row for each entry of the
// shorter beats merging the two.
const searchFromRatio = 64

// sortedRows is the Sorted layout: ascending ranks, after the zeros that pad a
// row to whole vectors.
type sortedRows struct {
	rankPairs
	cells    []uint32
	limits   []uint32 // the row of a rank is cells[limits[rank-1]:limits[rank]]
	tier     kernels.Tier
	marks    marks
	counting bool
}

func newSortedRows(b *blueprint) *sortedRows {
	n := b.shape.active
	r := &sortedRows{
		rankPairs: newRankPairs(b),
		cells:     memory.Slab[uint32](int(b.shape.cells(Sorted))),
		limits:    memory.Slab[uint32](n + 1),
		tier:      b.Kernels,
		marks:     newMarks(n, 0),
		counting:  b.Count,
	}
	for rank := 1; rank <= n; rank++ {
		r.limits[rank] = r.limits[rank-1] + uint32(padded(b.degree(rank)))
	}
	next := slices.Clone(r.limits)
	for position, rank := range r.rankPairs {
		next[rank]--
		r.cells[next[rank]] = r.rankPairs[position^1]
	}
	for rank := range uint32(n) {
		slices.Sort(r.row(rank + 1))
	}
	return r
}

func (r *sortedRows) row(rank uint32) []uint32 { return r.cells[r.limits[rank-1]:r.limits[rank]] }

func (r *sortedRows) glide(swaps []kernels.Swap, _ *kernels.Odds) kernels.Tally {
	far, near := upcoming(swaps)
	a1, a2, a3, a4 := r.ends(near)
	r.tier.Prefetch([]kernels.Span{
		kernels.SpanOf(r.rankPairs[far.X : far.X+1]), kernels.SpanOf(r.rankPairs[far.Y : far.Y+1]),
		r.span(a1), r.span(a2), r.span(a3), r.span(a4),
	})
	return kernels.Tally{}
}

func (r *sortedRows) span(a end) kernels.Span {
	row := r.row(a.Key())
	return kernels.SpanOf(row[:min(len(row), prefetchBytes/4)])
}

// floor returns the last index at which an ascending row holds x or less, or 0
// if there is none. Unlike the standard search it has no branch to mispredict.
func floor(row []uint32, x uint32) int {
	at := 0
	for n := len(row); n > 1; n -= n / 2 {
		at += n / 2 & -oneIf(row[at+n/2] <= x)
	}
	return at
}

func holds(row []uint32, x uint32) int { return oneIf(row[floor(row, x)] == x) }

func (r *sortedRows) adjacent(a, b end) int { return holds(r.row(max(a, b).Key()), min(a, b).Key()) }

func (r *sortedRows) change(a1, a2, a3, a4 end) (triangles int, valid bool) {
	return changeByPairs(r, r.counting, a1, a2, a3, a4)
}

func (r *sortedRows) common(a, b end) int {
	long, short := r.row(min(a, b).Key()), r.row(max(a, b).Key())
	if len(long) < searchFromRatio*len(short) {
		return r.tier.CommonSorted(long, short)
	}
	count := 0
	for _, x := range short {
		if x != 0 {
			count += holds(long, x)
		}
	}
	return count
}

func (r *sortedRows) apply(s kernels.Swap) {
	p := r.rankPairs
	a1, a2, a3, a4 := p[s.X^1], p[s.X], p[s.Y], p[s.Y^1]
	replace(r.row(a1), a2, a3)
	replace(r.row(a2), a1, a4)
	replace(r.row(a3), a4, a1)
	replace(r.row(a4), a3, a2)
	p[s.X], p[s.Y] = a3, a2
}

// replace takes old out of an ascending row and puts in fresh, which is absent.
func replace(row []uint32, old, fresh uint32) {
	from, to := floor(row, old), floor(row, fresh)
	if fresh > old {
		copy(row[from:to], row[from+1:])
	} else {
		to += oneIf(row[to] < fresh)
		copy(row[to+1:], row[to:from])
	}
	row[to] = fresh
}

func (r *sortedRows) triangles() int64 {
	return r.marks.triangles(r.tier, r.row)
}
