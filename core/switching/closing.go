package switching

import (
	"math"

	"graphmcmc/core/random"
	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

const (
	// One step in this many takes its first edge from all the edges, and the rest from the bare ones.
	anyEdgeOneIn = 4
	// One step in this many takes its second edge from all the edges, and the rest close a wedge.
	openingOneIn = 5
	// The steps whose memory is fetched together.
	closingBatch = 32
)

// A closer draws the switches of [Model.Closing]. An edge in no triangle is bare.
//
// A step first draws an edge a2a1, either way round: a bare one, which costs nothing
// to give up, or else any. Then it either draws any edge a3a4, or walks on without
// turning back, from a1 to x to a3 to a4, so that the new edge a1a3 closes a wedge.
// The Hastings ratio sums all the ways of drawing the switch, and its reverse.
//
// A draw among n takes a fixed number of bits, so it is uniform to within n/2^64 or so.
type closer struct {
	*partners
	bare    []uint32 // the bare edges, in an order that is part of the state
	place   []uint32 // by edge, 1 + its index in bare, or 0
	others  []uint32 // by rank, its degree less 1
	inverse []float64
	starts  kernels.Starts
}

// A closingDraw is the random words of one step.
type closingDraw [3]random.Digits

// newCloser takes the saved order of the bare edges, if there is one.
func newCloser(p *partners, b *blueprint, order []uint32) *closer {
	c := &closer{
		partners: p, bare: memory.Slab[uint32](len(p.counts))[:0], place: memory.Slab[uint32](len(p.counts)),
		others: make([]uint32, p.n+1), inverse: make([]float64, b.shape.maxDegree()+1), starts: p.classes.starts(),
	}
	for rank := 1; rank <= p.n; rank++ {
		c.others[rank] = uint32(b.degree(rank) - 1)
	}
	for n := 1; n < len(c.inverse); n++ {
		c.inverse[n] = 1 / float64(n)
	}
	for _, edge := range order {
		if int(edge) < len(p.counts) {
			c.relist(edge)
		}
	}
	for edge := range p.counts {
		c.relist(uint32(edge))
	}
	return c
}

// relist puts an edge among the bare ones or takes it out, if its count asks for that.
func (c *closer) relist(edge uint32) {
	place := c.place[edge]
	switch {
	case (place > 0) == (c.counts[edge] == 0):
	case place == 0:
		c.bare = append(c.bare, edge)
		c.place[edge] = uint32(len(c.bare))
	default:
		last := c.bare[len(c.bare)-1]
		c.bare[place-1], c.bare = last, c.bare[:len(c.bare)-1]
		c.place[last] = place
		c.place[edge] = 0
	}
}

// commit follows a switch that the counts have followed.
func (c *closer) commit(s kernels.Swap, e *effect) {
	c.relist(s.X / 2)
	c.relist(s.Y / 2)
	for _, m := range c.sides[:e.limits[4]] {
		c.relist(c.positions[m[0]] / 2)
		c.relist(c.positions[m[1]] / 2)
	}
}

// candidate returns the switch that a draw names in the current graph. If it names none, the two edges are the same.
func (c *closer) candidate(d *closingDraw) kernels.Swap {
	anyEdge, rest := d[1].Below(anyEdgeOneIn)
	opening, rest := rest.Below(openingOneIn)
	x, _ := d[0].Below(uint64(len(c.Pairs)))
	if len(c.bare) > 0 {
		i, _ := d[0].Below(2 * uint64(len(c.bare)))
		x ^= (x ^ (2*c.bare[i/2] + i%2)) & -uint32(oneIf(anyEdge != 0))
	}
	if opening == 0 {
		y, _ := d[2].Below(uint64(len(c.Pairs)))
		return kernels.Swap{X: x, Y: y}
	}
	a1, a2 := c.Pairs[x^1].Key(), c.Pairs[x].Key()
	cell, _ := c.onward(a1, a2, rest)
	centre := c.Cells[cell]
	cell, rest = c.onward(centre, a1, d[2])
	a3 := c.Cells[cell]
	cell, _ = c.onward(a3, centre, rest)
	y := c.positions[cell]
	y ^= (y ^ x) & -uint32(oneIf(centre == a2)|oneIf(c.Cells[cell] == centre))
	return kernels.Swap{X: x, Y: y}
}

// onward returns the cell of a uniform neighbour of a vertex, other than the one that it was
// reached from. At a leaf it returns the way back.
func (c *closer) onward(key, from uint32, d random.Digits) (cell uint32, rest random.Digits) {
	first, others := c.starts.First(key), c.others[key>>keyShift]
	i, rest := d.Below(uint64(others))
	return first + i + (others-i)&-uint32(oneIf(c.Cells[first+i] == from)), rest
}

// hastings returns the chance of drawing the reverse of a switch that has been tried, over the chance of drawing it.
func (c *closer) hastings(s kernels.Swap, e *effect) float64 {
	a1, a2, a3, a4 := c.Entries(s)
	h1, h2, h3, h4 := c.each(a1.Key()), c.each(a2.Key()), c.each(a3.Key()), c.each(a4.Key())
	var centres [4]float64
	for i, m := range c.sides[:e.limits[4]] {
		centres[oneIf(i >= e.limits[1])+oneIf(i >= e.limits[2])+oneIf(i >= e.limits[3])] += c.each(c.Cells[m[0]])
	}
	opening := 1 / (float64(openingOneIn-1) * float64(len(c.counts)))
	there := c.first(e.count(2), e.count(3), len(c.bare)) * (opening + h1*h3*centres[0] + h2*h4*centres[1])
	back := c.first(e.count(0), e.count(1), len(c.bare)+e.bared) * (opening + h1*h2*centres[2] + h3*h4*centres[3])
	return back / there
}

// each returns the chance of each way on from a vertex.
func (c *closer) each(key uint32) float64 { return c.inverse[c.others[key>>keyShift]] }

// first is proportional to the chance that the first edge drawn is one of two with these counts.
func (c *closer) first(j, k, bare int) float64 {
	share := float64(oneIf(j == 0)+oneIf(k == 0)) * float64(len(c.counts)) / float64(max(bare, 1))
	return 2 + (anyEdgeOneIn-1)*(share+float64(2*oneIf(bare == 0)))
}

// close takes steps of the closing chain.
func (c *Chain) close(steps int64) {
	k := c.closer
	var draws [closingBatch]closingDraw
	var spans [8 * closingBatch]kernels.Span
	for ; steps > 0; steps -= closingBatch {
		batch := draws[:min(steps, closingBatch)]
		for i := range batch {
			batch[i] = closingDraw{random.Digits(c.picks.Uint64()), random.Digits(c.picks.Uint64()), random.Digits(c.picks.Uint64())}
		}
		if !k.Near {
			for i := range batch {
				c.queue[i] = k.candidate(&batch[i])
			}
			for i, s := range c.queue[:len(batch)] {
				a1, a2, a3, a4 := k.Entries(s)
				for j, a := range [4]end{a1, a2, a3, a4} {
					spans[8*i+2*j] = kernels.SpanOf(k.Cells[a.First():][:1])
					spans[8*i+2*j+1] = kernels.SpanOf(k.positions[a.First():][:1])
				}
			}
			k.tier.Prefetch(spans[:8*len(batch)])
		}
		for i := range batch {
			c.counters.Proposals += int64(oneIf(c.proposeDecayed(k.candidate(&batch[i]), true)))
		}
	}
}

// proposeDecayed is [Chain.propose] under a decay, for a switch that the closer drew or for one that is as likely as its reverse.
func (c *Chain) proposeDecayed(s kernels.Swap, closing bool) bool {
	p := c.partners
	a1, a2, a3, a4 := p.Entries(s)
	if kernels.Overlapping(a1.Key(), a2.Key(), a3.Key(), a4.Key()) {
		return false
	}
	if p.adjacent(a1, a3) > 0 || p.adjacent(a2, a4) > 0 {
		return true
	}
	var e effect
	p.try(s, &e)
	ratio := math.Exp(e.logRatio)
	if closing {
		ratio *= c.closer.hastings(s, &e)
	}
	accepted := c.accepts.Float64() < ratio && (c.plan.Kind != Triangle || e.limits[4] > 0)
	if accepted {
		p.Apply(s)
		accepted = c.guard == nil || c.guard.keeps(s)
	}
	if !accepted {
		p.undo(&e)
		return true
	}
	p.commit(s, &e)
	if c.closer != nil {
		c.closer.commit(s, &e)
	}
	c.triangles += e.triangles()
	c.counters.Accepted++
	return true
}
