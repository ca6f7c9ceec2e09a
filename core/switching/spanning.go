package switching

import "slices"

// A spanning follows whether a changing graph with few cycles is connected. It keeps
// a forest of the graph's edges as link-cut trees, from Sleator and Tarjan,
// "Self-Adjusting Binary Search Trees", and lists the other edges.
type spanning struct {
	nodes []pathNode // by rank; 0 stands for none
	trees int
	spare [][2]uint32 // the edges outside the forest, lower rank first
}

// A pathNode is a vertex in the splay tree of one path of the forest, ordered from the top down.
type pathNode struct {
	below    [2]uint32
	up       uint32 // its parent in the splay tree or, at that tree's root, the vertex above the path
	reversed bool   // the order under it has yet to be turned round
}

func newSpanning(ranks, cycles int) *spanning {
	// Switches that are about to be undone set a few more edges aside.
	const slack = 64
	return &spanning{make([]pathNode, ranks+1), ranks, make([][2]uint32, 0, 2*cycles+slack)}
}

func (f *spanning) add(u, v uint32) {
	if !f.link(u, v) {
		f.spare = append(f.spare, [2]uint32{min(u, v), max(u, v)})
	}
}

func (f *spanning) remove(u, v uint32) {
	if i := slices.Index(f.spare, [2]uint32{min(u, v), max(u, v)}); i >= 0 {
		f.spare = slices.Delete(f.spare, i, i+1)
		return
	}
	f.between(u, v)
	f.nodes[v].below[0], f.nodes[u].up = 0, 0
	f.trees++
}

// connected first mends the forest with any spare edges that join its trees.
func (f *spanning) connected() bool {
	f.spare = slices.DeleteFunc(f.spare, func(e [2]uint32) bool { return f.trees > 1 && f.link(e[0], e[1]) })
	return f.trees <= 1
}

// link puts an edge in the forest, unless its ends are in one tree.
func (f *spanning) link(u, v uint32) bool {
	f.between(u, v)
	if f.nodes[u].up != 0 {
		return false
	}
	f.nodes[u].up = v
	f.trees--
	return true
}

// between makes u the top of its tree, and then exposes v. If they are in one tree, u ends up under v.
func (f *spanning) between(u, v uint32) {
	f.expose(u)
	f.nodes[u].reversed = !f.nodes[u].reversed
	f.expose(v)
}

// expose makes one path of the way from the top down to v, with v at the root of its splay tree.
func (f *spanning) expose(v uint32) {
	for lower, x := uint32(0), v; x != 0; lower, x = x, f.nodes[x].up {
		f.splay(x)
		f.nodes[x].below[1] = lower
	}
	f.splay(v)
}

func (f *spanning) splay(x uint32) {
	for f.turn(x); f.inner(x); f.rotate(x) {
		parent := f.nodes[x].up
		deep := f.inner(parent)
		if deep {
			f.turn(f.nodes[parent].up)
		}
		f.turn(parent)
		f.turn(x)
		if deep && f.side(x) == f.side(parent) {
			f.rotate(parent)
		} else if deep {
			f.rotate(x)
		}
	}
}

// inner reports whether x has a parent in its splay tree.
func (f *spanning) inner(x uint32) bool {
	below := &f.nodes[f.nodes[x].up].below
	return below[0] == x || below[1] == x
}

func (f *spanning) side(x uint32) int { return oneIf(f.nodes[f.nodes[x].up].below[1] == x) }

// turn carries out a pending reversal at x, and hands it down.
func (f *spanning) turn(x uint32) {
	if n := &f.nodes[x]; n.reversed {
		n.below, n.reversed = [2]uint32{n.below[1], n.below[0]}, false
		for _, child := range n.below {
			f.nodes[child].reversed = !f.nodes[child].reversed
		}
	}
}

// rotate lifts x above its parent.
func (f *spanning) rotate(x uint32) {
	nodes, side := f.nodes, f.side(x)
	parent, moved := nodes[x].up, nodes[x].below[1-side]
	above := nodes[parent].up
	if f.inner(parent) {
		nodes[above].below[f.side(parent)] = x
	}
	nodes[parent].below[side], nodes[moved].up = moved, parent
	nodes[x].below[1-side], nodes[parent].up, nodes[x].up = parent, x, above
}
