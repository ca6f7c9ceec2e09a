package observe

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/kernels"
)

// A Gauge measures one graph after another, all with the same degrees, and
// reuses its memory. A ratio that has no meaning is NaN.
type Gauge struct {
	degrees graph.Degrees
	edges   []graph.Edge
	counter triangleCounter
	forest  *graph.Forest
}

// NewGauge returns a gauge for graphs with these degrees.
func NewGauge(degrees graph.Degrees) *Gauge {
	return &Gauge{degrees: degrees, forest: graph.NewForest(len(degrees))}
}

// Load takes the next graph, which must be simple and have the gauge's degrees.
func (g *Gauge) Load(edges iter.Seq[graph.Edge]) { g.edges = slices.AppendSeq(g.edges[:0], edges) }

// Clustering takes time O(m^1.5).
func (g *Gauge) Clustering() Clustering { return g.counter.clustering(g.degrees, g.edges) }

// Assortativity returns the correlation of the degrees at the two ends of an edge.
func (g *Gauge) Assortativity() float64 {
	var squares int64
	for _, d := range g.degrees {
		squares += int64(d) * int64(d)
	}
	// About a whole number near the mean, the sums are exact and do not cancel.
	ends := 2 * float64(len(g.edges))
	centre := int32(float64(squares) / max(ends, 1))
	var sum, variance, covariance float64
	for _, e := range g.edges {
		u, v := float64(g.degrees[e.U]-centre), float64(g.degrees[e.V]-centre)
		sum, variance, covariance = sum+(u+v), variance+(u*u+v*v), covariance+2*u*v
	}
	return (covariance - sum*sum/ends) / (variance - sum*sum/ends)
}

// LargestComponent returns the number of vertices in it.
func (g *Gauge) LargestComponent() int {
	g.forest.Reset()
	for _, e := range g.edges {
		g.forest.Join(e.U, e.V)
	}
	return g.forest.Largest()
}

// Diameter returns the largest finite distance. It means nothing if the context has ended.
func (g *Gauge) Diameter(ctx context.Context) int64 {
	s := newSearch(newRows(g.degrees, g.edges), fastestTier())
	s.core.ctx = ctx
	return s.greatest(Diameter)
}

// MeanPathLength returns the mean distance over the pairs that a path joins, in
// time O(n·m·diameter/256). It means nothing if the context has ended.
func (g *Gauge) MeanPathLength(ctx context.Context) float64 {
	n, tier := len(g.degrees), fastestTier()
	pairs, scores, waves := make([]uint32, 0, 2*len(g.edges)), make([]int32, n), make([]kernels.Block, 2*n)
	for _, e := range g.edges {
		pairs = append(pairs, uint32(e.U), uint32(e.V))
	}
	var total, joined float64
	for first := 0; first < n && ctx.Err() == nil; first += kernels.BlockBits {
		clear(waves)
		reached := min(kernels.BlockBits, n-first)
		for lane := range reached {
			waves[first+lane][lane/64], waves[n+first+lane][lane/64] = 1<<(lane%64), 1<<(lane%64)
		}
		for distance := 1.0; ctx.Err() == nil && tier.Flood(waves[:n], waves[n:], pairs, scores) >= 0; distance++ {
			now := 0
			for i := range waves[:n] {
				b := &waves[i]
				now += bits.OnesCount64(b[0]) + bits.OnesCount64(b[1]) + bits.OnesCount64(b[2]) + bits.OnesCount64(b[3])
			}
			total, joined, reached = total+distance*float64(now-reached), joined+float64(now-reached), now
		}
	}
	if joined == 0 {
		return math.NaN()
	}
	return total / joined
}

func fastestTier() kernels.Tier {
	tier, _ := kernels.Auto.Resolve() // Auto always resolves.
	return tier
}
