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
