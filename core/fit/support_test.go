package fit_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/fit"
	"graphmcmc/core/observe"
	"graphmcmc/core/tail"
	"graphmcmc/internal/reference"
)

// flat returns runs whose rate function is the same at every value, with noise if the seed is not 0.
func flat(sizes []int, rate func(n float64) float64, stderr float64, seed uint64) (inputs []fit.Input) {
	r := reference.Random(seed)
	for _, n := range sizes {
		y := rate(float64(n))
		if seed != 0 {
			y += stderr * r.NormFloat64()
		}
		points := []tail.Point{{Value: int64(n / 2), Rate: y, RateStdErr: stderr}, {Value: int64(n/2 + 1), Rate: y, RateStdErr: stderr}}
		inputs = append(inputs, componentRun(n, 0.5, points))
	}
	return inputs
}

func componentRun(n int, c float64, points []tail.Point) fit.Input {
	return fit.Input{Name: "invented", Result: &tail.Result{
		Vertices: n, ER: &ensemble.ER{N: n, C: c}, Observable: observe.LargestComponent, Converged: new(true), Distribution: points,
	}}
}

func powerLaw(exponent float64) func(float64) float64 {
	return func(n float64) float64 { return 1 + math.Pow(n/100, -exponent) }
}

func TestUnsupportedLimitsAreWithheld(t *testing.T) {
	five := []int{100, 200, 400, 800, 1600}
	if s := fitted(flat(five, powerLaw(1), 1e-3, 0)); len(s.Rate) != 1 || !reference.Near(float64(s.Rate[0].Limit.Value), 1, 1e-6) {
		t.Fatalf("a plain power law gave %+v", s.Rate)
	}
	unconverged, shard, fixed := flat(five[:4], powerLaw(1), 1e-3, 0), flat(five[:4], powerLaw(1), 1e-3, 0), flat(five, powerLaw(1), 1e-3, 0)
	unconverged[2].Converged, shard[2].Converged = new(false), nil
	for _, in := range fixed {
		in.ER = nil
	}
	for name, test := range map[string]struct {
		inputs []fit.Input
		why    string
	}{
		"no degree of freedom":  {flat(five[:3], powerLaw(1), 1e-3, 0), "it takes 4"},
		"a narrow span":         {flat([]int{100, 120, 140, 160, 180}, powerLaw(1), 1e-6, 0), "it takes 4"},
		"an unconverged run":    {unconverged, "no fit uses N = 400"},
		"a shard":               {shard, "no fit uses N = 400"},
		"no limit":              {flat(five, math.Log, 0.1, 0), "not seen to level off"},
		"a loose exponent":      {flat(five, powerLaw(0.5), 0.05, 0), "not seen to level off"},
		"the greatest exponent": {flat(five, powerLaw(3), 0.03, 0), "faster than"},
		"a bad χ²":              {flat(five, func(n float64) float64 { return powerLaw(1)(n) + 0.01*math.Cos(math.Pi*math.Log2(n/100)) }, 1e-3, 0), "χ² rejects"},
		"a limit below 0":       {flat(five, func(n float64) float64 { return powerLaw(1)(n) - 1.01 }, 1e-4, 0), "below 0"},
		"the bulk":              {flat(five, func(n float64) float64 { return 1e-3 + 1/n }, 1e-6, 0), "it takes 4"},
		"unrelated degrees":     {fixed, "not of one ensemble"},
	} {
		if s := fitted(test.inputs); s.Rate != nil || !strings.Contains(strings.Join(s.Withheld, "\n"), test.why) {
			t.Errorf("%s: got %+v and %q, want no limit and %q", name, s.Rate, s.Withheld, test.why)
		}
	}
}

func TestAnUnconvergedRunChangesNoFit(t *testing.T) {
	var inputs []fit.Input
	for _, n := range []int{100, 200, 400, 800, 1600} {
		inputs = append(inputs, invented(n, 6, 0.02, uint64(n)))
	}
	inputs[4].Converged = new(false)
	got, want := fitted(inputs), fitted(inputs[:4])
	if got.Lambda == nil || got.Lambda.Limit != want.Lambda.Limit || *got.Correction != *want.Correction || got.Runs[4].Modified != nil {
		t.Errorf("got %+v, want %+v", got.Lambda, want.Lambda)
	}
}

// A tally counts the limits that were given, and the worst in units of its error.
type tally struct {
	given int
	worst float64
}

