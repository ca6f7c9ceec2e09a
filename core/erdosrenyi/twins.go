package erdosrenyi

import (
	"math"
	"slices"
)

// The ways in which a vertex can take its edges from another.
const (
	joinedTwin = iota // the other's neighbours, and the other
	apartTwin         // the other's neighbours
	leafOf            // the other alone
	alone             // none
	twinKinds
)

// twin gives a uniform vertex new edges, in a uniform one of those ways and from a uniform
// other vertex. It carries a vertex from one clique, or one side, to another at one step,
// where single edges would have to pass through far less likely graphs.
func (c *Chain) twin() (logRatio float64, possible bool) {
	v := c.anyVertex()
	waysBack, before := c.twinWays(v), c.graph.Size()
	if waysBack == 0 {
		return 0, false
	}
	u, kind := c.anyOther(v), c.stream.Below(twinKinds)
	for _, w := range slices.Backward(c.graph.Neighbours(v)) {
		c.graph.Remove(v, w)
	}
	if kind == joinedTwin || kind == apartTwin {
		for _, w := range c.graph.Neighbours(u) {
			c.graph.Add(v, w)
		}
	}
	if kind == joinedTwin || kind == leafOf {
		c.graph.Add(v, u)
	}
	return float64(c.graph.Size()-before)*math.Log(c.odds) + math.Log(float64(waysBack)/float64(c.twinWays(v))), true
}

// twinWays counts the choices of a way and another vertex that give v the edges that it has.
func (c *Chain) twinWays(v int32) (ways int) {
	n, row := c.model.Ensemble.N, c.graph.Neighbours(v)
	switch len(row) {
	case 0:
		ways = n - 1
	case 1:
		ways = 1
	}
	for u := range int32(n) {
		if other := c.graph.Neighbours(u); u != v && len(other) == len(row) && sameBut(row, u, other, v) {
			ways++
		}
	}
	return ways
}

// sameBut reports whether two ascending rows are equal, once each has lost one entry that it may have.
func sameBut(a []int32, notA int32, b []int32, notB int32) bool {
	for {
		if len(a) > 0 && a[0] == notA {
			a = a[1:]
		}
		if len(b) > 0 && b[0] == notB {
			b = b[1:]
		}
		if len(a) == 0 || len(b) == 0 || a[0] != b[0] {
			return len(a)+len(b) == 0
		}
		a, b = a[1:], b[1:]
	}
}
