package reference

import (
	"iter"
	"maps"
	"slices"

	"graphmcmc/core/graph"
)

// Switches iterates over a graph's valid switches, each once. A switch replaces
// a1a2 and a3a4 by a1a3 and a2a4.
func Switches(g *graph.Graph) iter.Seq[[4]int32] {
	return func(yield func([4]int32) bool) {
		naive := NewNaive(g.Order(), slices.Values(g.Edges()))
		for i, e := range g.Edges() {
			for _, f := range g.Edges()[:i] {
				for _, s := range [2][4]int32{{e.U, e.V, f.U, f.V}, {e.U, e.V, f.V, f.U}} {
					if naive.valid(s) && !yield(s) {
						return
					}
				}
			}
		}
	}
}

func (g Naive) valid(s [4]int32) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(s[:])))) == 4 && g[s[0]][s[1]] && g[s[2]][s[3]] && !g[s[0]][s[2]] && !g[s[1]][s[3]]
}

func (g Naive) apply(s [4]int32) {
	for _, pair := range [4][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}} {
		g.Toggle(s[pair[0]], s[pair[1]])
	}
}

// trianglesAt returns the set of triangles that hold any of some vertices.
func (g Naive) trianglesAt(vertices [4]int32) map[[3]int32]bool {
	set := map[[3]int32]bool{}
	for _, u := range vertices {
		for v := range g[u] {
			for w := range g[v] {
				if g[u][w] {
					set[[3]int32{min(u, v, w), u + v + w, max(u, v, w)}] = true
				}
			}
		}
	}
	return set
}

// Simulates reports whether a path has at most five switches, each valid and
// each changing the set of triangles, and ends where the one switch would.
func Simulates[S ~[4]int32](g *graph.Graph, s [4]int32, path []S) bool {
	got, want := NewNaive(g.Order(), slices.Values(g.Edges())), NewNaive(g.Order(), slices.Values(g.Edges()))
	want.apply(s)
	for _, step := range path {
		if !got.valid(step) {
			return false
		}
		before := got.trianglesAt(step)
		got.apply(step)
		if maps.Equal(before, got.trianglesAt(step)) {
			return false
		}
	}
	return len(path) <= 5 && slices.EqualFunc(got, want, maps.Equal)
}
