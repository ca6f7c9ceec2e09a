package erdosrenyi

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/random"
)

// A degreeLaw is Binomial(N−1, p), as the probability of exceeding each degree.
// It ends with 0, where the rest is far below what a float64 draw can resolve.
type degreeLaw []float64

func newDegreeLaw(e ensemble.ER) degreeLaw {
	binomial := distuv.Binomial{N: float64(e.N - 1), P: e.P()}
	law := make(degreeLaw, min(e.N, int(e.C+12*math.Sqrt(e.C))+40))
	for k := len(law) - 1; k > 0; k-- {
		law[k-1] = law[k] + binomial.Prob(float64(k))
	}
	return law
}

func (law degreeLaw) draw(stream *random.Stream) int {
	u, degree := stream.Float64(), 0
	for u < law[degree] {
		degree++
	}
	return degree
}
