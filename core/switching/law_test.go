package switching

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/weight"
	"graphmcmc/internal/reference"
)

var (
	layouts = []Layout{Bitset, Packed, Hubs, Sorted}
	none    = math.Inf(1)
)

func newChain(degrees graph.Degrees, kind Kind, lambda, cutoff float64, tuning Tuning, seed uint64) *Chain {
	model := Model{Kind: kind, Weights: reference.Must(weight.Activity(lambda, cutoff))}
	return reference.Must(New(reference.Must(degrees.Realize()), model, tuning, random.New(seed)))
}

// A paperChain is one of the paper's five, or the plain triangle-switch chain.
type paperChain struct {
	kind   Kind
	lambda float64
	cut    bool
}

var paperChains = []paperChain{{Switch, 1, false}, {Switch, 2, false}, {Switch, 3, true}, {Triangle, 1, false}, {Triangle, 0.7, false}, {Triangle, 3, true}}

func (p paperChain) cutoff(degrees graph.Degrees) float64 {
	if p.cut {
		return graph.Nu(len(degrees))
	}
	return none
}

func (p paperChain) runsOn(degrees graph.Degrees) bool {
	return p.kind != Triangle || slices.Min(degrees) >= 3
}

func TestTrianglesMatchTheExactLaw(t *testing.T) {
	var lists []string
	for _, row := range reference.Table("triangles") {
		lists = append(lists, row["degrees"])
	}
	for _, list := range slices.Compact(lists) {
		t.Run(list, func(t *testing.T) {
			t.Parallel()
			degrees := reference.Degrees(list)
			for _, p := range paperChains {
				for i, layout := range layouts {
					if !p.runsOn(degrees) {
						continue
					}
					c, counts := newChain(degrees, p.kind, p.lambda, p.cutoff(degrees), Tuning{Layout: layout}, uint64(i)), map[int64]int64{}
					for range reference.Size(1000, 8000) {
						c.Advance(8 * degrees.Sum())
						counts[c.Triangles()]++
					}
					if err := reference.Fit(counts, reference.TriangleLaw(list, "graphs", p.lambda, p.cutoff(degrees))); err != nil {
						t.Errorf("%+v, %v: %v", p, layout, err)
					}
				}
			}
		})
	}
}

// Bit rows take odds. Alarms are for longer rows than these, so the test turns them on.
func TestMildWeightsMatchTheExactLaw(t *testing.T) {
	for _, list := range []string{"4,4,4,4,4,4,4,4,4,4", "6,5,4,3,3,2,2,2,1"} {
		for layout, lambdas := range map[Layout][]float64{Bitset: {1.28, 1.1, 0.78}, Packed: {1.28, 1.1}} {
			for _, lambda := range lambdas {
				t.Run(fmt.Sprint(list, layout, lambda), func(t *testing.T) {
					t.Parallel()
					c, counts := newChain(reference.Degrees(list), Switch, lambda, none, Tuning{Layout: layout}, 1), map[int64]int64{}
					if layout == Packed {
						c.alarms = newAlarms(c.rows.(*packedRows), &blueprint{Plan: c.plan, degrees: c.degrees, vertices: c.vertices})
					}
					for range reference.Size(10_000, 200_000) {
						c.Advance(400)
						counts[c.Triangles()]++
					}
					used := c.odds.Luck != [batch]uint16{} || len(c.alarms.Times) > 0
					if err := reference.Fit(counts, reference.TriangleLaw(list, "graphs", lambda, none)); err != nil || !used {
						t.Error(err)
					}
				})
			}
		}
	}
}

