package switching

import (
	"math"

	"graphmcmc/kernels"
)

// anchors tells at every switch whether a graph is still connected. It keeps a shallow spanning
// tree, as each vertex's parent. Most switches take no edge of the tree, and the part that
// any other cuts off is nearly always a few vertices, one of which has a way back.
//
// The tree changes no answer, so it is no part of a saved state.
type anchors struct {
	*packedRows
	parents []uint32 // by rank; 0 at the root, which is rank 1, and at the top of a part that is cut off
	orphans []uint32 // those tops
	via     []uint32 // by rank, where a search came from; 0 between searches
	queue   []uint32 // of keys
	climbed int      // the steps up the tree since it was grown
}

func newAnchors(r *packedRows) *anchors {
	a := &anchors{
		packedRows: r, parents: make([]uint32, r.n+1), orphans: make([]uint32, 0, 4),
		via: make([]uint32, r.n+1), queue: make([]uint32, r.n+1),
	}
	a.grow()
	return a
}

// grow makes the tree afresh, breadth first.
func (a *anchors) grow() {
	parents, queue := a.parents, a.queue
	clear(parents)
	queue[0], parents[1] = a.firstEnd(1).Key(), 1
	for head, tail := 0, 1; head < tail && tail < a.n; head++ {
		rank := queue[head] >> keyShift
		for _, w := range a.row(queue[head]) {
			if w == 0 {
				break
			}
			fresh := oneIf(parents[w>>keyShift] == 0)
			parents[w>>keyShift] |= rank & -uint32(fresh)
			queue[tail] = w
			tail += fresh
		}
	}
	parents[1], a.climbed = 0, 0
}

// mend follows a swap that has just been made, and reports whether the graph is connected. If it
// is not, the swap must be taken back, and that be mended in turn.
func (a *anchors) mend(s kernels.Swap) bool {
	a1, a3, a2, a4 := a.Entries(s)
	a.cut(a1, a2)
	a.cut(a2, a1)
	a.cut(a3, a4)
	a.cut(a4, a3)
	for ; len(a.orphans) > 0; a.orphans = a.orphans[:len(a.orphans)-1] {
		if !a.attach(a.orphans[len(a.orphans)-1]) {
			return false
		}
	}
	// Mending deepens the tree. This spends about as long on growing it as on climbing it.
	if a.climbed > 2*len(a.Pairs) {
		a.grow()
	}
	return true
}

func (a *anchors) cut(child, parent end) {
	if a.parents[child.Rank()] == parent.Rank() {
		a.parents[child.Rank()] = 0
		a.orphans = append(a.orphans, child.Key())
	}
}

// attach searches the part under a top for an edge to any other part, and hangs it from that.
func (a *anchors) attach(top uint32) (found bool) {
	const start = math.MaxUint32
	queue := a.queue[:1]
	queue[0] = top
	a.via[top>>keyShift] = start
	for head := 0; head < len(queue) && !found; head++ {
		v := queue[head] >> keyShift
		for _, key := range a.row(queue[head]) {
			w := key >> keyShift
			if w == 0 {
				break
			} else if a.via[w] != 0 {
				continue
			}
			found = !a.underSearched(w)
			if found {
				for ; v != start; v, w = a.via[v], v {
					a.parents[v] = w
				}
				break
			}
			a.via[w], queue = v, append(queue, key)
		}
	}
	for _, key := range queue {
		a.via[key>>keyShift] = 0
	}
	return found
}

// underSearched reports whether the way up from a vertex meets one that the search has reached.
func (a *anchors) underSearched(v uint32) bool {
	for ; v != 0 && a.via[v] == 0; v = a.parents[v] {
		a.climbed++
	}
	return v != 0
}
