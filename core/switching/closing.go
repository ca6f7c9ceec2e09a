package switching

import (
	"graphmcmc/internal/memory"
	"graphmcmc/kernels"
)

const (
	// One step in this many takes its first edge from all the edges, and the rest from the bare ones.
	anyEdgeOneIn = 8
	// One step in this many takes its second edge from all the edges, and the rest close a wedge.
	openingOneIn = 6
	// This share of the edges' ends are at vertices with no more than the least number of choices.
	commonDegrees = 0.7
)

// A closer draws the switches of [Model.Closing]. An edge in no triangle is bare.
//
// A step first draws an edge a2a1, either way round: a bare one, which costs nothing
// to give up, or else any. Then it either draws any edge a3a4, or walks on without
// turning back, from a1 to x to a3 to a4, so that the new edge a1a3 closes a wedge.
// Each way on is one of at least as many choices as most vertices have, and the choices that a vertex
// lacks end the step. That favours hubs, whose triangles would otherwise be the last to be renewed.
// The Hastings ratio sums all the ways of drawing the switch, and its reverse.
type closer struct {
	*partners
	bare    []uint32       // the bare edges, in an order that is part of the state
	place   []uint32       // by edge, 1 + its index in bare, or 0
	others  []uint32       // by rank, its degree less 1
	inverse []float64      // by the same, the chance of each way on
	choices uint32         // the fewest that a way on is drawn from
	moved   [1 << 12]uint8 // by the low bits of a rank: the last batch that moved such a vertex
	batch   uint8
	sums    []float64 // scratch, by side
	opening float64   // the chance of a second edge by a uniform draw, on the scale of those by a wedge
	fetched uint32    // keeps the compiler from dropping reads
}

// newCloser takes the saved order of the bare edges, if there is one.
func newCloser(p *partners, b *blueprint, order []uint32) *closer {
	c := &closer{
		partners: p, bare: memory.Slab[uint32](len(p.counts))[:0], place: memory.Slab[uint32](len(p.counts)),
		others: make([]uint32, p.n+1), inverse: make([]float64, b.shape.maxDegree()+1),
		sums: make([]float64, len(p.sides.Found)+1), opening: 1 / ((openingOneIn - 1) * float64(len(p.counts))),
	}
	for rank := 1; rank <= p.n; rank++ {
		c.others[rank] = uint32(b.degree(rank) - 1)
	}
	c.choices = uint32(max(b.shape.endQuantile(commonDegrees)-1, 1))
	for n := range c.inverse {
		c.inverse[n] = 1 / float64(max(uint32(n), c.choices))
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
	if (c.place[edge] > 0) != (c.counts[edge] == 0) {
		c.toggle(edge)
	}
}

func (c *closer) toggle(edge uint32) {
	place := c.place[edge]
	if place == 0 {
		c.bare = append(c.bare, edge)
		c.place[edge] = uint32(len(c.bare))
		return
	}
	last := c.bare[len(c.bare)-1]
	c.bare[place-1], c.bare = last, c.bare[:len(c.bare)-1]
	c.place[last] = place
	c.place[edge] = 0
}

// commit follows a switch that the counts have followed.
func (c *closer) commit(s kernels.Swap) {
	a1, a3, a2, a4 := c.Entries(s)
	*c.lastMove(a1.Key()), *c.lastMove(a2.Key()), *c.lastMove(a3.Key()), *c.lastMove(a4.Key()) = c.batch, c.batch, c.batch, c.batch
	c.relist(s.X / 2)
	c.relist(s.Y / 2)
	for _, edges := range c.found() {
		c.relist(edges[0])
		c.relist(edges[1])
	}
}

// secondEdge returns numbers in the ratio of the chances that a step goes on from its first edge
// to a switch whose sides have just been found, and to its reverse.
func (c *closer) secondEdge(a1, a2, a3, a4 end) (there, back float64) {
	h1, h2, h3, h4 := c.each(a1.Key()), c.each(a2.Key()), c.each(a3.Key()), c.each(a4.Key())
	sum, sums, limits := 0.0, c.sums, &c.sides.Limits
	for i, cells := range c.found() {
		sum += c.each(c.Cells[cells[0]])
		sums[i+1] = sum
	}
	centres := func(pair int) float64 { return sums[limits[pair+1]] - sums[limits[pair]] }
	return c.opening + h1*h3*centres(0) + h2*h4*centres(1), c.opening + h1*h2*centres(2) + h3*h4*centres(3)
}

// each returns the chance of each way on from a vertex.
func (c *closer) each(key uint32) float64 { return c.inverse[c.others[key>>keyShift]] }

// firstEdges multiplies those, once the switch has been tried, in the ratio of the chances that
// a step starts from one of its old edges, and its reverse from one of the new.
func (c *closer) firstEdges(there, back float64) (_, _ float64) {
	// Each chance is a count over a number of places.
	chance := func(j, k, bare int) (count, places float64) {
		if bare == 0 {
			return 2 * anyEdgeOneIn, 1
		}
		return float64(2*roundedUp(bare) + (anyEdgeOneIn-1)*(oneIf(j == 0)+oneIf(k == 0))*len(c.counts)), float64(roundedUp(bare))
	}
	old, before := chance(c.on(2), c.on(3), len(c.bare))
	fresh, after := chance(c.on(0), c.on(1), len(c.bare)+c.bared)
	return there * old * after, back * fresh * before
}
