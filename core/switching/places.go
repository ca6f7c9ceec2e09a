package switching

import "graphmcmc/kernels"

// places follows where each vertex's ends are in a chain's list of edges, for
// moves that choose their switches by vertex.
type places struct {
	rows   rows
	limits []uint32 // the positions of a rank are all[limits[rank-1]:limits[rank]]
	all    []uint32
	index  []uint32 // the inverse of all
	cursor []uint32 // by rank: scratch, which find leaves at 0
}

func newPlaces(c *Chain) *places {
	n, ends := c.plan.shape.active, 2*c.plan.shape.edges
	p := &places{c.rows, make([]uint32, n+1), make([]uint32, ends), make([]uint32, ends), make([]uint32, n+1)}
	for rank := 1; rank <= n; rank++ {
		p.limits[rank] = p.limits[rank-1] + uint32(c.degrees[c.vertices[rank-1]])
	}
	return p
}

// find brings the places up to date with the chain's own steps.
func (p *places) find() {
	clear(p.cursor)
	for position := range p.index {
		rank := p.rows.rankAt(position)
		p.index[position] = p.limits[rank-1] + p.cursor[rank]
		p.all[p.index[position]] = uint32(position)
		p.cursor[rank]++
	}
	clear(p.cursor)
}

func (p *places) positions(rank int) []uint32 { return p.all[p.limits[rank-1]:p.limits[rank]] }

// across returns the rank at the other end of the edge at a position.
func (p *places) across(position uint32) int { return int(p.rows.rankAt(int(position ^ 1))) }

// swap makes a switch if it is valid, and returns the triangles that it adds.
func (p *places) swap(s kernels.Swap) (triangles int, valid bool) {
	a1, a2, a3, a4 := p.rows.ends(s)
	if kernels.Overlapping(a1.Key(), a2.Key(), a3.Key(), a4.Key()) {
		return 0, false
	}
	triangles, valid = p.rows.change(a1, a2, a3, a4)
	if valid {
		p.apply(s)
	}
	return triangles, valid
}

// apply makes a valid switch. Making it again undoes it.
func (p *places) apply(s kernels.Swap) {
	p.rows.apply(s)
	p.index[s.X], p.index[s.Y] = p.index[s.Y], p.index[s.X]
	p.all[p.index[s.X]], p.all[p.index[s.Y]] = s.X, s.Y
}
