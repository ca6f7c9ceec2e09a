package bench_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"graphmcmc/bench"
	"graphmcmc/core/ensemble"
	"graphmcmc/core/erdosrenyi"
	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
	"graphmcmc/core/random"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
	"graphmcmc/internal/reference"
	"graphmcmc/kernels"
)

type chain interface {
	Advance(steps int64)
	Counters() weight.Counters
}

// advance times blocks of steps, so an operation is a block.
func advance(b *testing.B, c chain, block int64) {
	c.Advance(block)
	before := c.Counters()
	b.ReportAllocs()
	for b.Loop() {
		c.Advance(block)
	}
	b.ReportMetric(float64(c.Counters().Proposals-before.Proposals)/b.Elapsed().Seconds(), "proposals/s")
	b.ReportMetric(float64(c.Counters().Steps-before.Steps)/b.Elapsed().Seconds(), "steps/s")
}

func typical(source ensemble.Source) *graph.Graph {
	return reference.Must(switching.Scrambled(reference.Must(source.Start()), switching.Tuning{}, random.New(0)))
}

func regular(n, d int) *graph.Graph {
	return typical(ensemble.Source{Degrees: reference.Must(graph.Regular(n, d))})
}

func switches(b *testing.B, g *graph.Graph, kind switching.Kind, lambda float64, tuning switching.Tuning) {
	model := switching.Model{Kind: kind, Weights: reference.Must(weight.Activity(lambda, 1<<62))}
	advance(b, reference.Must(switching.New(g, model, tuning, random.New(1))), 1<<18)
}

func workloads(b *testing.B, weighted bool) {
	for _, w := range bench.Workloads() {
		if !weighted {
			w.Lambda = 1
		} else if w.Lambda == 0 {
			continue
		}
		b.Run(w.Name, func(b *testing.B) {
			source, err := w.Source()
			if errors.Is(err, bench.ErrNoNetworks) {
				b.Skip(err)
			}
			switches(b, typical(reference.Must(source, err)), switching.Switch, w.Lambda, switching.Tuning{})
		})
	}
}

func BenchmarkUniform(b *testing.B)  { workloads(b, false) }
func BenchmarkWeighted(b *testing.B) { workloads(b, true) }

// attached returns a graph by preferential attachment, with k edges from each new vertex.
func attached(n, k int) *graph.Graph {
	r, ends := reference.Random(1), []int32{}
	var edges []graph.Edge
	for v := int32(k); int(v) < n; v++ {
		var targets []int32
		for len(targets) < k {
			u := int32(len(targets))
			if len(ends) > 0 {
				u = ends[r.IntN(len(ends))]
			}
			if !slices.Contains(targets, u) {
				targets = append(targets, u)
			}
		}
		for _, u := range targets {
			edges, ends = append(edges, graph.Edge{U: u, V: v}), append(ends, u, v)
		}
	}
	return reference.Must(graph.New(n, edges, nil))
}

// BenchmarkMild is the weighted chain at λ = 1.02 on two common models.
func BenchmarkMild(b *testing.B) {
	for _, size := range [][2]int{{2500, 50}, {3000, 40}, {4000, 35}, {5000, 30}, {5000, 50}} {
		b.Run(fmt.Sprintf("gnm-%dx%d", size[0], size[1]), func(b *testing.B) {
			switches(b, reference.RandomGraph(reference.Random(1), size[0], size[0]*size[1]/2), switching.Switch, 1.02, switching.Tuning{})
		})
	}
	for _, size := range [][2]int{{5000, 6}, {10_000, 3}, {30_000, 5}, {100_000, 4}} {
		b.Run(fmt.Sprintf("attached-%dx%d", size[0], size[1]), func(b *testing.B) {
			switches(b, attached(size[0], size[1]), switching.Switch, 1.02, switching.Tuning{})
		})
	}
}

