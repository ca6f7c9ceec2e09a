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
	c, err := New(g, Model{Focus: true}, tuning, stream)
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

// Bipartite returns a graph with g's degrees and few triangles. It deals the vertices,
// by falling degree, to whichever of two sides has fewer ends so far, and switches edges
// within one side against edges within the other. It tries O(m) switches.
func Bipartite(g *graph.Graph, tuning Tuning, stream random.Stream) (*graph.Graph, error) {
	const triesPerEdge, leastTries = 4, 1 << 16
	tuning.Count = true
	c, err := New(g, Model{}, tuning, random.Stream{})
	if err != nil {
		return nil, err
	}
	p, side, ends := newPlaces(c), make([]int, c.plan.shape.active+1), [2]int{}
	p.find()
	for rank := 1; rank < len(side); rank++ {
		side[rank] = oneIf(ends[1] < ends[0])
		ends[side[rank]] += len(p.positions(rank))
	}
	inside := func(position uint32) bool { return side[p.across(position)] == side[p.across(position^1)] }
	var within [2][]uint32 // a position on each edge that lies within a side
	list := func(position uint32) {
		if own := side[p.across(position)]; inside(position) {
			within[own] = append(within[own], position)
		}
	}
	for position := 0; position < len(p.all); position += 2 {
		list(uint32(position))
	}
	for try := 0; try < triesPerEdge*c.Size()+leastTries && len(within[0]) > 0 && len(within[1]) > 0; try++ {
		at := [2]int{stream.Below(len(within[0])), stream.Below(len(within[1]))}
		s := kernels.Swap{X: within[0][at[0]] ^ uint32(stream.Below(2)), Y: within[1][at[1]]}
		if _, valid := p.swap(s); valid {
			for own, i := range at {
				within[own][i] = within[own][len(within[own])-1]
				within[own] = within[own][:len(within[own])-1]
			}
			continue
		}
		// The two are joined already. Passing an end on, across the sides, gives another pair to try.
		own, other := try%2, uint32(stream.Below(len(p.all)))
		position := within[own][at[own]] ^ uint32(stream.Below(2))
		if !inside(other) && side[p.across(other^1)] == own {
			p.swap(kernels.Swap{X: position, Y: other})
		}
	}
	return c.Graph()
}
