package tail

import (
	"fmt"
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

// possible reports whether some graph is known to have a value, before any walk.
func (s *space) possible(x int64) bool {
	switch l := s.limits; {
	case s.source.ER != nil:
		return s.Observable != observe.TriangleCount || trianglesBuildable(int64(s.source.ER.N), x)
	case s.Observable == observe.LargestComponent && l.least == l.greatest && s.whyImpossible(x) == "":
		return true
	}
	return slices.ContainsFunc(s.extremes, func(e extreme) bool { return e.value == x })
}

// trianglesBuildable reports whether a clique, with the other vertices each joined to
// as much of it as fits, has so many triangles.
func trianglesBuildable(n, triangles int64) bool {
	for size := int64(2); size <= n && size*(size-1)*(size-2)/6 <= triangles; size++ {
		left, spare := triangles-size*(size-1)*(size-2)/6, n-size
		for joined := size; joined >= 2; joined-- {
			used := min(left/(joined*(joined-1)/2), spare)
			left, spare = left-used*joined*(joined-1)/2, spare-used
		}
		if left == 0 {
			return true
		}
	}
	return false
}

// whyImpossible proves that no graph has a value within the bounds, or returns "".
func (s *space) whyImpossible(x int64) string {
	if e := s.source.ER; e != nil {
		if s.Observable == observe.TriangleCount {
			return whyNotLost(int64(e.N), s.bounds[high]-x)
		}
		return ""
	}
	switch {
	case s.unique && x == s.extremes[0].value:
	case s.unique:
		return "only one graph has these degrees"
	case s.Observable == observe.Diameter:
		return s.limits.whyNotDiameter(x)
	case s.Observable == observe.LargestComponent:
		return s.limits.whyNotComponent(x)
	case s.Observable == observe.LargestBiconnected:
		return s.limits.whyNotBiconnected(x)
	case float64(x) < s.limits.fewestTriangles-0.25:
		return "the ends of an edge share at least as many neighbours as their degrees exceed the vertices by"
	}
	return ""
}

// whyNotLost says why a complete graph cannot lose so many triangles.
func whyNotLost(n, lost int64) string {
	edges := (lost + n - 3) / max(n-2, 1)
	if edges < n-1 && lost < edges*(n-2)-edges*(edges-1)/2 {
		return fmt.Sprintf("taking k edges from the complete graph takes from %[1]dk − k(k−1)/2 to %[1]dk triangles", n-2)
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
