package observe

import "graphmcmc/kernels"

// A search explores components and measures them. Its memory is reused, so in
// the long run it allocates nothing.
type search struct {
	rows    rows
	seen    []uint32 // by vertex: equal to stamp if it has been reached
	stamp   uint32
	queue   []visit // the components explored since begin, one after another
	used    int
	heights []int32 // by place in the queue: the tallest tree peeled from that vertex
	peeled  []int32 // by place in the queue: how many trees
	local   []int32 // by vertex: its number in the core, or -1
	core    core
}

// A visit is a vertex in its low half, and its parent's place in the queue in its high half.
type visit uint64

func (v visit) vertex() int32 { return int32(v) }
func (v visit) parent() int   { return int(v >> 32) }

// A component is a stretch of the queue, in breadth-first order.
type component struct {
	first, limit int
	tree         bool
}

func (c component) size() int32 { return int32(c.limit - c.first) }

func newSearch(r rows, tier kernels.Tier) search {
	n := len(r)
	return search{
		rows: r, seen: make([]uint32, n), queue: make([]visit, n+1), heights: make([]int32, n),
		peeled: make([]int32, n), local: make([]int32, n), core: core{tier: tier, budget: unlimited},
	}
}

// begin forgets what has been explored.
func (s *search) begin() {
	if s.stamp, s.used = s.stamp+1, 0; s.stamp == 0 {
		clear(s.seen)
		s.stamp = 1
	}
}

// components explores the whole graph.
func (s *search) components(yield func(component) bool) {
	s.begin()
	for v := range int32(len(s.rows)) {
		if s.seen[v] != s.stamp && !yield(s.explore(v)) {
			return
		}
	}
}

// explore searches from a vertex that has not been reached. Every neighbour is
// written to the queue, and kept only if it is new, which saves a branch that
// could not be predicted.
func (s *search) explore(root int32) component {
	rows, seen, stamp, queue, heights := s.rows, s.seen, s.stamp, s.queue, s.heights
	first, ends := s.used, 0
	queue[first], seen[root] = visit(root), stamp
	tail := first + 1
	for head := first; head < tail; head++ {
		row, parent := rows[queue[head].vertex()], visit(head)<<32
		heights[head] = 0
		ends += len(row)
		near := row[:inline]
		a, b, c, d := uint32(near[0]), uint32(near[1]), uint32(near[2]), uint32(near[3])
		newA, newB, newC, newD := oneIf(seen[a] != stamp), oneIf(seen[b] != stamp), oneIf(seen[c] != stamp), oneIf(seen[d] != stamp)
		seen[a], seen[b], seen[c], seen[d] = stamp, stamp, stamp, stamp
		queue[tail] = parent | visit(a)
		tail += newA
		queue[tail] = parent | visit(b)
		tail += newB
		queue[tail] = parent | visit(c)
		tail += newC
		queue[tail] = parent | visit(d)
		tail += newD
		for i := inline; i < len(row); i++ {
			w := uint32(row[i])
			queue[tail] = parent | visit(w)
			tail += oneIf(seen[w] != stamp)
			seen[w] = stamp
		}
	}
	s.used = tail
	return component{first, tail, ends == 2*(tail-first-1)}
}

// measure returns an observable, other than triangles, of a component just explored.
func (s *search) measure(o Observable, c component) int32 {
	switch {
	case o == Diameter:
		diameter, _ := s.diameter(c)
		return diameter
	case o == LargestComponent:
		return c.size()
	case c.tree:
		return min(c.size(), 2)
	}
	s.peel(c)
	return s.core.largestBlock()
}

// diameter returns two bounds, which differ only if the core's budget has run out.
func (s *search) diameter(c component) (atLeast, atMost int32) {
	if !c.tree {
		return s.core.diameter(s.peel(c))
	}
	heights := s.heights
	for i := c.limit - 1; i > c.first; i-- {
		p, height := s.queue[i].parent(), heights[i]+1
		atLeast, heights[p] = max(atLeast, heights[p]+height), max(heights[p], height)
	}
	return atLeast, atLeast
}

// peel strips the trees that hang from a component, loads the rest into the
// core, and returns the longest path within any one vertex's trees. The way from
// the root to the cycles stays, which does no harm.
func (s *search) peel(c component) (longest int32) {
	rows, queue, heights, peeled, local, k := s.rows, s.queue, s.heights, s.peeled, s.local, &s.core
	clear(peeled[c.first:c.limit])
	k.vertices, k.heights = sized(k.vertices, int(c.size())), sized(k.heights, int(c.size()))
	n, ends := int32(0), 0
	for i := c.limit - 1; i >= c.first; i-- {
		v, p := queue[i].vertex(), queue[i].parent()
		links := len(rows[v]) - int(peeled[i])
		gone := -int32(oneIf(links == 1) & oneIf(i > c.first)) // all ones or zero
		height := (heights[i] + 1) & gone
		k.vertices[n], k.heights[n], local[v] = v, heights[i], n|gone
		n, ends = n+1+gone, ends+links+int(gone)
		if i > c.first {
			longest, heights[p] = max(longest, heights[p]+height), max(heights[p], height)
			peeled[p] -= gone
		}
	}
	k.vertices, k.heights = k.vertices[:n], k.heights[:n]
	k.link(rows, local, ends)
	return longest
}
