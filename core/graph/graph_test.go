package graph_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/internal/reference"
)

// Every sequence on up to 6 vertices is checked against a list of all graphs.
func TestDegreesAgainstEnumeration(t *testing.T) {
	for n := 1; n <= 6; n++ {
		graphs, triangles := map[string]int{}, map[string]int64{}
		for edges := range reference.Graphs(n, nil) {
			key := fmt.Sprint(reference.Must(graph.New(n, edges, nil)).Degrees())
			graphs[key]++
			triangles[key] = reference.NewNaive(n, slices.Values(edges)).Triangles()
		}
		degrees := make(graph.Degrees, n)
		for code := range int(math.Pow(float64(n), float64(n))) {
			for v := range degrees {
				degrees[v], code = int32(code%n), code/n
			}
			key := fmt.Sprint(degrees)
			g, err := degrees.Realize()
			if (err == nil) != (graphs[key] > 0) {
				t.Fatalf("%v has %d graphs, and Realize says %v", degrees, graphs[key], err)
			} else if err != nil {
				continue
			}
			if simple := reference.Must(graph.New(n, g.Edges(), nil)); !slices.Equal(simple.Degrees(), degrees) {
				t.Fatalf("%v was realised as %v", degrees, g.Edges())
			}
			if count, unique := degrees.Unique(); unique != (graphs[key] == 1) || unique && count != triangles[key] {
				t.Fatalf("%v has %d graphs, and Unique says %d, %v", degrees, graphs[key], count, unique)
			}
		}
	}
}

func TestValidateNamesTheCondition(t *testing.T) {
	for degrees, cause := range map[string]string{"1,2,3": "degree 3", "2,0,0": "k = 1", "3,3,1,1": "k = 2", "1,1,1": "odd", "-1,1": "negative"} {
		if err := reference.Degrees(degrees).Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q in it", degrees, err, cause)
		}
	}
}

func TestTheoryAgainstCounting(t *testing.T) {
	r := reference.Random(1)
	for range 100 {
		g := reference.RandomGraph(r, 3+r.IntN(20), 1+r.IntN(60))
		var apart, meeting int64
		for i, e := range g.Edges() {
			for _, f := range g.Edges()[:i] {
				if e.U == f.U || e.U == f.V || e.V == f.U || e.V == f.V {
					meeting++
				} else {
					apart++
				}
			}
		}
		if got := g.Degrees().Theory(); got.Pairs.Int64() != apart || got.M2.Int64() != 2*meeting {
			t.Fatalf("a(d) = %v and M2 = %v, want %d and %d", got.Pairs, got.M2, apart, 2*meeting)
		}
	}
	if cubic := reference.Must(graph.Regular(1000, 3)).Theory(); !reference.Near(cubic.Mu, 4.0/3, 1e-12) || !reference.Near(cubic.Nu, 3.574, 1e-3) {
		t.Errorf("cubic graphs on 1,000 vertices have μ = %v and ν = %v", cubic.Mu, cubic.Nu)
	}
}

// The paper's Lemma 4.6 would have M2 < M here.
func TestStarMeetsTheConditionOnM2(t *testing.T) {
	conditions := graph.Degrees{3, 1, 1, 1}.Theory().Conditions(1)
	if i := slices.IndexFunc(conditions, func(c graph.Condition) bool { return c.Statement == "M2 ≥ M" }); !conditions[i].Holds {
		t.Errorf("got %+v", conditions[i])
	}
}

func TestSimplifyCountsWhatItDrops(t *testing.T) {
	arcs := []graph.Edge{{U: 0, V: 1}, {U: 1, V: 0}, {U: 0, V: 1}, {U: 2, V: 2}, {U: 2, V: 1}}
	if _, err := graph.New(4, arcs, nil); err == nil {
		t.Error("New accepted a graph that is not simple")
	}
	g, dropped, err := graph.Simplify(4, arcs, nil)
	if err != nil || dropped != (graph.Dropped{Loops: 1, Repeats: 1, Opposites: 1}) || !slices.Equal(g.Degrees(), graph.Degrees{1, 2, 1, 0}) {
		t.Errorf("got %v, %+v, %v", g, dropped, err)
	}
}
