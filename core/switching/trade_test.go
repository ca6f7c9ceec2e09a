package switching

import (
	"math"
	"slices"
	"testing"

	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
)

// Trades far outnumber switches here, so any bias of theirs decides the law.
func TestTradesKeepEachGraphAtItsRate(t *testing.T) {
	t.Parallel()
	for _, lambda := range []float64{1, 3} {
		checkTrades(t, lambda)
	}
}

func checkTrades(t *testing.T, lambda float64) {
	degrees := reference.Degrees("4,3,2,2,2,2,1")
	law := reference.GraphLaw(len(degrees), degrees, func(g reference.Naive, _ int) float64 { return math.Pow(lambda, float64(g.Triangles())) })
	c, counts := newChain(degrees, Switch, lambda, none, Tuning{Count: true}, 1), map[uint64]int64{}
	for range 30 * len(law) {
		for range 20 {
			c.Advance(6)
			c.Trade(100, 0, math.MaxInt64)
		}
		counts[reference.Key(c.Edges())]++
	}
	if err := reference.Fit(counts, law); err != nil {
		t.Error(lambda, err)
	}
}

func TestTradesKeepTheDegreesAndTheWindow(t *testing.T) {
	t.Parallel()
	start := reference.Must(Clustered(skewed(1000, 3), Tuning{}))
	for _, layout := range layouts {
		c := reference.Must(New(start, Model{}, Tuning{Layout: layout, Count: true}, random.New(1)))
		least, most := c.Triangles()-100, c.Triangles()+100
		c.Trade(1e6, least, most)
		g := reference.Must(c.Graph())
		if got := observe.Triangles(g); got != c.Triangles() || got < least || got > most || !slices.Equal(g.Degrees(), start.Degrees()) || slices.Equal(g.Edges(), start.Edges()) {
			t.Errorf("%v: %d triangles, counted as %d, in a window from %d to %d; or the edges are wrong", layout, got, c.Triangles(), least, most)
		}
	}
}
