package erdosrenyi

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
)

func wholeTable(t *testing.T, e ensemble.ER) *Layers {
	table := NewLayers(e)
	for table.Known() < e.N {
		if err := table.Extend(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return table
}

// plainEccentricities is the same recurrence in logarithms, with nothing left out.
func plainEccentricities(table *Layers) (logP []float64) {
	n := table.n
	now := map[[2]int]float64{{n - 1, 1}: 0} // by the unexplored and the size
	for range n {
		terms := map[[2]int][]float64{}
		var ends []float64
		for state, logChance := range now {
			ends = append(ends, logChance+table.logFinds(state[1], state[0], 0))
			for found := 1; found <= state[0]; found++ {
				next := [2]int{state[0] - found, found}
				terms[next] = append(terms[next], logChance+table.logFinds(state[1], state[0], found))
			}
		}
		logP, now = append(logP, floats.LogSumExp(ends)), map[[2]int]float64{}
		for state, logs := range terms {
			now[state] = floats.LogSumExp(logs)
		}
	}
	return logP
}

func TestTheTableLeavesOutNothingThatMatters(t *testing.T) {
	for _, c := range []float64{1e-25, 0.05, 0.6, 1, 1.5, 3, 8, 20, 21.9} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			e := ensemble.ER{N: reference.Size(50, 110), C: c}
			if c > 20 { // Nearly every pair is then an edge.
				e.N = 24
			}
			table := wholeTable(t, e)
			plain := plainEccentricities(table)
			for d, want := range plain {
				if got := table.LogCount(d) - math.Log(float64(e.N)); d >= floats.MaxIdx(plain) && !reference.Near(got, want, 1e-4) {
					t.Errorf("eccentricity %d has ln P = %v, want %v", d, got, want)
				}
			}
			if total := floats.LogSumExp(plain); !reference.Near(total, 0, 1e-9) {
				t.Errorf("the chances add up to e^%v", total)
			}
		})
	}
}

// Only a line has a vertex of eccentricity N − 1, and it has two.
func TestTheTableEndsWithTheChanceOfALine(t *testing.T) {
	t.Parallel()
	compared := 0
	for _, row := range reference.Table("er-diameter-ends") {
		n := int(row.Int("n"))
		if row.Int("diameter") != int64(n-1) || n > reference.Size(200, 500) {
			continue
		}
		compared++
		if got := (wholeTable(t, ensemble.ER{N: n, C: row.Float("c")}).LogCount(n-1) - math.Ln2) / math.Ln10; !reference.Near(got, row.Float("log10_p"), 1e-4) {
			t.Errorf("%v: got %v", row, got)
		}
	}
	if compared < 4 {
		t.Errorf("only %d rows were compared", compared)
	}
}

// profile is the sizes of the layers about vertex 0, and the edges within its component and outside.
func profile(n int, edges []graph.Edge) (eccentricity int, key string) {
	g, seen := reference.NewNaive(n, slices.Values(edges)), map[int32]bool{0: true}
	var sizes []int
	for layer := []int32{0}; layer != nil; {
		var next []int32
		for _, v := range layer {
			for w := range g[v] {
				if !seen[w] {
					seen[w], next = true, append(next, w)
				}
			}
		}
		sizes, layer = append(sizes, len(layer)), next
	}
	inside := len(slices.DeleteFunc(slices.Clone(edges), func(e graph.Edge) bool { return !seen[e.U] }))
	return len(sizes) - 1, fmt.Sprint(sizes, inside, len(edges)-inside, g.Triangles(), len(g[0]), g.LargestBiconnected())
}

func TestEccentricGraphsHaveTheirExactLaw(t *testing.T) {
	t.Parallel()
	e := ensemble.ER{N: 6, C: 2}
	laws := map[int]map[string]float64{}
	for edges := range reference.Graphs(e.N, nil) {
		d, key := profile(e.N, edges)
		if laws[d] == nil {
			laws[d] = map[string]float64{}
		}
		laws[d][key] += math.Pow(e.P(), float64(len(edges))) * math.Pow(1-e.P(), float64(15-len(edges)))
	}
	table, stream := wholeTable(t, e), random.New(1)
	drawer := table.NewDrawer()
	for d := range e.N - 1 {
		counts := map[string]int64{}
		for key := range laws[d] {
			laws[d][key] *= float64(e.N) / math.Exp(table.LogCount(d))
		}
		for range reference.Size(10_000, 100_000) {
			_, key := profile(e.N, drawer.Eccentric(d, &stream))
			counts[key]++
		}
		if err := reference.Fit(counts, laws[d]); err != nil {
			t.Errorf("eccentricity %d: %v", d, err)
		}
	}
}

func TestEachTypicalGraphAppearsAtItsRate(t *testing.T) {
	e := ensemble.ER{N: 5, C: 2}
	drawer, stream, counts := NewLayers(e).NewDrawer(), random.New(1), map[uint64]int64{}
	for range 100_000 {
		counts[reference.Key(slices.Values(drawer.Typical(&stream)))]++
	}
	law := reference.GraphLaw(e.N, nil, func(_ reference.Naive, edges int) float64 { return math.Pow(e.P()/(1-e.P()), float64(edges)) })
	if err := reference.Fit(counts, law); err != nil {
		t.Error(err)
	}
}
