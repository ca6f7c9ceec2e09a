package switching

import (
	"graphmcmc/core/weight"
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

	// These describe the switch in hand. Once it is tried, its sides are edges in place of cells.
	sides    kernels.Sides
	logRatio float64
	bared    int // the change in the number of edges that are in no triangle
}

func newPartners(r *packedRows, s shape) *partners {
	p := &partners{
		packedRows: r, positions: newCellPositions(r), counts: memory.Slab[int32](s.edges), worth: make([]float64, s.maxDegree()+2),
		sides: kernels.Sides{Found: make([]kernels.Match, 4*s.maxDegree()+1), Scratch: make([]uint32, r.n+1)},
	}
	for edge := range p.counts {
		p.counts[edge] = int32(r.common(r.Pairs[2*edge], r.Pairs[2*edge+1]))
	}
	return p
}

// find lists the sides of a switch whose edges do not meet, and reports whether it is valid.
func (p *partners) find(s kernels.Swap) bool {
	return p.tier.FindSides(&p.IndexedLists, s, oneIf(p.counts[s.X/2] > 0)+2*oneIf(p.counts[s.Y/2] > 0), &p.sides)
}

// on returns the triangles that have been found on a1a3, a2a4, a1a2 or a3a4.
func (p *partners) on(pair int) int { return p.sides.Limits[pair+1] - p.sides.Limits[pair] }

func (p *partners) found() []kernels.Match { return p.sides.Found[:p.sides.Limits[4]] }

// step returns what the triangle at an index of the sides adds to their counts.
func (p *partners) step(i int) int32 { return int32(2*oneIf(i < p.sides.Limits[2]) - 1) }

// try weighs the switch that has been found. It changes the counts of the sides, one triangle at a
// time so that an edge may be listed twice. Then undo or commit must follow.
func (p *partners) try() {
	counts, worth, positions, found := p.counts, p.worth, p.positions, p.found()
	logRatio := worth[p.on(0)] + worth[p.on(1)] - worth[p.on(2)] - worth[p.on(3)]
	bared := oneIf(p.on(0) == 0) + oneIf(p.on(1) == 0) - oneIf(p.on(2) == 0) - oneIf(p.on(3) == 0)
	for i := range found {
		first, second, step := positions[found[i][0]]/2, positions[found[i][1]]/2, p.step(i)
		j, k := counts[first], counts[second]
		found[i][0], found[i][1], counts[first], counts[second] = first, second, j+step, k+step
		logRatio += worth[j+step] - worth[j] + (worth[k+step] - worth[k])
		bared += oneIf(j+step == 0) - oneIf(j == 0) + oneIf(k+step == 0) - oneIf(k == 0)
	}
	p.logRatio, p.bared = logRatio, bared
}

func (p *partners) undo() {
	for i, edges := range p.found() {
		p.counts[edges[0]] -= p.step(i)
		p.counts[edges[1]] -= p.step(i)
	}
}

// commit follows a switch that the rows have made.
func (p *partners) commit(s kernels.Swap) {
	p.counts[s.X/2], p.counts[s.Y/2] = int32(p.on(0)), int32(p.on(1))
	p.positions.follow(p.packedRows, s)
}

// proposeDecayed is [Chain.propose] under a decay, for a switch that the closer drew or for one that is as likely as its reverse.
func (c *Chain) proposeDecayed(s kernels.Swap, closing bool) bool {
	p := c.partners
	a1, a2, a3, a4 := p.Entries(s)
	if kernels.Overlapping(a1.Key(), a2.Key(), a3.Key(), a4.Key()) {
		return false
	}
	if !p.find(s) || c.plan.Kind == Triangle && len(p.found()) == 0 {
		return true
	}
	there, back := 1.0, 1.0
	if closing {
		there, back = c.closer.secondEdge(a1, a2, a3, a4)
	}
	p.try()
	if closing {
		there, back = c.closer.firstEdges(there, back)
	}
	accepted := weight.AcceptHastings(p.logRatio, there, back, &c.accepts)
	if accepted {
		p.PairLists.Apply(s)
		accepted = c.guard == nil || c.guard.keeps(s)
	}
	if !accepted {
		p.undo()
		return true
	}
	p.commit(s)
	if c.closer != nil {
		c.closer.commit(s)
	}
	c.triangles += int64(p.on(0) + p.on(1) - p.on(2) - p.on(3))
	c.counters.Accepted++
	return true
}
