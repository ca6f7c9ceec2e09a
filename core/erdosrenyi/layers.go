package erdosrenyi

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/ensemble"
	"graphmcmc/internal/memory"
)

const (
	// Layers are worked out this many at a time, which share each binomial law.
	layersAtOnce = 16
	// Wider layers, and searches that have used up more vertices, end sooner. They are left out once they are this much rarer.
	negligible = 1e-18
	// The chances within a row must stay inside the range of a float64, and a layer must fit in memory.
	deepestValley, mostStates = 600, 1e7
)

// Layers is the law of a breadth-first search from one vertex of G(N, c/N).
//
// If a layer has s vertices and n are unexplored, the size of the next is Binomial(n, 1 − (1−p)^s), as
// in the epidemic of Reed and Frost. So a recurrence gives the chance of each eccentricity, which is
// the number of layers after the first, however small it is. A [Drawer] reads it backwards.
type Layers struct {
	n             int
	logQ          float64   // ln (1−p)
	logFactorials []float64 // by number
	logReached    []float64 // ln (1 − (1−p)^s), by s
	layers        []layer
}

// A layer holds the chance that a search gets so far, leaving some number of vertices unexplored,
// and then finds some number of them. Layer 0 finds the root.
type layer struct {
	most   int   // the most that can be unexplored
	rows   []row // by how many fewer are
	widest int   // no row finds so many
	// The chance of finding none: its logarithm, and its running share over the rows.
	logEnd float64
	ends   []float64
}

type row struct {
	scale float64
	logs  []float32 // by the number found: ln of the chance, less the scale
}

// logChance returns −Inf where the layer has no entry.
func (l *layer) logChance(unexplored, found int) float64 {
	if i := l.most - unexplored; uint(i) < uint(len(l.rows)) && found < len(l.rows[i].logs) {
		return l.rows[i].scale + float64(l.rows[i].logs[found])
	}
	return math.Inf(-1)
}

// NewLayers returns a table that has yet to be extended. It returns nil if the giant component is too large or too dense for one.
func NewLayers(e ensemble.ER) *Layers {
	if !(e.P() > 0) || e.C > 1 && float64(e.N)*float64(e.N)*(1-(1+math.Log(e.C))/e.C) > mostStates {
		return nil
	}
	t := &Layers{n: e.N, logQ: math.Log1p(-e.P()), logFactorials: make([]float64, e.N+1), logReached: make([]float64, e.N+1)}
	for s := range t.logReached {
		t.logFactorials[s], _ = math.Lgamma(float64(s + 1))
		t.logReached[s] = math.Log(-math.Expm1(float64(s) * t.logQ))
	}
	// The least likely thing that a long search must do is to stop after about half of the giant component.
	for s := 1; s < e.N && e.C > 1 && e.P()*float64(e.N-s) > 1; s++ {
		if t.logFactorials[e.N]-t.logFactorials[s]-t.logFactorials[e.N-s]+float64(s)*(t.logReached[s]+float64(e.N-s)*t.logQ) < -deepestValley {
			return nil
		}
	}
	t.layers = []layer{{most: e.N, rows: []row{{logs: []float32{float32(math.Inf(-1)), 0}}}, widest: 2}}
	return t
}

// Known returns how many eccentricities, from 0, the table has. That is at most N.
func (t *Layers) Known() int { return len(t.layers) - 1 }

// LogCount returns ln of the mean number of vertices with a known eccentricity. Far below the likeliest
// eccentricity it may be too low, as the widest layers are left out.
func (t *Layers) LogCount(eccentricity int) float64 {
	return math.Log(float64(t.n)) + t.layers[eccentricity+1].logEnd
}

// logFinds returns ln of the chance that a layer of some size finds so many of the unexplored vertices.
func (t *Layers) logFinds(size, unexplored, found int) float64 {
	return t.logFactorials[unexplored] - t.logFactorials[found] - t.logFactorials[unexplored-found] +
		float64(found)*t.logReached[size] + float64(unexplored-found)*float64(size)*t.logQ
}

// A growth is a layer in the making.
type growth struct {
	*layer
	before  *layer
	sizes   []float64 // for the row in hand: the chance of each size of the layer before, over the scale
	scale   float64
	finds   []float64 // and of each number found
	logPeak float64   // the greatest scale so far
	done    bool
}

