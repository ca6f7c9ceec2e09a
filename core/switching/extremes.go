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
	b := newCliqueBuilder(c)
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

// A cliqueBuilder follows where each vertex's ends are in a chain's edge list.
type cliqueBuilder struct {
	rows   rows
	limits []uint32 // the positions of a rank are places[limits[rank-1]:limits[rank]]
	places []uint32
	index  []uint32 // the inverse of places
	cursor []uint32 // by rank, how many of its positions have been tried
	joined []uint32 // by rank, the last vertex found adjacent to it
}

func newCliqueBuilder(c *Chain) *cliqueBuilder {
	n, ends := c.plan.shape.active, 2*c.plan.shape.edges
	b := &cliqueBuilder{c.rows, make([]uint32, n+1), make([]uint32, ends), make([]uint32, ends), make([]uint32, n+1), make([]uint32, n+1)}
	for rank := 1; rank <= n; rank++ {
		b.limits[rank] = b.limits[rank-1] + uint32(c.degrees[c.vertices[rank-1]])
	}
	for position := range ends {
		rank := c.rows.rankAt(position)
		b.index[position] = b.limits[rank-1] + b.cursor[rank]
		b.places[b.index[position]] = uint32(position)
		b.cursor[rank]++
	}
	clear(b.cursor)
	return b
}

func (b *cliqueBuilder) positions(rank int) []uint32 {
	return b.places[b.limits[rank-1]:b.limits[rank]]
}

// join adds the missing edges among the ranks from first up to limit, each by
// switching two edges that leave the group.
func (b *cliqueBuilder) join(first, limit int) {
	const tries = 4
	for u := first; u < limit; u++ {
		for _, position := range b.positions(u) {
			b.joined[b.rows.rankAt(int(position^1))] = uint32(u)
		}
		for v := u + 1; v < limit; v++ {
			for try := 0; try < tries && b.joined[v] != uint32(u); try++ {
				atU, okU := b.leaving(u, first, limit)
				atV, okV := b.leaving(v, first, limit)
				if okU && okV && b.swap(kernels.Swap{X: atU ^ 1, Y: atV}) {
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
		if other := int(b.rows.rankAt(int(position ^ 1))); other < first || other >= limit {
			return position, true
		}
	}
	return 0, false
}

func (b *cliqueBuilder) swap(s kernels.Swap) bool {
	a1, a2, a3, a4 := b.rows.ends(s)
	if kernels.Overlapping(a1.Key(), a2.Key(), a3.Key(), a4.Key()) {
		return false
	}
	if _, valid := b.rows.change(a1, a2, a3, a4); !valid {
		return false
	}
	b.rows.apply(s)
	b.index[s.X], b.index[s.Y] = b.index[s.Y], b.index[s.X]
	b.places[b.index[s.X]], b.places[b.index[s.Y]] = s.X, s.Y
	return true
}
