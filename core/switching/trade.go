package switching

import (
	"math"

	"graphmcmc/core/random"
	"graphmcmc/core/weight"
	"graphmcmc/kernels"
)

// A trader has two hubs exchange their neighbours, which can take one out of a
// dense core and put the other in its place. Switches could do that only through
// graphs with far fewer triangles.
//
// Of the neighbours that the two do not share, the hub of higher degree keeps a
// uniform few, as many as its degree is higher by, and all the rest change sides.
// The way back is as likely as the way there.
type trader struct {
	*places
	hubs     int // the first ranks
	adjacent []bool
	own      [2][]uint32 // the positions of each hub on edges to neighbours of its own
}

// A chain with [Model.Trades] offers them once in this many periods of its visits to parts.
const visitsPerTrade = 16

// StartTrades sets [Model.Trades] for the steps to come.
func (c *Chain) StartTrades() { c.plan.Trades = !c.plan.Decays }

// Trade offers trades among the √m vertices of highest degree, in a small share of
// the time that the given steps would take. It refuses those that leave fewer than least
// or more than most triangles, and puts the rest to the Metropolis rule. They are not counted.
//
// Vertices of equal degree never trade. That would only exchange their names, and
// make a frozen chain look as if it moved. There are no trades at all for fewer steps
// than edges, or in a chain that counts no triangles, skips its waits, has a decay or stays connected.
func (c *Chain) Trade(steps, least, most int64) {
	if steps < int64(c.Size()) || !c.plan.Count || c.skipper != nil || c.partners != nil || c.guard != nil || c.picker.idle || c.picker.dominant > 0 {
		return
	}
	if c.trader == nil {
		hubs := min(int(math.Sqrt(float64(c.Size())))+1, c.plan.shape.active)
		c.trader = &trader{places: newPlaces(c), hubs: hubs, adjacent: make([]bool, c.plan.shape.active+1)}
	}
	t := c.trader
	t.find()
	for left := steps / 4; left > 0; {
		u, v := 1+c.accepts.Below(t.hubs), 1+c.accepts.Below(t.hubs)
		u, v = min(u, v), max(u, v)
		left -= int64(len(t.positions(u)))
		if len(t.positions(u)) == len(t.positions(v)) {
			continue
		}
		next := c.Triangles() + t.trade(u, v, &c.accepts)
		if least <= next && next <= most && weight.Accept(c.plan.Weights.Change(c.triangles, next), &c.accepts) {
			c.triangles = next
		} else {
			t.undo()
		}
	}
}

// trade returns the triangles added. The degree of u is the higher.
func (t *trader) trade(u, v int, stream *random.Stream) (triangles int64) {
	t.own = [2][]uint32{t.unshared(t.own[0][:0], u, v), t.unshared(t.own[1][:0], v, u)}
	for i, atV := range t.own[1] {
		rest := t.own[0][i:]
		k := stream.Below(len(rest))
		rest[0], rest[k] = rest[k], rest[0]
		change, _ := t.swap(kernels.Swap{X: rest[0], Y: atV})
		triangles += int64(change)
	}
	return triangles
}

func (t *trader) undo() {
	for i, atV := range t.own[1] {
		t.apply(kernels.Swap{X: t.own[0][i], Y: atV})
	}
}

// unshared appends the positions of u on edges to vertices that are not v or adjacent to it.
func (t *trader) unshared(own []uint32, u, v int) []uint32 {
	mark := func(value bool) {
		t.adjacent[v] = value
		for _, position := range t.positions(v) {
			t.adjacent[t.across(position)] = value
		}
	}
	mark(true)
	for _, position := range t.positions(u) {
		if !t.adjacent[t.across(position)] {
			own = append(own, position)
		}
	}
	mark(false)
	return own
}
