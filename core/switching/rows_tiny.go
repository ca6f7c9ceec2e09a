package switching

import (
	"graphmcmc/core/graph"
	"graphmcmc/kernels"
)

// tinyRows is the Bitset layout of a graph of up to [kernels.MostCoded] vertices,
// whose chain counts no triangles. Its steps work on a byte for each pair, and
// the bits are filled in when triangles are to be counted.
type tinyRows struct {
	bytes *kernels.PairBytes
	bits  *bitsetRows
}

func newTinyRows(b *blueprint) *tinyRows {
	bits := newBitsetRows(b)
	return &tinyRows{kernels.NewPairBytes(bits.rankPairs, uint8(b.shape.active)), bits}
}

func (r *tinyRows) glide(swaps []kernels.Swap, _ *kernels.Odds) kernels.Tally {
	return r.bits.tier.SwapBytes(r.bytes, swaps)
}

func (r *tinyRows) edges(vertices []int32, yield func(graph.Edge) bool) {
	r.bytes.Values(r.bits.rankPairs)
	r.bits.edges(vertices, yield)
}

func (r *tinyRows) positions() uint32 { return r.bits.positions() }

func (r *tinyRows) at(position uint32) (own, other, partner uint32) {
	return r.bytes.Value(position), r.bytes.Value(position ^ 1), position ^ 1
}

func (*tinyRows) slots() []int32 { return nil }

func (r *tinyRows) triangles() int64 {
	r.bytes.Values(r.bits.rankPairs)
	clear(r.bits.words)
	r.bits.fill()
	return r.bits.triangles()
}
