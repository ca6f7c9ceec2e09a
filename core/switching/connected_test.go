package switching

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
)

// A histogram of triangles would hide a block that is not reversible, so this tests each graph.
func TestEachConnectedGraphAppearsAtItsRate(t *testing.T) {
	const lambda = 5
	for _, list := range []string{"3,3,2,2,1,1,1,1", "3,3,2,2,2,2,1,1"} {
		degrees := reference.Degrees(list)
		for _, connected := range []Connected{{Reach: 0, Block: 7}, {Reach: 2, Block: 30}, {Reach: 4, Block: 1000}} {
			t.Run(fmt.Sprint(list, connected), func(t *testing.T) {
				t.Parallel()
				law := reference.GraphLaw(len(degrees), degrees, func(g reference.Naive, _ int) float64 {
					_, largest := g.Extent()
					return math.Pow(lambda, float64(g.Triangles())) * float64(largest/int64(len(degrees)))
				})
				model, counts := activity(Switch, lambda), map[uint64]int64{}
				model.Connected = connected
				c := reference.Must(New(reference.Must(reference.Must(degrees.Realize()).Connected()), model, Tuning{}, random.New(1)))
				for range reference.Size(12_000, 300_000) {
					c.Advance(300)
					counts[reference.Key(c.Edges())]++
				}
				if err := reference.Fit(counts, law); err != nil || c.Triangles() != observe.Triangles(reference.Must(c.Graph())) {
					t.Error(err, c.Triangles())
				}
			})
		}
	}
}

// The other way of checking is a fresh union-find, whose law the test above fixes.
func TestASpanningForestKeepsTheSameBlocks(t *testing.T) {
	t.Parallel()
	r, undone := reference.Random(2), 0
	for range 200 {
		n := 8 + r.IntN(200)
		var edges []graph.Edge
		for v, spread := 1, 1+r.IntN(n); v < n; v++ {
			edges = append(edges, graph.Edge{U: int32(v - 1 - r.IntN(min(spread, v))), V: int32(v)})
		}
		for _, e := range reference.RandomGraph(r, n, r.IntN(1+r.IntN(n/2))).Edges() {
			if e = (graph.Edge{U: min(e.U, e.V), V: max(e.U, e.V)}); !slices.Contains(edges, e) {
				edges = append(edges, e)
			}
		}
		g, model := reference.Must(graph.New(n, edges, nil)), Model{Connected: Connected{Reach: r.IntN(4), Block: 1 + r.Int64N(8)}}
		followed, fresh := reference.Must(New(g, model, Tuning{}, random.New(1))), reference.Must(New(g, model, Tuning{}, random.New(1)))
		followed.guard.follow()
		fresh.guard.spanning = nil
		for range 300 {
			kept := fresh.walkOrUndo(model.Connected.Block)
			if undone += oneIf(!kept); followed.walkOrUndo(model.Connected.Block) != kept {
				t.Fatalf("%v under %+v: a fresh check says %v", edges, model.Connected, kept)
			}
		}
	}
	if undone < 1000 {
		t.Errorf("only %d blocks were undone", undone)
	}
}

func TestSparseGraphsAreJoinedAndStayConnected(t *testing.T) {
	r := reference.Random(1)
	for range 60 {
		n := 2 + r.IntN(300)
		degrees := slices.DeleteFunc(slices.Clone(reference.RandomGraph(r, n, n*4/5+r.IntN(n)).Degrees()), func(d int32) bool { return d == 0 })
		g, err := reference.Must(Scrambled(reference.Must(degrees.Realize()), Tuning{}, random.New(1))).Connected()
		if (err != nil) != (degrees.Sum()/2 < int64(len(degrees)-1)) {
			t.Fatalf("%v: %v", degrees, err)
		} else if err != nil || len(degrees) == 0 {
			continue
		}
		g = reference.Must(graph.New(g.Order(), g.Edges(), nil))
		c := reference.Must(New(g, Model{Connected: reference.Must(TuneConnected(g, Model{}, Tuning{}, random.New(1)))}, Tuning{}, random.New(2)))
		c.Advance(5000)
		if _, largest := reference.NewNaive(g.Order(), c.Edges()).Extent(); int(largest) != g.Order() || !slices.Equal(g.Degrees(), degrees) {
			t.Fatalf("%v: the largest component has %d vertices", degrees, largest)
		}
	}
}
