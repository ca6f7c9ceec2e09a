package switching

import (
	"cmp"
	"slices"

	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/weight"
	"graphmcmc/kernels"
)

// A follower keeps a statistic of a second copy of the graph, and puts each switch
// to the Metropolis rule for that.
type follower struct {
	*observe.Tracker
	cells   weight.Cells
	weights weight.Table
}

// Follow has the weights that are set from now on fall on the cells of a statistic, split
// by triangles, in place of the triangles themselves. It is no part of a saved state,
// and is not for a connected chain or one with a decay. A new chain needs a stream for it, and a restored one has its own.
func (c *Chain) Follow(s observe.Whole, cells weight.Cells, stream random.Stream) error {
	g, err := c.Graph()
	if err != nil {
		return err
	}
	c.follower, c.vetoes = &follower{cells: cells}, cmp.Or(c.vetoes, stream)
	c.follower.Tracker, err = observe.NewTracker(g, s, c.plan.Kernels)
	return cmp.Or(err, c.startCounting())
}

// follow reports whether the follower accepts a switch that leaves so many triangles.
func (c *Chain) follow(s kernels.Swap, triangles int64) bool {
	f := c.follower
	a1, a2, a3, a4 := c.vertexAt(s.X^1), c.vertexAt(s.X), c.vertexAt(s.Y), c.vertexAt(s.Y^1)
	f.Remove(a1, a2)
	f.Remove(a3, a4)
	f.Add(a1, a3)
	f.Add(a2, a4)
	if weight.Accept(f.weights.Change(f.cells.Of(f.Value(), c.triangles), f.cells.Of(f.Evaluate(), triangles)), &c.vetoes) {
		f.Commit()
		return true
	}
	f.Undo()
	return false
}

// Value returns the statistic that the weights fall on.
func (c *Chain) Value() int64 {
	if c.follower != nil {
		return c.follower.Value()
	}
	return c.Triangles()
}

// Guide returns the number of triangles, which is what cells split a value by.
func (c *Chain) Guide() int64 { return c.Triangles() }

// Known gives the number of triangles and, under a decay, the most on an edge.
func (c *Chain) Known(o observe.Observable) (value int64, known bool) {
	switch {
	case o == observe.TriangleCount:
		return c.Triangles(), true
	case o == observe.MostTrianglesOnEdge && c.partners != nil && c.Size() > 0:
		return int64(slices.Max(c.partners.counts)), true
	}
	return 0, false
}
