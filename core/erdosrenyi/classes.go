package erdosrenyi

import (
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
)

// A class is a degree, with all those from branching up taken as one.
type class uint8

const (
	isolated class = iota
	leaf
	link
	branching
)

// classes keeps the vertices in order of falling class, so that a uniform vertex
// of any class can be drawn at once.
type classes struct {
	graph  *observe.Tracker
	order  []int32
	places []int32 // the inverse of order
	of     []class
	// Class k is order[limits[k+1]:limits[k]].
	limits [branching + 2]int32
}

// newClasses takes the vertices in order of falling class.
func newClasses(g *observe.Tracker, order []int32) classes {
	c := classes{graph: g, order: order, places: make([]int32, len(order)), of: make([]class, len(order))}
	for place, v := range order {
		c.places[v], c.of[v] = int32(place), c.actual(v)
		for k := range c.of[v] + 1 {
			c.limits[k]++
		}
	}
	return c
}

// fits reports whether order lists every vertex once, by falling class.
func (c *classes) fits(order []int32) bool {
	if len(order) != len(c.order) {
		return false
	}
	listed := make([]bool, len(order))
	for place, v := range order {
		if v < 0 || int(v) >= len(order) || listed[v] || c.of[v] != c.of[c.order[place]] {
			return false
		}
		listed[v] = true
	}
	return true
}

func (c *classes) actual(v int32) class {
	return class(min(len(c.graph.Neighbours(v)), int(branching)))
}

// update moves a vertex to the class of its present degree.
func (c *classes) update(v int32) {
	k := c.actual(v)
	for c.of[v] < k {
		c.of[v]++
		c.put(v, c.limits[c.of[v]])
		c.limits[c.of[v]]++
	}
	for ; c.of[v] > k; c.of[v]-- {
		c.limits[c.of[v]]--
		c.put(v, c.limits[c.of[v]])
	}
}

func (c *classes) put(v, place int32) {
	other := c.order[place]
	c.order[c.places[v]], c.places[other] = other, c.places[v]
	c.order[place], c.places[v] = v, place
}

// only returns the vertices of one class.
func (c *classes) only(k class) []int32 { return c.order[c.limits[k+1]:c.limits[k]] }

// atLeast returns the vertices of a class and of those above it.
func (c *classes) atLeast(k class) []int32 { return c.order[:c.limits[k]] }

func pick(vertices []int32, stream *random.Stream) int32 {
	return vertices[stream.Below(len(vertices))]
}