func (found *tally) add(s fit.Series, truth func(x float64) float64) {
	for _, r := range s.Rate {
		found.given++
		found.worst = max(found.worst, math.Abs(float64(r.Limit.Value)-truth(r.X))/float64(r.Limit.StdErr))
	}
}

func (found *tally) check(t *testing.T) {
	t.Helper()
	t.Logf("of %d limits, the worst is %.1f errors out", found.given, found.worst)
	if found.given < 100 || !(found.worst < reference.Sigmas) {
		t.Error("want 100 or more, and none far out")
	}
}

func TestErrorsAllowForTheExponent(t *testing.T) {
	t.Parallel()
	var found tally
	for seed := range uint64(reference.Size(30, 300)) {
		for _, exponent := range []float64{0.3, 0.5, 1, 2} {
			for _, stderr := range []float64{0.003, 0.01, 0.03} {
				found.add(fitted(flat([]int{100, 200, 400, 800, 1600}, powerLaw(exponent), stderr, seed+1)), func(float64) float64 { return 1 })
			}
		}
	}
	found.check(t)
}

func TestValuesThatAreAboutToTurnBackGiveNoWrongLimit(t *testing.T) {
	t.Parallel()
	var found tally
	for turn := 50.0; turn < 1e5; turn *= 1.2 {
		for _, rate := range []func(n float64) float64{
			func(n float64) float64 { return 1 + (math.Log(turn/n)-1)/n },
			func(n float64) float64 { return 1 + 2/math.Sqrt(n*turn) - 1/n },
		} {
			for _, stderr := range []float64{1e-6, 1e-5, 1e-4} {
				found.add(fitted(flat([]int{100, 200, 400, 800, 1600}, rate, stderr, 0)), func(float64) float64 { return 1 })
			}
		}
	}
	found.check(t)
}

// largeComponents returns ln P that the largest component of G(n, c/n) has k
// vertices, by k. It is right for k > n/2, where there can be no larger one. The
// connected graphs are weighed by Mallows and Riordan's recurrence, whose terms are positive.
func largeComponents(n int, c float64) []float64 {
	p := c / float64(n)
	logQ, odds := -math.Log1p(-p), p/(1-p)
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	inversions, law := make([]float64, n+1), make([]float64, n+1)
	for k := 2; k <= n; k++ {
		terms := make([]float64, k-1)
		for i := range terms {
			terms[i] = choose(k-2, i) + math.Log(math.Expm1(float64(i+1)*logQ)/odds) + inversions[i+1] + inversions[k-1-i]
		}
		inversions[k] = floats.LogSumExp(terms)
		law[k] = choose(n, k) + float64(k-1)*math.Log(odds) + inversions[k] - float64(k*(k-1)/2+k*(n-k))*logQ
	}
	return law
}

// This rate function is known, and is not approached by a plain power of N.
func TestLimitsOfExactLawsAreTheKnownRateFunction(t *testing.T) {
	t.Parallel()
	row := reference.Table("er-largest-component", "n", "100", "c", "0.5")[69]
	if got := largeComponents(100, 0.5)[70] / math.Ln10; !reference.Near(got, row.Float("log10_p"), 1e-5) {
		t.Fatalf("the recurrence gives %v for %v", got, row)
	}
	var found tally
	r := reference.Random(1)
	for _, c := range []float64{0.5, 1, 2} {
		truth := func(x float64) float64 {
			return x*math.Log(x) + (1-x)*math.Log(1-x) - x*math.Log(-math.Expm1(-c*x)) + c*x*(1-x)
		}
		for _, sizes := range [][]int{{10, 20, 30, 40}, {12, 16, 24, 32, 48}, {25, 50, 100, 200}, {40, 80, 160, 320, 640}} {
			laws := map[int][]float64{}
			for _, n := range sizes {
				laws[n] = largeComponents(n, c)
			}
			for round := range reference.Size(3, 60) {
				noise := []float64{0.2, 0.03, 0.005}[round%3] // in ln P
				var inputs []fit.Input
				for _, n := range sizes {
					var points []tail.Point
					off := noise * r.NormFloat64()
					for k := n/2 + 1; k <= n; k++ {
						points = append(points, tail.Point{Value: int64(k), Rate: -(laws[n][k] + off) / float64(n), RateStdErr: noise / float64(n)})
					}
					inputs = append(inputs, componentRun(n, c, points))
				}
				found.add(fitted(inputs), truth)
			}
		}
	}
	found.check(t)
}