// Nothing is known exactly at this size, so the layouts' three ways of deciding are compared.
func TestAlarmsAndOddsAgreeWithCountingOnHubs(t *testing.T) {
	t.Parallel()
	g := skewed(1000, 4)
	var means, errors [3]float64
	for i, layout := range []Layout{Hubs, Packed, Bitset} {
		c := reference.Must(New(g, activity(Switch, 1.06), Tuning{Layout: layout}, random.New(1)))
		if layout == Packed && c.alarms == nil {
			t.Fatal("the packed rows have no alarms")
		}
		draws := make([]float64, reference.Size(100, 2000))
		for k := range draws {
			c.Advance(10 * int64(c.Size()))
			draws[k] = float64(c.Triangles())
		}
		mean, sd := stat.MeanStdDev(draws[2:], nil)
		means[i], errors[i] = mean, sd/math.Sqrt(float64(len(draws)-2))
		if !reference.Near(means[i], means[0], reference.Sigmas*math.Hypot(errors[i], errors[0])) {
			t.Errorf("%v: means %v, with errors %v", layout, means, errors)
		}
	}
}

func TestMoveRateMatchesTheTransitionMatrix(t *testing.T) {
	t.Parallel()
	const batches, length = 200, 1000
	for seed, row := range reference.Table("chains") {
		degrees, p := reference.Degrees(row["degrees"]), paperChain{lambda: row.Float("lambda"), cut: row["cutoff"] == "paper"}
		if err := p.kind.UnmarshalText([]byte(row["chain"])); err != nil {
			t.Fatal(err)
		}
		for i, layout := range layouts {
			if !p.runsOn(degrees) {
				continue
			}
			c := newChain(degrees, p.kind, p.lambda, p.cutoff(degrees), Tuning{Layout: layout}, uint64(4*seed+i))
			c.Advance(length)
			var rates []float64
			for range batches {
				before := c.Counters().Accepted
				c.Advance(length)
				rates = append(rates, float64(c.Counters().Accepted-before)/length)
			}
			if mean, sd := stat.MeanStdDev(rates, nil); !reference.Near(mean, row.Float("move_rate"), reference.Sigmas*sd/math.Sqrt(batches)) {
				t.Errorf("%v, %v: moved in %.4f of its steps", row, layout, mean)
			}
		}
	}
}

// The last sequence has one vertex on most of the edges, which changes how pairs are drawn.
func TestEachLabelledGraphAppearsAtItsRate(t *testing.T) {
	for _, list := range []string{"3,3,3,3,3,3", "2,2,2,1,1,1,1", "4,4,4,3,3,3,3", "5,2,2,1,1,1,1,1"} {
		degrees := reference.Degrees(list)
		for _, p := range paperChains {
			if !p.runsOn(degrees) {
				continue
			}
			t.Run(fmt.Sprint(list, p), func(t *testing.T) {
				t.Parallel()
				law := reference.GraphLaw(len(degrees), degrees, func(g reference.Naive, _ int) float64 {
					return math.Pow(p.lambda, min(float64(g.Triangles()), p.cutoff(degrees)))
				})
				// Only the uniform chain draws in another way on packed rows.
				for _, layout := range []Layout{AutoLayout, Packed}[:1+oneIf(p == paperChains[0])] {
					c, counts := newChain(degrees, p.kind, p.lambda, p.cutoff(degrees), Tuning{Layout: layout}, 1), map[uint64]int64{}
					for range reference.Size(40, 200) * len(law) {
						c.Advance(120)
						counts[reference.Key(c.Edges())]++
					}
					if err := reference.Fit(counts, law); err != nil {
						t.Error(layout, err)
					}
				}
			})
		}
	}
}

func TestMeanApproachesLambdaMu(t *testing.T) {
	t.Parallel()
	c := newChain(reference.Must(graph.Regular(1000, 3)), Switch, 3, none, Tuning{}, 1)
	c.Advance(200_000)
	var draws []float64
	for range 2000 {
		c.Advance(10_000)
		draws = append(draws, float64(c.Triangles()))
	}
	if mean, sd := stat.MeanStdDev(draws, nil); !reference.Near(mean, 4, reference.Sigmas*sd/math.Sqrt(2000)) {
		t.Errorf("the mean is %v, and λμ is 4", mean)
	}
}
