package erdosrenyi

import "graphmcmc/core/graph"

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

// Complete returns the complete graph on n vertices. Beyond 512 the rest are
// left isolated: the diameter is still 1, and melting it does not take n³ time.
func Complete(n int) (*graph.Graph, error) {
	var edges []graph.Edge
	for v := range int32(min(n, 512)) {
		for u := range v {
			edges = append(edges, graph.Edge{U: u, V: v})
		}
	}
	return graph.New(n, edges, nil)
}
