package observe

// MostTrianglesOnEdge is the greatest number of neighbours that the two ends of an edge share.
const MostTrianglesOnEdge Observable = "most-triangles-on-edge"

var mostTrianglesOnEdge = Real(MostTrianglesOnEdge, func(g *View) float64 {
	if value, known := g.graph.Known(MostTrianglesOnEdge); known {
		return float64(value)
	}
	c := &g.counter
	c.direct(g.Degrees(), g.Edges())
	c.onArc = sized(c.onArc, len(c.out))
	onArc, most := c.onArc, int32(0)
	clear(onArc)
	for u := range g.Order() {
		first, targets := c.start[u], c.out[c.start[u]:c.start[u+1]]
		for i, v := range targets {
			c.closed[v] = first + int32(i) + 1
		}
		for _, v := range targets {
			for second := c.start[v]; second < c.start[v+1]; second++ {
				if third := c.closed[c.out[second]]; third > 0 {
					for _, arc := range [3]int32{c.closed[v] - 1, second, third - 1} {
						onArc[arc]++
						most = max(most, onArc[arc])
					}
				}
			}
		}
		for _, v := range targets {
			c.closed[v] = 0
		}
	}
	return float64(most)
})
