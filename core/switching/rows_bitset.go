package switching

import (
	"github.com/bits-and-blooms/bitset"

	"graphmcmc/kernels"
)

// bitsetRows is the Bitset layout. A chain that counts no triangles keeps only
// the lower triangle of the matrix, which halves both the stores and the cache
// that it needs; its kernel then settles every swap.
type bitsetRows struct {
	rankPairs
	bitRows
	tier             kernels.Tier
	lower            *kernels.PairBits // nil if the rows are whole
	whole            kernels.PairRows
	farRows, farEnds bool // whether they are worth prefetching
}

func newBitsetRows(b *blueprint) *bitsetRows {
	r := &bitsetRows{rankPairs: newRankPairs(b), bitRows: newBitRows(b.shape.active, b.shape), tier: b.Kernels}
	r.farRows, r.farEnds = b.shape.matrixBytes() > cachedBytes, b.Bytes > cachedBytes
	r.whole = kernels.PairRows{Pairs: r.rankPairs, Words: r.words, Length: r.length, Stride: r.stride, Sparse: b.shape.touched() < sparseTouched}
	if !b.Count {
		far := b.shape.matrixBytes()/2 > distantBytes
		r.lower = &kernels.PairBits{Pairs: r.rankPairs, Words: r.words, Stride: 64 * uint64(r.stride), Far: far}
	}
	r.fill()
	return r
}

// fill enters the list of edges in empty rows.
func (r *bitsetRows) fill() {
	for k := 0; k < len(r.rankPairs); k += 2 {
		u, v := r.rankPairs[k], r.rankPairs[k+1]
		r.flip(max(u, v), min(u, v))
		if r.lower == nil {
			r.flip(min(u, v), max(u, v))
		}
	}
}

func (r *bitsetRows) glide(swaps []kernels.Swap, odds *kernels.Odds) kernels.Tally {
	if r.lower != nil {
		return r.tier.SwapBits(r.lower, swaps)
	}
	if odds.Price != 0 {
		return r.tier.SwapCovered(&r.whole, swaps, odds)
	}
	if r.farEnds {
		far, near := upcoming(swaps)
		spans := append(make([]kernels.Span, 0, 6), kernels.SpanOf(r.rankPairs[far.X:far.X+1]), kernels.SpanOf(r.rankPairs[far.Y:far.Y+1]))
		if r.farRows {
			a1, a2, a3, a4 := r.ends(near)
			spans = append(spans, r.span(a1), r.span(a2), r.span(a3), r.span(a4))
		}
		r.tier.Prefetch(spans)
	}
	return kernels.Tally{}
}

func (r *bitsetRows) span(a end) kernels.Span {
	return kernels.SpanOf(r.row(a.Key())[:min(r.length, prefetchBytes/8)])
}

func (r *bitsetRows) change(a1, a2, a3, a4 end) (triangles int, valid bool) {
	return r.tier.Change(&r.whole, a1.Key(), a2.Key(), a3.Key(), a4.Key())
}

func (r *bitsetRows) common(a, b end) int { return r.commonBelow(a.Key(), b.Key(), r.length) }

func (r *bitsetRows) commonBelow(u, v uint32, words int) int {
	return int(bitset.From(r.row(u)[:words]).IntersectionCardinality(bitset.From(r.row(v)[:words])))
}

func (r *bitsetRows) apply(s kernels.Swap) { r.whole.Apply(s) }

// triangles finds each triangle at all three of its edges in whole rows, and
// once, at the edge between its two highest ranks, in the lower triangle.
func (r *bitsetRows) triangles() int64 {
	var total int64
	for k := 0; k < len(r.rankPairs); k += 2 {
		u, v := r.rankPairs[k], r.rankPairs[k+1]
		words := r.length
		if r.lower != nil {
			words = int(min(u, v))/64 + 1
		}
		total += int64(r.commonBelow(u, v, words))
	}
	if r.lower == nil {
		total /= 3
	}
	return total
}
