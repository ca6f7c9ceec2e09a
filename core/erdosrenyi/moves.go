package erdosrenyi

import (
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/observe"
	"graphmcmc/internal/choice"
)

// Moves says which moves a chain makes.
type Moves uint8

// The sets of moves. Both give the same law.
const (
	AutoMoves   Moves = iota // a mixture suited to the observable
	VertexMoves              // the paper's move alone
)

var movesNames = []string{"auto", "vertex"}

func (m Moves) String() string { return movesNames[m] }

// MarshalText returns the set's name.
func (m Moves) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText sets the moves from their name.
func (m *Moves) UnmarshalText(name []byte) error { return choice.Parse(m, "moves", movesNames, name) }

// A move is one way of proposing a graph. A mixture must hold each move as often
// as its reverse.
type move struct {
	kind     moveKind
	from, to class // of a relocation
	times    uint8 // relocations made before the graph is judged
}

type moveKind uint8

const (
	resampling moveKind = iota
	relocation
	addition
	deletion
	closure
	shift
	twinning
)

// The moves, each with its reverse.
var (
	resample   = []move{{kind: resampling}}
	toggleEdge = []move{{kind: addition}, {kind: deletion}}
	closeWedge = []move{{kind: closure}}
	shiftEdge  = []move{{kind: shift}}
	makeTwin   = []move{{kind: twinning}}
)

// relocations from isolated to link are subdividing and smoothing.
func relocations(a, b class, times uint8) []move {
	return []move{{relocation, a, b, times}, {relocation, b, a, times}}
}

// From this probability of an edge, the default moves include twinning.
const twinsFrom = 0.2

func (m *Model) mixture() ([]move, error) {
	switch {
	case m.Moves == VertexMoves:
		return resample, nil
	case m.Moves != AutoMoves:
		return nil, fmt.Errorf("unknown moves %d", uint8(m.Moves))
	case m.Broad: // The paper's move would draw the ensemble's usual degree, and be refused.
		mixture := slices.Concat(toggleEdge, toggleEdge, shiftEdge, closeWedge, makeTwin, makeTwin)
		if m.Observable != observe.TriangleCount {
			mixture = slices.Concat(mixture, relocations(leaf, link, 1))
		}
		return mixture, nil
	case m.Ensemble.P() >= twinsFrom:
		return slices.Concat(sparseMixture(m.Observable), makeTwin, makeTwin), nil
	}
	return sparseMixture(m.Observable), nil
}

func sparseMixture(o observe.Observable) []move {
	switch o {
	case observe.TriangleCount:
		return slices.Concat(resample, resample, toggleEdge, closeWedge, closeWedge)
	case observe.LargestComponent:
		return slices.Concat(resample, toggleEdge, relocations(isolated, leaf, 1), relocations(isolated, leaf, 3))
	}
	return slices.Concat(resample, toggleEdge,
		relocations(isolated, leaf, 1), relocations(isolated, leaf, 3),
		relocations(isolated, link, 1), relocations(isolated, link, 3),
		relocations(leaf, link, 1), relocations(leaf, link, 3))
}

// propose changes the graph, and returns the logarithm of the Hastings ratio
// under G(N, c/N): the probability of the new graph and of the way back, over
// those of the old graph and of the way taken.
func (c *Chain) propose(m move) (logRatio float64, possible bool) {
	var ratio float64 // 0 if the move cannot be made
	switch m.kind {
	case resampling:
		c.resample()
		return 0, true
	case twinning:
		return c.twin()
	case addition:
		ratio = c.addEdge()
	case deletion:
		ratio = c.deleteEdge()
	case closure:
		ratio = c.toggleWedge()
	case shift:
		ratio = c.shiftEdge()
	case relocation:
		ratio = 1
		for i := uint8(0); i < m.times && ratio > 0; i++ {
			ratio *= c.relocate(m.from, m.to)
		}
	}
	return math.Log(ratio), ratio > 0
}

func (c *Chain) anyVertex() int32 { return int32(c.stream.Below(c.model.Ensemble.N)) }

func (c *Chain) anyOther(v int32) int32 {
	u := int32(c.stream.Below(c.model.Ensemble.N - 1))
	if u >= v {
		u++
	}
	return u
}

// resample draws a uniform vertex's edges afresh from the ensemble.
func (c *Chain) resample() {
	v := c.anyVertex()
	for _, u := range slices.Backward(c.graph.Neighbours(v)) {
		c.graph.Remove(v, u)
	}
	for left := c.degrees.draw(&c.stream); left > 0; {
		if u := c.anyOther(v); !c.graph.Adjacent(v, u) {
			c.graph.Add(v, u)
			left--
		}
	}
}

