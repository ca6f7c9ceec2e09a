package switching

import (
	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/kernels"
)

// Scrambled returns a graph with g's degrees and about as few triangles as a
// uniform one. It is a start for chains, not a sample: the number of switches is fixed.
func Scrambled(g *graph.Graph, tuning Tuning, stream random.Stream) (*graph.Graph, error) {
	const stepsPerEdge = 12
	tuning.Count = false
	c, err := New(g, Model{}, tuning, stream)
	if err != nil {
		return nil, err
	}
	c.Advance(stepsPerEdge * int64(len(g.Edges())))
	return c.Graph()
}

// Clustered returns a graph with g's degrees and many triangles. It cuts the
// vertices, by falling degree, into groups as large as their degrees allow, and
// switches each group towards a clique. It makes O(m) switches.
func Clustered(g *graph.Graph, tuning Tuning) (*graph.Graph, error) {
	tuning.Count = true
	c, err := New(g, Model{}, tuning, random.Stream{})
	if err != nil {
		return nil, err
	}
	b := cliqueBuilder{newPlaces(c), make([]uint32, c.plan.shape.active+1)}
	b.find()
	for first, n := 1, c.plan.shape.active; first <= n; {
		limit := first + 1
		for limit <= n && len(b.positions(limit)) >= limit-first {
			limit++
		}
		b.join(first, limit)
		first = limit
	}
	return c.Graph()
}

// A cliqueBuilder's cursor counts, by rank, the positions that have been tried.
type cliqueBuilder struct {
	*places
	joined []uint32 // by rank, the last vertex found adjacent to it
}

// join adds the missing edges among the ranks from first up to limit, each by
// switching two edges that leave the group.
func (b *cliqueBuilder) join(first, limit int) {
	const tries = 4
	for u := first; u < limit; u++ {
		for _, position := range b.positions(u) {
			b.joined[b.across(position)] = uint32(u)
		}
		for v := u + 1; v < limit; v++ {
			for try := 0; try < tries && b.joined[v] != uint32(u); try++ {
				atU, okU := b.leaving(u, first, limit)
				atV, okV := b.leaving(v, first, limit)
				if !okU || !okV {
					continue
				}
				if _, valid := b.swap(kernels.Swap{X: atU ^ 1, Y: atV}); valid {
					b.joined[v] = uint32(u)
				}
			}
		}
	}
}

// leaving returns the position of a vertex on an edge that leaves its group,
// taking its edges in turn.
func (b *cliqueBuilder) leaving(rank, first, limit int) (position uint32, ok bool) {
	const lookAtMost = 64 // keeps a vertex with no such edge from costing its degree each time
	positions := b.positions(rank)
	for range min(len(positions), lookAtMost) {
		position = positions[int(b.cursor[rank])%len(positions)]
		b.cursor[rank]++
		if other := b.across(position); other < first || other >= limit {
			return position, true
		}
	}
	return 0, false
}
