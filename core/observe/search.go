package observe

import "graphmcmc/kernels"

// A search explores components and measures them. Its memory is reused, so in
// the long run it allocates nothing.
type search struct {
	kernels.Search // Its queue holds the components explored since begin, one after another.
	tier           kernels.Tier
	used           int
	heights        []int32 // by place in the queue: the tallest tree peeled from that vertex
	peeled         []int32 // by place in the queue: how many trees
	local          []int32 // by vertex: scratch for numbering a core, and 0 between uses
	core           core
}

// A component is a stretch of the queue, in breadth-first order.
type component struct {
	first, limit int
	ends         int // twice its edges
}

func (c component) tree() bool  { return c.ends == 2*(c.limit-c.first-1) }
func (c component) size() int32 { return int32(c.limit - c.first) }

func newSearch(r rows, tier kernels.Tier) search {
	n := len(r)
	return search{
		Search: kernels.Search{Rows: r, Seen: make([]uint32, n), Queue: make([]kernels.Visit, n+1)}, tier: tier, heights: make([]int32, n),
		peeled: make([]int32, n), local: make([]int32, n), core: core{tier: tier, budget: unlimited},
	}
}

// begin forgets what has been explored.
func (s *search) begin() {
	s.Stamp, s.used = s.Stamp+1, 0
	if s.Stamp == 0 {
		clear(s.Seen)
		s.Stamp = 1
	}
}

// components explores the whole graph.
func (s *search) components(yield func(component) bool) {
	s.begin()
	for v := range int32(len(s.Rows)) {
		if s.Seen[v] != s.Stamp && !yield(s.explore(v)) {
			return
		}
	}
}

// explore searches from a vertex that has not been reached.
func (s *search) explore(root int32) component {
	first := s.used
	limit, ends := s.tier.Explore(&s.Search, root, first)
	s.used = limit
	return component{first, limit, ends}
}

// greatest returns a statistic that is the greatest over components, of the whole graph.
func (s *search) greatest(o method) (value int64) {
	for c := range s.components {
		if int64(c.size()) > value {
			value = max(value, int64(s.measure(o, c)))
		}
	}
	return value
}

// measure returns a statistic that is the greatest over components, of a component just explored.
func (s *search) measure(o method, c component) int32 {
	switch {
	case o == byDiameter:
		diameter, _ := s.diameter(c)
		return diameter
	case o == bySize:
		return c.size()
	case c.tree():
		return min(c.size(), 2)
	}
	s.peel(c)
	s.core.index()
	return s.core.largestBlock()
}

// diameter returns two bounds, which differ only if the core's budget has run out.
func (s *search) diameter(c component) (atLeast, atMost int32) {
	if !c.tree() {
		return s.core.diameter(s.peel(c), s.depth(c))
	}
	if c.size() <= 3 {
		return c.size() - 1, c.size() - 1
	}
	heights, queue := s.heights[:c.limit], s.Queue[:c.limit]
	clear(heights[c.first:])
	for i := len(queue) - 1; i > c.first; i-- {
		p, height := queue[i].Parent(), heights[i]+1
		atLeast, heights[p] = max(atLeast, heights[p]+height), max(heights[p], height)
	}
	return atLeast, atLeast
}

// depth returns the distance from a component's root to its farthest vertex.
func (s *search) depth(c component) (depth int) {
	for i := c.limit - 1; i > c.first; i = s.Queue[i].Parent() {
		depth++
	}
	return depth
}

// peel strips the trees that hang from a component, loads the rest into the
// core, and returns the longest path within any one vertex's trees.
func (s *search) peel(c component) (longest int32) {
	k, queue := &s.core, s.Queue[:c.limit]
	rows, heights, peeled := s.Rows, s.heights[:len(queue)], s.peeled[:len(queue)]
	clear(heights[c.first:])
	clear(peeled[c.first:])
	k.order = sized(k.order, int(c.size()))
	kept, n := k.order, 0 // places in the queue, from the last
	for i := len(queue) - 1; i > c.first; i-- {
		p := queue[i].Parent()
		gone := oneIf(len(rows[queue[i].Row()])-int(peeled[i]) == 1)
		height, tallest := (heights[i]+1)&-int32(gone), heights[p]
		longest, heights[p] = max(longest, tallest+height), max(tallest, height)
		peeled[p] += int32(gone)
		kept[n] = int32(i)
		n += 1 - gone
	}
	// If the root is in a tree, the way from it to the cycles is the last to go.
	for kept[n] = int32(c.first); len(rows[queue[kept[n]].Row()])-int(peeled[kept[n]]) == 1; n-- {
		next, height := kept[n-1], heights[kept[n]]+1
		longest, heights[next] = max(longest, heights[next]+height), max(heights[next], height)
		peeled[next]++
	}
	k.vertices, k.heights = sized(k.vertices, n+1), sized(k.heights, n+1)
	ends := 0
	for u, i := range kept[:n+1] {
		v := queue[i].Row()
		k.vertices[u], k.heights[u], s.local[v] = v, heights[i], int32(u+1)
		ends += len(rows[v]) - int(peeled[i])
	}
	k.link(rows, s.local, ends)
	return longest
}
