package observe

import "graphmcmc/core/graph"

// Clustering is a graph's triangles, and the two usual ratios. A ratio is NaN if
// no vertex has two neighbours.
type Clustering struct {
	Triangles    int64
	Transitivity float64 // the share of paths of two edges that are closed
	// Average is the mean of the local coefficients, over the vertices that have
	// two or more neighbours.
	Average float64
}

// Triangles counts the triangles of g in time O(m^1.5).
func Triangles(g *graph.Graph) int64 { return MeasureClustering(g).Triangles }

// MeasureClustering takes time O(m^1.5).
func MeasureClustering(g *graph.Graph) Clustering {
	var corners int64
	var wedges, local, counted float64
	for v, at := range trianglesAt(g) {
		if d := float64(g.Degrees()[v]); d >= 2 {
			pairs := d * (d - 1) / 2
			corners, wedges, local, counted = corners+at, wedges+pairs, local+float64(at)/pairs, counted+1
		}
	}
	return Clustering{corners / 3, float64(corners) / wedges, local / counted}
}

// trianglesAt counts the triangles at each vertex. Each edge is directed towards
// its end of higher degree, which leaves every vertex few edges out.
func trianglesAt(g *graph.Graph) []int64 {
	degrees := g.Degrees()
	direct := func(e graph.Edge) (from, to int32) {
		if du, dv := degrees[e.U], degrees[e.V]; du < dv || du == dv && e.U < e.V {
			return e.U, e.V
		}
		return e.V, e.U
	}
	start := make([]int32, g.Order()+1)
	for _, e := range g.Edges() {
		from, _ := direct(e)
		start[from]++
	}
	for v := range g.Order() {
		start[v+1] += start[v]
	}
	out := make([]int32, len(g.Edges()))
	for _, e := range g.Edges() {
		from, to := direct(e)
		start[from]--
		out[start[from]] = to
	}
	at := make([]int64, g.Order())
	closed := make([]int32, g.Order()) // for a target of u: 1, plus the triangles that it has ended
	for u := range g.Order() {
		targets := out[start[u]:start[u+1]]
		for _, v := range targets {
			closed[v] = 1
		}
		for _, v := range targets {
			found := int64(0)
			for _, w := range out[start[v]:start[v+1]] {
				hit := min(closed[w], 1)
				closed[w] += hit
				found += int64(hit)
			}
			at[u], at[v] = at[u]+found, at[v]+found
		}
		for _, v := range targets {
			at[v], closed[v] = at[v]+int64(closed[v]-1), 0
		}
	}
	return at
}
