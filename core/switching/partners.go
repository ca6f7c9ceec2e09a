package switching

import (
	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

// partners keeps the number of triangles on each edge, which is the number of partners
// that its ends share, and weighs switches by them as [Model.Decay] says.
type partners struct {
	*packedRows
	positions cellPositions
	counts    []int32   // by edge
	worth     []float64 // ln w of an edge, by its count
	scratch   []uint32
	// The other two sides of each triangle that the switch in hand makes, and then of each that it breaks.
	sides []kernels.Match
}

// An effect is what a switch does to the triangles.
type effect struct {
	logRatio float64
	// The triangles on a1a3, a2a4, a1a2 and a3a4 are sides[limits[i]:limits[i+1]].
	limits [5]int
	bared  int // the change in the number of edges that are in no triangle
}

func (e *effect) count(pair int) int { return e.limits[pair+1] - e.limits[pair] }

func (e *effect) triangles() int64 { return int64(2*e.limits[2] - e.limits[4]) }

func newPartners(r *packedRows, s shape) *partners {
	p := &partners{
		packedRows: r, positions: newCellPositions(r), counts: memory.Slab[int32](s.edges), worth: make([]float64, s.maxDegree()+2),
		scratch: make([]uint32, r.n+1), sides: make([]kernels.Match, 4*s.maxDegree()+1),
	}
	for edge := range p.counts {
		p.counts[edge] = int32(p.tier.Matches(&p.IndexedLists, r.Pairs[2*edge], r.Pairs[2*edge+1], p.sides, p.scratch))
	}
	return p
}

// try finds the effect of a valid switch. It changes the counts of all but the two edges
// themselves, so commit or undo must follow.
func (p *partners) try(s kernels.Swap, e *effect) {
	a1, a2, a3, a4 := p.Entries(s)
	old12, old34 := p.counts[s.X/2], p.counts[s.Y/2]
	n := p.gather(0, a1, a3, a2.Key(), a4.Key())
	e.limits[1] = n
	n = p.gather(n, a2, a4, a1.Key(), a3.Key())
	e.limits[2] = n
	if old12 > 0 {
		n += p.tier.Matches(&p.IndexedLists, a1, a2, p.sides[n:], p.scratch)
	}
	e.limits[3] = n
	if old34 > 0 {
		n += p.tier.Matches(&p.IndexedLists, a3, a4, p.sides[n:], p.scratch)
	}
	e.limits[4] = n
	e.logRatio, e.bared = p.shift(e, 1)
	e.logRatio += p.worth[e.count(0)] + p.worth[e.count(1)] - p.worth[old12] - p.worth[old34]
	e.bared += oneIf(e.count(0) == 0) + oneIf(e.count(1) == 0) - oneIf(old12 == 0) - oneIf(old34 == 0)
}

// gather lists, after the first n sides, those of the triangles that a new edge would close
// with neither of two vertices. It returns the new length.
func (p *partners) gather(n int, a, b end, not, nor uint32) int {
	for _, m := range p.sides[n:][:p.tier.Matches(&p.IndexedLists, a, b, p.sides[n:], p.scratch)] {
		apex := p.Cells[m[0]]
		p.sides[n] = m
		n += oneIf(apex != not) & oneIf(apex != nor)
	}
	return n
}

// shift adds a sign to the counts of the sides that gain a triangle, and takes it from those that
// lose one. Going side by side gives the right sums where an edge is listed twice.
func (p *partners) shift(e *effect, sign int32) (logRatio float64, bared int) {
	counts, worth, positions := p.counts, p.worth, p.positions
	for i, m := range p.sides[:e.limits[4]] {
		step := sign * int32(2*oneIf(i < e.limits[2])-1)
		first, second := &counts[positions[m[0]]/2], &counts[positions[m[1]]/2]
		j, k := *first, *second
		*first, *second = j+step, k+step
		logRatio += worth[j+step] - worth[j] + (worth[k+step] - worth[k])
		bared += oneIf(j+step == 0) - oneIf(j == 0) + oneIf(k+step == 0) - oneIf(k == 0)
	}
	return logRatio, bared
}

func (p *partners) undo(e *effect) {
	counts, positions := p.counts, p.positions
	for i, m := range p.sides[:e.limits[4]] {
		step := int32(2*oneIf(i < e.limits[2]) - 1)
		counts[positions[m[0]]/2] -= step
		counts[positions[m[1]]/2] -= step
	}
}

// commit follows a switch that the rows have made.
func (p *partners) commit(s kernels.Swap, e *effect) {
	p.counts[s.X/2], p.counts[s.Y/2] = int32(e.count(0)), int32(e.count(1))
	p.positions.follow(p.packedRows, s)
}