// BenchmarkClosing runs closing switches near a transitivity of 0.1.
func BenchmarkClosing(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for _, connected := range []switching.Connected{{}, switching.EveryStep} {
			b.Run(fmt.Sprintf("n=%d/connected=%v", n, connected.Block > 0), func(b *testing.B) {
				weights := reference.Must(weight.Activity(float64(n)/8, 1<<62))
				model := switching.Model{Weights: weights, Decays: true, Decay: 0.4, Closing: true, Connected: connected}
				advance(b, reference.Must(switching.New(reference.Must(regular(n, 6).Connected()), model, switching.Tuning{}, random.New(1))), 1<<18)
			})
		}
	}
}

func BenchmarkTriangleChain(b *testing.B) {
	for _, n := range []int{1000, 1_000_000} {
		for _, plain := range []bool{false, true} {
			b.Run(fmt.Sprintf("n=%d/plain=%v", n, plain), func(b *testing.B) {
				switches(b, regular(n, 3), switching.Triangle, 1, switching.Tuning{NoSkip: plain})
			})
		}
	}
}

// BenchmarkLayouts finds the crossovers between layouts.
func BenchmarkLayouts(b *testing.B) {
	graphs := map[string]func() *graph.Graph{}
	var names []string
	for _, size := range [][2]int{{2000, 8}, {8000, 8}, {16_000, 8}, {2000, 32}, {8000, 32}, {32_000, 32}, {8000, 256}, {32_000, 256}, {64_000, 256}} {
		names = append(names, fmt.Sprintf("%dx%d", size[0], size[1]))
		graphs[names[len(names)-1]] = func() *graph.Graph { return regular(size[0], size[1]) }
	}
	for _, n := range []int{4000, 16_000, 64_000} {
		names = append(names, fmt.Sprint("skewed-", n))
		graphs[names[len(names)-1]] = func() *graph.Graph { return typical(ensemble.Source{Degrees: bench.Skewed(n, 3)}) }
	}
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			g := graphs[name]()
			for _, lambda := range []float64{1, 1.02} {
				for layout := range switching.Sorted + 1 {
					b.Run(fmt.Sprintf("lambda=%v/%v", lambda, layout), func(b *testing.B) {
						switches(b, g, switching.Switch, lambda, switching.Tuning{Layout: layout})
					})
				}
			}
		})
	}
}

func BenchmarkDiameter(b *testing.B) {
	for _, e := range []ensemble.ER{{N: 1000, C: 0.6}, {N: 1000, C: 1}, {N: 500, C: 2}, {N: 200, C: 3}} {
		b.Run(fmt.Sprintf("n=%d,c=%v", e.N, e.C), func(b *testing.B) {
			model := erdosrenyi.Model{Ensemble: e, Moves: erdosrenyi.VertexMoves, Weights: reference.Must(weight.Boltzmann(-5))}
			advance(b, reference.Must(erdosrenyi.New(nil, model, kernels.Auto, random.New(1))), 20*int64(e.N))
		})
	}
}

// edgeList returns the file that MCMC_EDGE_LIST names, or else makes one of a million edges.
func edgeList(b *testing.B) string {
	path := os.Getenv("MCMC_EDGE_LIST")
	if path == "" {
		path = filepath.Join(b.TempDir(), "given.txt")
		write(b, path, regular(250_000, 8))
	}
	return path
}

func write(b *testing.B, path string, g *graph.Graph) {
	file, writer := reference.Must(os.Create(path)), reference.Must(graphio.NewWriter(graphio.EdgeList, g.Order(), g.Names()))
	if err := errors.Join(writer.Write(file, len(g.Edges()), slices.Values(g.Edges())), file.Close()); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkReadEdgeList(b *testing.B) {
	path := edgeList(b)
	b.ReportAllocs()
	for b.Loop() {
		reference.Must(graphio.ReadFile(path, graphio.Options{}))
	}
}

func BenchmarkWriteEdgeList(b *testing.B) {
	g := reference.Must(graphio.ReadFile(edgeList(b), graphio.Options{})).Graph
	b.ReportAllocs()
	for b.Loop() {
		write(b, filepath.Join(b.TempDir(), "written.txt"), g)
	}
}
