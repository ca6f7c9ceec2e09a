package reference

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"graphmcmc/core/graph"
)

// A Naive graph is a set of neighbours for each vertex. Its methods follow the
// definitions and ignore speed.
type Naive []map[int32]bool

// NewNaive returns the graph with these edges.
func NewNaive(n int, edges iter.Seq[graph.Edge]) Naive {
	g := make(Naive, n)
	for v := range g {
		g[v] = map[int32]bool{}
	}
	for e := range edges {
		g.Toggle(e.U, e.V)
	}
	return g
}

// Toggle adds an edge that is absent, or removes one that is present.
func (g Naive) Toggle(u, v int32) {
	if g[u][v] {
		delete(g[u], v)
		delete(g[v], u)
	} else {
		g[u][v], g[v][u] = true, true
	}
}

// Common counts the neighbours that two vertices share.
func (g Naive) Common(u, v int32) (count int64) {
	if len(g[u]) > len(g[v]) {
		u, v = v, u
	}
	for w := range g[u] {
		if g[v][w] {
			count++
		}
	}
	return count
}

// Triangles counts triangles.
func (g Naive) Triangles() (count int64) {
	for u := range g {
		for v := range g[u] {
			count += g.Common(int32(u), v)
		}
	}
	return count / 6
}

// lists returns the neighbours as slices, which are quicker to search from every vertex.
func (g Naive) lists() [][]int32 {
	lists := make([][]int32, len(g))
	for v := range g {
		lists[v] = slices.Collect(maps.Keys(g[v]))
	}
	return lists
}

// reach searches from a vertex without passing through another, which may be -1.
// It returns the vertices reached, and leaves their distances plus 1 in distance.
func reach(lists [][]int32, source, avoid int32, distance []int64) []int32 {
	clear(distance)
	queue := append(make([]int32, 0, len(lists)), source)
	distance[source] = 1
	for i := 0; i < len(queue); i++ {
		for _, w := range lists[queue[i]] {
			if distance[w] == 0 && w != avoid {
				distance[w], queue = distance[queue[i]]+1, append(queue, w)
			}
		}
	}
	return queue
}

// Extent returns the diameter and the largest component, by search from every vertex.
func (g Naive) Extent() (diameter, largest int64) {
	lists, distance := g.lists(), make([]int64, len(g))
	for v := range int32(len(g)) {
		reached := reach(lists, v, -1, distance)
		diameter, largest = max(diameter, distance[reached[len(reached)-1]]-1), max(largest, int64(len(reached)))
	}
	return diameter, largest
}

// Eccentricities returns each vertex's greatest finite distance.
func (g Naive) Eccentricities() (all []int64) {
	lists, distance := g.lists(), make([]int64, len(g))
	for v := range int32(len(g)) {
		reached := reach(lists, v, -1, distance)
		all = append(all, distance[reached[len(reached)-1]]-1)
	}
	return all
}

// MeanPathLength returns the mean distance over the pairs that a path joins.
func (g Naive) MeanPathLength() float64 {
	lists, distance := g.lists(), make([]int64, len(g))
	var total, pairs float64
	for v := range int32(len(g)) {
		for _, w := range reach(lists, v, -1, distance)[1:] {
			total, pairs = total+float64(distance[w]-1), pairs+1
		}
	}
	return total / pairs
}

// Assortativity returns the correlation of degrees over edges, each taken both ways.
func (g Naive) Assortativity() float64 {
	var from, to []float64
	for _, row := range g {
		for v := range row {
			from, to = append(from, float64(len(row))), append(to, float64(len(g[v])))
		}
	}
	return stat.Correlation(from, to, nil)
}

// LargestBiconnected uses that a vertex is in an edge's block unless the removal
// of some other vertex parts it from that edge.
func (g Naive) LargestBiconnected() int64 {
	lists, distance, largest := g.lists(), make([]int64, len(g)), int64(1)
	for u := range int32(len(g)) {
		for _, v := range lists[u] {
			if v < u {
				continue
			}
			block := reach(lists, u, -1, distance)
			for _, cut := range slices.Clone(block) {
				reach(lists, map[bool]int32{true: v, false: u}[cut == u], cut, distance)
				block = slices.DeleteFunc(block, func(w int32) bool { return w != cut && distance[w] == 0 })
			}
			largest = max(largest, int64(len(block)))
		}
	}
	return largest
}

// Key numbers the labelled graphs on up to 11 vertices.
func Key(edges iter.Seq[graph.Edge]) (key uint64) {
	for e := range edges {
		u, v := min(e.U, e.V), max(e.U, e.V)
		key |= 1 << (v*(v-1)/2 + u)
	}
	return key
}

// Graphs iterates over every labelled graph on n vertices, as its edges. With
// degrees, it keeps to the graphs that have them.
func Graphs(n int, degrees graph.Degrees) iter.Seq[[]graph.Edge] {
	return func(yield func([]graph.Edge) bool) {
		left := slices.Clone(degrees)
		var extend func(edges []graph.Edge, u, v int32) bool
		extend = func(edges []graph.Edge, u, v int32) bool {
			switch {
			case int(u) == n:
				return yield(slices.Clone(edges))
			case int(v) == n:
				return left != nil && left[u] > 0 || extend(edges, u+1, u+2)
			case !extend(edges, u, v+1):
				return false
			case left == nil:
				return extend(append(edges, graph.Edge{U: u, V: v}), u, v+1)
			case left[u] == 0 || left[v] == 0:
				return true
			}
			left[u], left[v] = left[u]-1, left[v]-1
			defer func() { left[u], left[v] = left[u]+1, left[v]+1 }()
			return extend(append(edges, graph.Edge{U: u, V: v}), u, v+1)
		}
		extend(nil, 0, 1)
	}
}

// GraphLaw returns the probability of each labelled graph, by its [Key], under a weight.
func GraphLaw(n int, degrees graph.Degrees, weight func(g Naive, edges int) float64) map[uint64]float64 {
	law, total := map[uint64]float64{}, 0.0
	for edges := range Graphs(n, degrees) {
		w := weight(NewNaive(n, slices.Values(edges)), len(edges))
		law[Key(slices.Values(edges))], total = w, total+w
	}
	for key := range law {
		law[key] /= total
	}
	return law
}

// Random returns a seeded generator.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// RandomGraph returns a graph with n vertices and up to m edges.
func RandomGraph(r *rand.Rand, n, m int) *graph.Graph {
	arcs := make([]graph.Edge, m)
	for i := range arcs {
		arcs[i] = graph.Edge{U: r.Int32N(int32(n)), V: r.Int32N(int32(n))}
	}
	g, _, err := graph.Simplify(n, arcs, nil)
	return Must(g, err)
}
