package erdosrenyi

import (
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
)

// Line returns the path through n vertices, which has the greatest diameter.
func Line(n int) (*graph.Graph, error) { return graph.New(n, path(n), nil) }

// Ring returns the cycle through n vertices, or the path if they are too few.
func Ring(n int) (*graph.Graph, error) {
	if n < 3 {
		return Line(n)
	}
	return graph.New(n, append(path(n), graph.Edge{U: 0, V: int32(n - 1)}), nil)
}

func path(n int) []graph.Edge {
	edges := make([]graph.Edge, 0, n)
	for v := range int32(n - 1) {
		edges = append(edges, graph.Edge{U: v, V: v + 1})
	}
	return edges
}

// Complete returns the complete graph on n vertices. Beyond [MostDense] the rest are
// left isolated: the diameter is still 1, and melting it does not take n³ time.
func Complete(n int) (*graph.Graph, error) {
	return graph.New(n, clique(nil, 0, min(n, MostDense)), nil)
}

// MostDense is the most vertices that a dense start should have.
const MostDense = 512

func clique(edges []graph.Edge, first, limit int) []graph.Edge {
	for v := first; v < limit; v++ {
		for u := first; u < v; u++ {
			edges = append(edges, graph.Edge{U: int32(u), V: int32(v)})
		}
	}
	return edges
}

// Densest returns a graph on n vertices that has about the most edges for a value of
// an observable. A dense ensemble reaches that value through graphs like it.
func Densest(n int, o observe.Observable, value int) (*graph.Graph, error) {
	var edges []graph.Edge
	value = max(value, 1)
	switch o {
	case observe.Diameter: // a clique with a tail
		edges = clique(path(value), value-1, n)
	case observe.TriangleCount: // complete bipartite, and some edges within a side
		for u := range n / 2 {
			for v := n / 2; v < n; v++ {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v)})
			}
		}
		within := clique(nil, 0, n/2)
		edges = append(edges, within[:min(value/(n-n/2), len(within))]...)
	default: // cliques side by side
		for first := 0; first < n; first += value {
			edges = clique(edges, first, min(first+value, n))
		}
	}
	return graph.New(n, edges, nil)
}
