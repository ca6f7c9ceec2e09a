package erdosrenyi

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/weight"
	"graphmcmc/internal/reference"
	"graphmcmc/kernels"
)

func heated(n int, c, temperature float64, moves Moves) Model {
	return Model{Ensemble: ensemble.ER{N: n, C: c}, Moves: moves, Weights: reference.Must(weight.Boltzmann(temperature))}
}

func mixtures() (all [][]move) {
	for _, o := range reference.Observables {
		for _, m := range []Model{{Ensemble: ensemble.ER{N: 10, C: 1}}, {Ensemble: ensemble.ER{N: 10, C: 9}}, {Broad: true}} {
			m.Observable = o
			all = append(all, reference.Must(m.mixture()))
		}
	}
	return all
}

// shape is the same for isomorphic graphs, and so has a weight of its own.
func shape(c *Chain) (key int64) {
	for v := range int32(c.model.Ensemble.N) {
		key += 1 << (3 * len(c.graph.Neighbours(v)))
	}
	return 8*key + c.Value()
}

// From independent draws of the stationary law, a move and its reverse must carry
// as many graphs from one shape to another as back. Counts each way are then
// Binomial(total, 1/2).
func TestEachMoveKeepsDetailedBalance(t *testing.T) {
	const n, c, temperature = 6, 1.5, -2.0
	reverses := map[move]move{}
	for _, mixture := range mixtures() {
		for _, m := range mixture {
			back := m
			if back.from, back.to = m.to, m.from; m.kind == addition || m.kind == deletion {
				back.kind = addition + deletion - m.kind
			}
			if _, listed := reverses[back]; !listed {
				reverses[m] = back
			}
		}
	}
	for m, back := range reverses {
		t.Run(fmt.Sprint(m), func(t *testing.T) {
			t.Parallel()
			model, r := heated(n, c, temperature, AutoMoves), reference.Random(1)
			chain, flows := reference.Must(New(nil, model, kernels.Auto, random.New(1))), map[[2]int64]int64{}
			for range reference.Size(40_000, 400_000) {
				for range 4 * n {
					chain.step(resample[0])
				}
				from := shape(chain)
				chain.step([]move{m, back}[r.IntN(2)])
				if to := shape(chain); to != from {
					flows[[2]int64{from, to}]++
				}
			}
			law, total := map[[2]int64]float64{}, 0.0
			for way, count := range flows {
				law[way] += float64(count) / 2
				law[[2]int64{way[1], way[0]}] += float64(count) / 2
				total += float64(count)
			}
			for way := range law {
				law[way] /= total
			}
			if err := reference.Fit(flows, law); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestEveryMixtureHoldsEachMoveAsOftenAsItsReverse(t *testing.T) {
	for _, mixture := range mixtures() {
		balance := map[move]int{}
		for _, m := range mixture {
			balance[move{times: m.times, from: m.from, to: m.to}]++
			balance[move{times: m.times, from: m.to, to: m.from}]--
			balance[move{kind: addition}] += map[moveKind]int{addition: 1, deletion: -1}[m.kind]
		}
		if slices.Max(slices.Collect(maps.Values(balance))) > 0 || balance[move{kind: addition}] != 0 {
			t.Errorf("%v: %v", mixture, balance)
		}
	}
}

func TestEachLabelledGraphAppearsAtItsRate(t *testing.T) {
	const n, c, temperature = 5, 2.0, -2.0
	for _, o := range reference.Observables {
		for _, moves := range []Moves{AutoMoves, VertexMoves} {
			t.Run(fmt.Sprint(o, " ", moves), func(t *testing.T) {
				t.Parallel()
				law := reference.GraphLaw(n, nil, func(g reference.Naive, edges int) float64 {
					value := g.Value(o)
					return math.Pow(c/(n-c), float64(edges)) * math.Exp(-float64(value)/temperature)
				})
				model := heated(n, c, temperature, moves)
				model.Observable = o
				chain, counts := reference.Must(New(nil, model, kernels.Auto, random.New(1))), map[uint64]int64{}
				for range reference.Size(8000, 60_000) {
					chain.Advance(120)
					counts[reference.Key(chain.Edges())]++
				}
				if err := reference.Fit(counts, law); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// The long run checks a million moves in each case, and the short one 5,000.
func TestTheDiameterEqualsAllPairsSearchAfterEveryMove(t *testing.T) {
	for name, test := range map[string]struct {
		model Model
		start func(int) (*graph.Graph, error)
	}{
		"subcritical": {heated(60, 0.6, -5, AutoMoves), Line}, "critical": {heated(60, 1, -5, AutoMoves), Ring},
		"c = 2": {heated(40, 2, -3, AutoMoves), Line}, "c = 3": {heated(40, 3, -5, VertexMoves), Complete},
		"nearly a line": {heated(40, 1, -0.4, AutoMoves), Line}, "nearly empty": {heated(60, 0.6, 0.05, AutoMoves), Line},
		"nearly complete": {heated(16, 13, 0.1, AutoMoves), Complete},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n := test.model.Ensemble.N
			chain := reference.Must(New(reference.Must(test.start(n)), test.model, kernels.Auto, random.New(1)))
			want := chain.Value()
			for step, accepted := 0, int64(-1); step < reference.Size(5000, 1_000_000); step++ {
				if chain.Advance(1); chain.Counters().Accepted != accepted {
					want, _ = reference.NewNaive(n, chain.Edges()).Extent()
					accepted = chain.Counters().Accepted
				}
				if chain.Value() != want {
					t.Fatalf("step %d: got %d, want %d", step, chain.Value(), want)
				}
			}
			if chain.Counters().Accepted == 0 {
				t.Error("the chain never moved")
			}
		})
	}
}

func TestARestoredChainGoesOnExactly(t *testing.T) {
	for _, moves := range []Moves{AutoMoves, VertexMoves} {
		original := reference.Must(New(nil, heated(80, 2, -3, moves), kernels.Auto, random.New(1)))
		original.Advance(5000)
		restored := reference.Must(Restore(original.Save(), kernels.Portable))
		original.Advance(5000)
		if restored.Advance(5000); !reflect.DeepEqual(restored.Save(), original.Save()) {
			t.Errorf("with %v moves it went another way", moves)
		}
	}
}

func TestAStepSoonStopsAllocating(t *testing.T) {
	chain := reference.Must(New(nil, heated(50, 2, -5, AutoMoves), kernels.Auto, random.New(1)))
	chain.Advance(100_000)
	if allocations := testing.AllocsPerRun(100, func() { chain.Advance(100) }); allocations > 0 {
		t.Errorf("%v allocations in 100 steps", allocations)
	}
}