// Extend adds a few eccentricities to a table that lacks some. If the context ends first, it adds none.
// It must not be called while a drawer is drawing.
func (t *Layers) Extend(ctx context.Context) error {
	last := &t.layers[len(t.layers)-1]
	added := make([]layer, min(layersAtOnce, t.n-t.Known()))
	if err := memory.Check("the table of a search's layers", 8*float64(len(added)*len(last.rows)*last.widest)); err != nil {
		return err
	}
	growths := make([]growth, len(added))
	for k, before := 0, last; k < len(added); k, before = k+1, &added[k] {
		added[k].most = before.most - 1
		growths[k] = growth{layer: &added[k], before: before, logPeak: math.Inf(-1)}
	}
	var law []float64
	for unexplored := added[0].most; unexplored >= 0 && !growths[len(added)-1].done; unexplored-- {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		widest := 0
		for k := range growths {
			widest = max(widest, growths[k].gather(unexplored, (k == 0 || growths[k-1].done), -t.logQ*float64(unexplored) < 1))
		}
		for size := 1; size < widest; size++ {
			var least int
			least, law = t.binomial(size, unexplored, law)
			for k := range growths {
				growths[k].spread(size, least, law)
			}
		}
		for k := range growths {
			growths[k].close(unexplored)
		}
	}
	for k := range added {
		added[k].sumEnds()
	}
	t.layers = append(t.layers, added...)
	return nil
}

// gather collects the ways in which the layer before leaves so many vertices unexplored, and returns a bound
// on its size. Once the rest of the graph is subcritical, a layer is done when its rows have become negligible.
func (g *growth) gather(unexplored int, beforeDone, subcritical bool) int {
	g.sizes, g.finds = g.sizes[:0], g.finds[:0]
	if g.done || unexplored > g.most {
		return 0
	}
	for size := range g.before.widest {
		g.sizes = append(g.sizes, g.before.logChance(unexplored+size, size))
	}
	g.scale = math.Inf(-1)
	if len(g.sizes) > 1 {
		g.scale = floats.Max(g.sizes[1:])
	}
	g.logPeak = max(g.logPeak, g.scale)
	if g.scale < g.logPeak+math.Log(negligible) && (subcritical || math.IsInf(g.scale, -1)) {
		g.done, g.sizes = beforeDone || subcritical, g.sizes[:0]
	} else if math.IsInf(g.scale, -1) {
		g.sizes = g.sizes[:0]
	}
	for size := range g.sizes {
		g.sizes[size] = math.Exp(g.sizes[size] - g.scale)
	}
	g.sizes = trimmed(g.sizes)
	return len(g.sizes)
}

// trimmed cuts off the last chances, where they are negligible beside those of any size but 0.
func trimmed(chances []float64) []float64 {
	if len(chances) < 2 {
		return chances
	}
	for least := negligible * floats.Max(chances[1:]); chances[len(chances)-1] < least; {
		chances = chances[:len(chances)-1]
	}
	return chances
}

// binomial returns the law of how many vertices a layer finds. It holds nothing below the least.
func (t *Layers) binomial(size, unexplored int, spare []float64) (least int, law []float64) {
	const tiny = 1e-300
	odds, n := math.Expm1(-float64(size)*t.logQ), float64(unexplored)
	mode := min(max(int((n+1)*math.Exp(t.logReached[size])), 1), unexplored)
	law = slices.Grow(spare[:0], unexplored+1)[:mode+1]
	peak := math.Exp(t.logFinds(size, unexplored, mode))
	law[mode] = peak
	for least = mode; least > 0 && law[least] > tiny; least-- {
		law[least-1] = law[least] * (float64(least) / ((n - float64(least-1)) * odds))
	}
	for found, chance := float64(mode), peak; found < n && chance > negligible*peak; found++ {
		chance *= (n - found) * odds / (found + 1)
		law = append(law, chance)
	}
	return least, law
}

// spread adds what a layer of one size finds.
func (g *growth) spread(size, least int, law []float64) {
	if size >= len(g.sizes) || g.sizes[size] == 0 {
		return
	}
	g.finds = append(g.finds, make([]float64, max(len(law)-len(g.finds), 0))...)
	floats.AddScaled(g.finds[least:len(law)], g.sizes[size], law[least:])
}

// close stores the row in hand.
func (g *growth) close(unexplored int) {
	if g.done || unexplored > g.most {
		return
	}
	finds := trimmed(g.finds)
	r := row{g.scale, make([]float32, len(finds))}
	for found, chance := range finds {
		r.logs[found] = float32(math.Log(chance))
	}
	g.rows, g.widest = append(g.rows, r), max(g.widest, len(finds))
}

func (l *layer) sumEnds() {
	l.ends = make([]float64, len(l.rows))
	for i := range l.ends {
		l.ends[i] = l.logChance(l.most-i, 0)
	}
	l.logEnd = floats.LogSumExp(l.ends)
	for i, logChance := range l.ends {
		l.ends[i] = math.Exp(logChance - l.logEnd)
	}
	floats.CumSum(l.ends, l.ends)
}
