package engine

import (
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
)

// limits is what a degree sequence says of the values that its graphs can have.
// Isolated vertices are left out of all of it.
type limits struct {
	vertices, edges int64
	least, greatest int64 // degree
	inner           int64 // the vertices of degree 2 or more
	allOdd          bool
	cliques         bool    // whether the vertices can form disjoint cliques
	fewestTriangles float64 // a lower bound, which may be negative
}

func newLimits(degrees graph.Degrees) limits {
	l := limits{edges: degrees.Sum() / 2, allOdd: true, cliques: true}
	counts := degrees.Histogram()
	l.vertices = int64(len(degrees) - counts[0])
	n := float64(l.vertices)
	l.fewestTriangles = -float64(l.edges) * n / 3
	for degree, count := range slices.Backward(counts) {
		if degree > 0 && count > 0 {
			l.least, l.greatest = int64(degree), max(l.greatest, int64(degree))
			l.allOdd, l.cliques = l.allOdd && degree%2 == 1, l.cliques && count%(degree+1) == 0
			l.fewestTriangles += float64(count) * float64(degree) * float64(degree) / 3
		}
		if degree > 1 {
			l.inner += int64(count)
		}
	}
	return l
}

// reasons holds the proofs that no graph has a value. Each returns "" if it has none.
var reasons = map[observe.Observable]func(limits, int64) string{
	observe.Diameter:           limits.whyNotDiameter,
	observe.LargestComponent:   limits.whyNotComponent,
	observe.LargestBiconnected: limits.whyNotBiconnected,
	observe.TriangleCount:      limits.whyNotTriangles,
}

func (l limits) whyNotTriangles(x int64) string {
	if float64(x) < l.fewestTriangles-0.25 {
		return "the ends of an edge share at least as many neighbours as their degrees exceed the vertices by"
	}
	return ""
}

func (l limits) whyNotDiameter(x int64) string {
	switch {
	case x == 0:
		return "there are edges"
	case x == 1 && !l.cliques:
		return "these degrees do not divide into cliques"
	case x > l.inner+1:
		return "a longer path needs more vertices of degree 2 or more"
	case (x/3+1)*(l.least+1) > l.vertices:
		return "every third vertex of a shortest path needs neighbours of its own"
	}
	return ""
}

func (l limits) whyNotComponent(x int64) string {
	rest := l.vertices - x
	switch {
	case x <= l.greatest:
		return "a vertex and its neighbours are more"
	case rest < 0:
		return "there are too few vertices with an edge"
	case x > l.edges+1 || l.greatest == 1 && x > 2:
		return "there are too few edges to join so many"
	case l.allOdd && x%2 == 1:
		return "a component whose degrees are all odd has an even number of vertices"
	case (rest+x-1)/x*(l.least+1) > rest:
		return "the other vertices cannot form components that are no larger"
	}
	return ""
}

func (l limits) whyNotBiconnected(x int64) string {
	switch {
	case x == 1:
		return "there are edges"
	case x == 2 && l.edges >= l.vertices:
		return "there are too many edges for a forest"
	case x > max(l.inner, 2):
		return "there are too few vertices of degree 2 or more"
	case x <= l.least:
		return "a block at the end of a component holds a vertex and all its neighbours"
	}
	return ""
}
