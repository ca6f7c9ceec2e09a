package switching

import (
	"math"
	"slices"

	"graphmcmc/core/random"
	"graphmcmc/kernels"
)

// A focus makes switches within one part after another. Each draws two of the part's
// edges, or two of its missing ones, uniformly. A switch of those leaves the part with as
// many as it had, so the way back is as likely as the way there.
type focus struct {
	parts []part
	// The positions on the edges of any sparse part. Those parts' switches keep to them.
	pool []uint32
	// For the part in hand: if sparse, the positions in its columns.
	positions []uint32
	// If dense, the position of the column's vertex in each cell, and the cells that have none.
	cells []uint32
	holes []hole
	// By rank, the greatest rank that no sparse part joins it to.
	outside []uint32
}

type hole struct{ row, column uint32 }

const absent = math.MaxUint32

func newFocus(parts []part, s shape) *focus {
	f := &focus{parts: parts, outside: slices.Repeat([]uint32{absent}, s.active+2)}
	for _, p := range parts {
		if !p.dense {
			f.outside[p.columns+1] = min(f.outside[p.columns+1], p.rows)
			f.outside[p.rows+1] = min(f.outside[p.rows+1], p.columns)
		}
	}
	for rank := 1; rank < len(f.outside); rank++ {
		f.outside[rank] = min(f.outside[rank], f.outside[rank-1])
	}
	return f
}

// visitPeriod returns the steps between two visits to the parts. A visit reads every edge,
// which takes a small share of the time of so many steps.
func (c *Chain) visitPeriod() int64 {
	if c.plan.Count {
		return int64(c.Size()+3) / 4
	}
	return 2 * int64(c.Size())
}

// visitParts gives each part enough switches to renew it, if it is free to move.
func (c *Chain) visitParts() {
	f := c.focus
	f.pool = f.pool[:0]
	if slices.ContainsFunc(f.parts, func(p part) bool { return !p.dense }) {
		for position := range c.store.positions() {
			if own, other, _ := c.store.at(position); other > f.outside[own] {
				f.pool = append(f.pool, position)
			}
		}
	}
	for _, p := range f.parts {
		size := c.enter(p)
		if size < 2 {
			continue
		}
		left := int64(size)*c.visitPeriod()/int64(c.Size())*int64(1+7*oneIf(p.dense)) + min(c.visitPeriod()/4, 256) + 1
		for left > 0 {
			steps := left
			if c.guard != nil {
				steps = min(left, c.plan.Connected.Block)
			}
			left -= steps
			if !c.keepOrUndo(func() { c.switchWithin(p, steps) }) && p.dense {
				c.enter(p)
			}
		}
	}
}

// enter lists what a part's switches are drawn from, and returns how many there are.
func (c *Chain) enter(p part) int {
	f := c.focus
	if !p.dense {
		// A swap may move either end of an edge, so both ends must be listed on all edges or on none.
		f.positions = f.positions[:0]
		for _, position := range f.pool {
			if own, other, _ := c.store.at(position); own > p.columns && other > p.rows && (other <= p.columns || p.rows == p.columns) {
				f.positions = append(f.positions, position)
			}
		}
		return len(f.positions)
	}
	f.cells, f.holes = slices.Grow(f.cells[:0], int(p.rows)*int(p.columns))[:int(p.rows)*int(p.columns)], f.holes[:0]
	for i := range f.cells {
		f.cells[i] = absent
	}
	for position := range c.store.positions() {
		c.record(p, position)
	}
	for row := uint32(1); row <= p.rows; row++ {
		for column := row + 1; column <= p.columns; column++ {
			if *f.cell(p, row, column) == absent {
				f.holes = append(f.holes, hole{row, column})
			}
		}
	}
	return len(f.holes)
}

func (f *focus) cell(p part, row, column uint32) *uint32 {
	return &f.cells[int(row-1)*int(p.columns)+int(column-1)]
}

// record enters a position in the cells of a dense part, and returns the other on its edge.
func (c *Chain) record(p part, position uint32) (partner uint32) {
	column, row, partner := c.store.at(position)
	c.focus.set(p, row, column, position)
	return partner
}

// set fills a cell, if the part has it.
func (f *focus) set(p part, row, column, position uint32) {
	if row-1 < p.rows && column-1 < p.columns {
		*f.cell(p, row, column) = position
	}
}

func (c *Chain) switchWithin(p part, steps int64) {
	f := c.focus
	c.counters.Proposals += steps
	for ; p.dense && steps > 0; steps-- {
		c.fillHoles(p)
	}
	for ; steps > 0; steps -= batch {
		swaps := c.queue[:min(steps, batch)]
		for i := range swaps {
			swaps[i] = c.swapOf(f.positions[c.picks.Below(len(f.positions))], f.positions[c.picks.Below(len(f.positions))])
		}
		c.offer(swaps)
	}
}

// fillHoles offers the switch that makes two missing edges, and so moves them to each other's columns.
func (c *Chain) fillHoles(p part) {
	f := c.focus
	a, b := f.drawHole(p, &c.picks), f.drawHole(p, &c.picks)
	if a == nil || b == nil {
		return
	}
	x, y := *f.cell(p, a.row, b.column), *f.cell(p, b.row, a.column)
	if x == absent || y == absent {
		return
	}
	accepted := c.counters.Accepted
	c.queue[0] = c.swapOf(x, y)
	c.offer(c.queue[:1])
	if c.counters.Accepted == accepted {
		return
	}
	c.record(p, c.record(p, x))
	c.record(p, c.record(p, y))
	a.column, b.column = b.column, a.column
	for _, h := range [2]hole{*a, *b} {
		f.set(p, h.row, h.column, absent)
		f.set(p, h.column, h.row, absent)
	}
}

// drawHole turns a uniform hole either way round, and returns nil if that way is outside the part.
func (f *focus) drawHole(p part, stream *random.Stream) *hole {
	choice := stream.Below(2 * len(f.holes))
	h := &f.holes[choice/2]
	if choice%2 == 1 {
		if h.column > p.rows {
			return nil
		}
		h.row, h.column = h.column, h.row
	}
	return h
}

// swapOf returns the swap in which two positions exchange partners, in a form that the
// kernels take and that leaves a dominant vertex where the picker needs it.
func (c *Chain) swapOf(x, y uint32) kernels.Swap {
	if c.plan.stubs {
		return kernels.Swap{X: x, Y: y}
	}
	if x > y {
		x, y = y, x
	}
	// The lower edge is the dominant vertex's, if either is. Its odd position goes to Y.
	flip := x&1 ^ 1
	return kernels.Swap{X: y ^ flip, Y: x ^ flip}
}
