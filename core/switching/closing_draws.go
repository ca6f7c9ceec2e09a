package switching

import (
	"math/bits"

	"graphmcmc/core/random"
	"graphmcmc/kernels"
)

// The most steps of a closer that are drawn together, so that their waits for memory overlap.
const closingBatch = 64

// A path is the draw of one closing step. Its words are drawn without a look at the graph, so it can be
// walked ahead of its turn, and again if the graph has changed under it. Each choice among n takes a
// fixed number of bits, and so is uniform to within about n/2^60.
type path struct {
	words      [3]random.Digits
	anyEdge    bool
	opening    bool
	swap       kernels.Swap // X and Y are equal if the path leads nowhere
	cell, last uint32       // of the newest key in the row of the one before, and the last cell of that row
	rest       random.Digits
	keys       [5]uint32 // a2, a1, the wedge's centre, a3 and a4, as far as it went
}

// roundedUp returns the number of places that a bare edge is drawn from, some of which may be empty. It
// seldom changes, so that paths stay valid.
func roundedUp(bare int) int {
	mask := 1<<max(bits.Len(uint(bare))-6, 0) - 1
	return (bare + mask) &^ mask
}

func (p *path) draw(stream *random.Stream) {
	way, rest := random.Digits(stream.Uint64()).Below(anyEdgeOneIn * openingOneIn)
	p.words[0], p.words[1], p.words[2] = random.Digits(stream.Uint64()), rest, random.Digits(stream.Uint64())
	p.anyEdge, p.opening = way%anyEdgeOneIn == 0, way < anyEdgeOneIn
}

// firstEdge returns the position of a2, and whether the draw fell on an edge.
func (c *closer) firstEdge(p *path) (x uint32, found bool) {
	x, _ = p.words[0].Below(uint64(len(c.Pairs)))
	if len(c.bare) == 0 {
		return x, true
	}
	i, _ := p.words[0].Below(2 * uint64(roundedUp(len(c.bare))))
	bare := 2*c.bare[min(int(i/2), len(c.bare)-1)] + i%2
	return choose(p.anyEdge, x, bare), oneIf(p.anyEdge)|oneIf(int(i/2) < len(c.bare)) > 0
}

// walk finds the switch that each path names in the current graph. It takes one stage at a time
// for all that are still going, and has no branch that depends on the graph.
func (c *closer) walk(paths []path) {
	var going [closingBatch]*path
	n := 0
	for i := range paths {
		p := &paths[i]
		x, _ := c.firstEdge(p)
		y, _ := p.words[2].Below(uint64(len(c.Pairs)))
		p.swap, p.rest = kernels.Swap{X: x, Y: choose(p.opening, y, x)}, p.words[1]
		going[n%closingBatch] = p
		n += oneIf(!p.opening)
	}
	// Reads that may miss the cache have short loops to themselves, so that many are under way at once.
	pairs, cells := c.Pairs, c.Cells
	for i := range paths {
		p := &paths[i]
		p.keys[0], p.keys[1] = pairs[p.swap.X].Key(), pairs[p.swap.X^1].Key()
	}
	for stage := 2; stage < len(path{}.keys); stage++ {
		walked := going[:n]
		n = 0
		for _, p := range walked {
			key := p.keys[stage-1]
			first, others := c.starts.First(key), c.others[key>>keyShift]
			i, rest := p.rest.Below(uint64(max(others, c.choices)))
			p.cell, p.last, p.rest = first+i, first+others, rest
			if stage == 2 {
				p.rest = p.words[2]
			}
			going[n%closingBatch] = p
			n += oneIf(i < others)
		}
		for _, p := range going[:n] {
			p.keys[stage] = cells[p.cell]
		}
		for _, p := range going[:n] { // The last cell stands in for the way back.
			p.cell = choose(p.keys[stage] == p.keys[stage-2], p.last, p.cell)
			p.keys[stage] = cells[p.cell]
		}
	}
	for _, p := range going[:n] {
		p.swap.Y = c.positions[p.cell]
	}
}

// choose has no branch to mispredict.
func choose(first bool, a, b uint32) uint32 { return b ^ (a^b)&-uint32(oneIf(first)) }

func (c *closer) lastMove(key uint32) *uint8 { return &c.moved[key>>keyShift%uint32(len(c.moved))] }

// outdated is true if a switch of this batch has changed where a path leads, and seldom otherwise.
func (c *closer) outdated(p *path, x uint32) bool {
	moved := func(i int) int { return oneIf(*c.lastMove(p.keys[i]) == c.batch) }
	return oneIf(x != p.swap.X)|moved(0)|moved(1)|moved(2)|moved(3)|moved(4) > 0
}

// fetch reads a little of each row that some paths' switches will need, which brings them into the cache together.
func (c *closer) fetch(paths []path) {
	var swaps [closingBatch]kernels.Swap
	pairs, cells, positions, sum, n := c.Pairs, c.Cells, c.positions, uint32(0), 0
	for i := range paths {
		s := paths[i].swap
		swaps[n%closingBatch] = s
		n += oneIf(s.X != s.Y)
	}
	for _, s := range swaps[:n] {
		sum += pairs[s.Y].Key() + uint32(c.counts[s.X/2]+c.counts[s.Y/2]) + c.place[s.X/2] + c.place[s.Y/2]
	}
	for _, s := range swaps[:n] {
		a1, a2, a3, a4 := pairs[s.X^1].First(), pairs[s.X].First(), pairs[s.Y].First(), pairs[s.Y^1].First()
		sum += cells[a1] + cells[a2] + cells[a3] + cells[a4] + positions[a1] + positions[a3] + positions[a4]
	}
	c.fetched = sum
}

// close takes steps of the closing chain.
func (c *Chain) close(steps int64) {
	k := c.closer
	var store [closingBatch]path
	// In a small graph, a longer batch would only outdate its own paths.
	for size := int64(min(k.n/32+1, closingBatch)); steps > 0; steps -= size {
		paths := store[:min(steps, size)]
		for i := range paths {
			paths[i].draw(&c.picks)
		}
		k.batch++
		k.walk(paths)
		if !k.Near {
			k.fetch(paths)
		}
		for i := range paths {
			x, found := k.firstEdge(&paths[i])
			if k.outdated(&paths[i], x) {
				k.walk(paths[i : i+1])
			}
			if s := paths[i].swap; s.X != s.Y && found && c.proposeDecayed(s, true) {
				c.counters.Proposals++
			}
		}
	}
}