// add and remove keep the classes up to date within a move.
func (c *Chain) add(u, v int32) {
	c.graph.Add(u, v)
	c.classes.update(u)
	c.classes.update(v)
}

func (c *Chain) remove(u, v int32) {
	c.graph.Remove(u, v)
	c.classes.update(u)
	c.classes.update(v)
}

// anyEdge draws a uniform neighbour of a uniform vertex that has any.
func (c *Chain) anyEdge() (u, v int32) {
	u = pick(c.classes.atLeast(leaf), &c.stream)
	return u, pick(c.graph.Neighbours(u), &c.stream)
}

// edgeChance returns the probability that anyEdge gives the edge uv, either way round.
func (c *Chain) edgeChance(u, v int32) float64 {
	du, dv := float64(len(c.graph.Neighbours(u))), float64(len(c.graph.Neighbours(v)))
	return (du + dv) / (du * dv * float64(len(c.classes.atLeast(leaf))))
}

// additionRatio is the Hastings ratio of adding uv, which is now present.
func (c *Chain) additionRatio(u, v int32) float64 {
	n := float64(c.model.Ensemble.N)
	return c.odds * c.edgeChance(u, v) * n * (n - 1) / 2
}

func (c *Chain) addEdge() float64 {
	u := c.anyVertex()
	v := c.anyOther(u)
	if c.graph.Adjacent(u, v) {
		return 0
	}
	c.add(u, v)
	return c.additionRatio(u, v)
}

func (c *Chain) deleteEdge() float64 {
	if c.graph.Size() == 0 {
		return 0
	}
	u, v := c.anyEdge()
	ratio := 1 / c.additionRatio(u, v)
	c.remove(u, v)
	return ratio
}

// toggleWedge adds or removes the edge between two neighbours of a vertex. That
// vertex keeps its row, so the way back is as likely as the way there.
func (c *Chain) toggleWedge() float64 {
	row := c.graph.Neighbours(c.anyVertex())
	if len(row) < 2 {
		return 0
	}
	i := c.stream.Below(len(row))
	u, v := row[i], row[(i+1+c.stream.Below(len(row)-1))%len(row)]
	if c.graph.Adjacent(u, v) {
		c.remove(u, v)
		return 1 / c.odds
	}
	c.add(u, v)
	return c.odds
}

// shiftEdge moves the far end of one of a vertex's edges to a vertex that is not its
// neighbour. Its degree stays, so the way back is as likely as the way there.
func (c *Chain) shiftEdge() float64 {
	u := c.anyVertex()
	row, to := c.graph.Neighbours(u), c.anyOther(u)
	if len(row) == 0 || c.graph.Adjacent(u, to) {
		return 0
	}
	c.remove(u, pick(row, &c.stream))
	c.add(u, to)
	return 1
}

// relocate takes out a uniform vertex of one class, and puts it back as another:
// isolated, as a leaf of a uniform vertex, or as a link in the middle of an edge.
// Taking out a link joins its two neighbours. Both directions pass through the
// same graph in between, which is where the chances of the places are taken.
func (c *Chain) relocate(from, to class) float64 {
	candidates := c.classes.only(from)
	if len(candidates) == 0 {
		return 0
	}
	v, ratio := pick(candidates, &c.stream), float64(len(candidates))
	others := float64(c.model.Ensemble.N - 1)
	switch row := c.graph.Neighbours(v); from {
	case leaf:
		c.remove(v, row[0])
		ratio /= c.odds * others
	case link:
		a, b := row[0], row[1]
		if c.graph.Adjacent(a, b) {
			return 0
		}
		c.graph.Remove(v, a)
		c.graph.Remove(v, b)
		c.graph.Add(a, b)
		c.classes.update(v)
		ratio *= c.edgeChance(a, b) / c.odds
	}
	switch to {
	case leaf:
		c.add(v, c.anyOther(v))
		ratio *= c.odds * others
	case link:
		if c.graph.Size() == 0 {
			return 0
		}
		a, b := c.anyEdge()
		ratio *= c.odds / c.edgeChance(a, b)
		c.graph.Remove(a, b)
		c.graph.Add(v, a)
		c.graph.Add(v, b)
		c.classes.update(v)
	}
	return ratio / float64(len(c.classes.only(to)))
}
