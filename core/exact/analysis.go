package exact

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/graph"
	"graphmcmc/core/stats"
	"graphmcmc/core/switching"
)

// An Analysis describes a chain's transition matrix. A nil field was not found.
type Analysis struct {
	Classes          *int     `json:"classes"` // communicating ones
	SecondEigenvalue *float64 `json:"second_eigenvalue"`
	SpectralGap      *float64 `json:"spectral_gap"` // 1 − μ*, where μ* is the greatest other eigenvalue in size
	MoveRate         *float64 `json:"move_rate"`    // the share of steps at equilibrium that change the graph

	Epsilon float64 `json:"epsilon"`
	// MixingTime is nil if the chain never mixes, or has not by the end of Distance.
	MixingTime  *int64       `json:"mixing_time"`
	MixingBound *stats.Real  `json:"mixing_bound"` // the paper's Eq. 5
	Distance    []Distance   `json:"total_variation"`
	Comparisons []Comparison `json:"comparisons"`
}

// A Distance is the total-variation distance to equilibrium after some steps, from the worst start.
type Distance struct {
	Steps    int64   `json:"steps"`
	Distance float64 `json:"distance"`
}

// A matrix is a reversible chain's, by rows, with its holding probabilities apart.
type matrix struct {
	starts  []int
	targets []int32
	entries []float64
	holds   []float64
	logPi   []float64
}

func newMatrix(s *space, kind switching.Kind, logWeights []float64) *matrix {
	pairs, _ := s.degrees.Theory().Pairs.Float64()
	m := &matrix{starts: []int{0}}
	for x, moves := range s.moves {
		hold := 1.0
		for _, to := range moves {
			if to.triangle || kind != switching.Triangle {
				p := math.Exp(min(logWeights[to.to]-logWeights[x], 0)) / (3 * pairs)
				m.targets, m.entries, hold = append(m.targets, to.to), append(m.entries, p), hold-p
			}
		}
		m.starts, m.holds, m.logPi = append(m.starts, len(m.targets)), append(m.holds, hold), append(m.logPi, logWeights[x])
	}
	floats.AddConst(-floats.LogSumExp(m.logPi), m.logPi)
	return m
}

// spread sets next to the law one step after now.
func (m *matrix) spread(next, now []float64) {
	floats.MulTo(next, now, m.holds)
	for x, p := range now {
		entries := m.entries[m.starts[x]:m.starts[x+1]]
		for i, y := range m.targets[m.starts[x]:m.starts[x+1]] {
			next[y] += p * entries[i]
		}
	}
}

func analyse(ctx context.Context, s *space, c Config, logWeights []float64) (Analysis, error) {
	m := newMatrix(s, c.Chain, logWeights)
	classes, moveRate, pi := graph.NewForest(len(s.states)), 0.0, make([]float64, len(s.states))
	for x := range pi {
		pi[x] = math.Exp(m.logPi[x])
		moveRate += pi[x] * (1 - m.holds[x])
		for _, y := range m.targets[m.starts[x]:m.starts[x+1]] {
			classes.Join(int32(x), y)
		}
	}
	a := Analysis{Classes: new(classes.Trees()), MoveRate: &moveRate, Epsilon: c.Epsilon, Comparisons: compare(s, m.logPi)}
	if classes.Trees() > 1 {
		a.SecondEigenvalue, a.SpectralGap = new(1.0), new(0.0)
		return a, nil
	}
	second, least := m.extremeEigenvalues()
	a.SecondEigenvalue, a.SpectralGap = &second, new(1-max(second, -least))
	a.MixingBound = new(stats.Real((-floats.Min(m.logPi) - math.Log(c.Epsilon)) / *a.SpectralGap))
	a.Distance, a.MixingTime = m.mix(ctx, s.representatives(), pi, c.Epsilon)
	return a, context.Cause(ctx)
}

// mix follows the law from each start until all are within epsilon, or for some
// seconds' work. It lists every step at first, and then about 3% apart.
func (m *matrix) mix(ctx context.Context, starts []int32, pi []float64, epsilon float64) (curve []Distance, time *int64) {
	const budget = 1e10
	laws, spare := make([][]float64, len(starts)), make([]float64, len(pi))
	for i, x := range starts {
		laws[i] = make([]float64, len(pi))
		laws[i][x] = 1
	}
	limit := int64(budget / float64(len(starts)*(len(m.entries)+4*len(pi)+50)))
	for steps, listed := int64(0), int64(0); ; steps++ {
		worst := 0.0
		for i, law := range laws {
			worst = max(worst, floats.Distance(law, pi, 1)/2)
			m.spread(spare, law)
			laws[i], spare = spare, law
		}
		last := worst <= epsilon || steps >= limit || ctx.Err() != nil
		if last || steps >= listed {
			curve, listed = append(curve, Distance{steps, worst}), steps+1+steps/32
		}
		if worst <= epsilon {
			return curve, &steps
		} else if last {
			return curve, nil
		}
	}
}
