package fit_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/fit"
	"graphmcmc/core/observe"
	"graphmcmc/core/stats"
	"graphmcmc/core/tail"
	"graphmcmc/internal/reference"
)

func lambdaAt(n int) float64 { return 0.5 + 2/math.Sqrt(float64(n)) }

// invented returns a run that measured a modified Gumbel law, with errors that
// add up along the tail as a walk's do.
func invented(n int, d0 stats.Real, noise float64, seed uint64) fit.Input {
	const replicas, blocks = 4, 32
	truth := fit.Gumbel{Lambda: fit.Parameter{Value: stats.Real(lambdaAt(n))}, D0: fit.Parameter{Value: d0}, A: fit.Parameter{Value: stats.Real(1.5 / float64(n))}}
	r, result := reference.Random(seed), &tail.Result{Observable: observe.Diameter, Vertices: n, ER: &ensemble.ER{N: n, C: 0.6}, Converged: new(true)}
	walks := make([]float64, replicas*blocks)
	for d, log10P := range truth.Log10P(n) {
		for i := range walks {
			walks[i] += noise * r.NormFloat64()
		}
		mean, sd := stat.MeanStdDev(walks, nil)
		p := tail.Point{Value: int64(d), Log10P: log10P + mean/math.Ln10, Influence: make([][]float64, replicas)}
		p.Rate, p.RateStdErr = -p.Log10P*math.Ln10/float64(n), sd/math.Sqrt(replicas*blocks)/float64(n)
		for i, x := range walks {
			p.Influence[i/blocks] = append(p.Influence[i/blocks], x-mean)
		}
		result.Distribution = append(result.Distribution, p)
	}
	return fit.Input{Name: "invented", Result: result}
}

func fitted(inputs []fit.Input) fit.Series { return reference.Must(fit.Fit(inputs, nil)).Series[0] }

func TestErrorsAndGoodnessOfFitAreHonest(t *testing.T) {
	const runs = 100
	var scores, chances []float64
	for seed := range uint64(runs) {
		g := fitted([]fit.Input{invented(100, 6, 0.3, seed)}).Runs[0].Modified
		scores, chances = append(scores, (float64(g.Lambda.Value)-lambdaAt(100))/float64(g.Lambda.StdErr)), append(chances, g.Q)
	}
	mean, sd := stat.MeanStdDev(scores, nil)
	if q := stat.Mean(chances, nil); !reference.Near(mean, 0, reference.Sigmas/math.Sqrt(runs)) || !reference.Near(sd, 1, reference.Sigmas/math.Sqrt(2*runs)) || !reference.Near(q, 0.55, 0.2) {
		t.Errorf("errors of λ, over their standard errors, have mean %.2f and deviation %.2f; the mean Q is %.2f", mean, sd, q)
	}
}

// The peak's place adds a term in 1/N to the rate function. Where that rivals the
// leading term, no one power fits and few points have a limit.
func TestExtrapolationFindsTheLimits(t *testing.T) {
	for _, test := range []struct {
		d0          stats.Real
		sizes       []int
		leastPoints int
	}{{6, []int{800, 100, 200, 400, 1600}, 0}, {2, []int{400, 800, 1600, 3200, 6400}, 30}} {
		var inputs []fit.Input
		for _, n := range test.sizes {
			inputs = append(inputs, invented(n, test.d0, 0.02, uint64(n)))
		}
		s := fitted(inputs)
		if s.Lambda == nil || s.Correction == nil || len(s.Rate) < test.leastPoints {
			t.Fatalf("only %d points of the rate function were extrapolated, and there is %q", len(s.Rate), s.Withheld)
		}
		if l := s.Lambda.Limit; !reference.Near(float64(l.Value), 0.5, reference.Sigmas*float64(l.StdErr)) || l.StdErr > 0.02 || !reference.Near(float64(s.Correction.Value), -1, 0.02) {
			t.Errorf("λ tends to %v, and a goes as N^(%v)", l, s.Correction)
		}
		for _, r := range s.Rate {
			if want := 0.5*r.X + 1.5*r.X*r.X; !reference.Near(float64(r.Limit.Value), want, min(0.05, reference.Sigmas*float64(r.Limit.StdErr))) {
				t.Errorf("the rate function at %v tends to %v, want %.3f", r.X, r.Limit, want)
			}
		}
		if plain := s.Runs[0].Gumbel; !(plain.Q < 1e-6) || !plain.Rejected || plain.Lambda.Value.Defined() {
			t.Errorf("the plain law fits a modified one: %+v", plain)
		}
	}
}
