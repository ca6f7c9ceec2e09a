package switching

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/internal/reference"
	"graphmcmc/kernels"
)

func decayed(lambda, decay float64, closing, connected bool) Model {
	model := activity(Switch, lambda)
	model.Decays, model.Decay, model.Closing = true, decay, closing
	if connected {
		model.Connected = EveryStep
	}
	return model
}

func startFor(degrees graph.Degrees, model Model) *Chain {
	return reference.Must(New(reference.Must(reference.Must(degrees.Realize()).Connected()), model, Tuning{}, random.New(1)))
}

func TestADecayGivesTheExactLawOfSharedPartners(t *testing.T) {
	for _, list := range []string{"3,3,3,3,3,3,3,3", "5,4,4,3,3,2,2,1", "3,3,2,2,2,2,1,1"} {
		for i, law := range [][2]float64{{4, 0}, {0.4, 0.3}, {9, 0.6}, {2, 1}} {
			for mode := range 4 {
				model := decayed(law[0], law[1], mode&1 == 1, mode&2 == 2)
				if list[2] == '3' && list[4] == '3' && mode == 0 && i%2 == 0 {
					model.Kind = Triangle
				}
				t.Run(fmt.Sprint(list, law, mode), func(t *testing.T) {
					t.Parallel()
					want, total := map[string]float64{}, 0.0
					for _, row := range reference.Table("shared-partners", "degrees", list) {
						edges := reference.Degrees(row["edges_by_partners"])
						want[fmt.Sprint([]int32(edges))] = row.Float([]string{"graphs", "connected_graphs"}[mode/2]) * reference.DecayedWeight(edges, law[0], law[1])
						total += want[fmt.Sprint([]int32(edges))]
					}
					for key := range want {
						want[key] /= total
					}
					c, counts := startFor(reference.Degrees(list), model), map[string]int64{}
					for range reference.Size(300, 4000) {
						c.Advance(1000)
						counts[fmt.Sprint(reference.NewNaive(8, c.Edges()).EdgesByPartners())]++
					}
					if err := reference.Fit(counts, want); err != nil {
						t.Error(err)
					}
				})
			}
		}
	}
}

// The second sequence has edges in two triangles, and the third one vertex on most of the edges.
func TestEachLabelledGraphAppearsAtItsDecayedRate(t *testing.T) {
	for _, list := range []string{"3,3,2,2,2,2,1,1", "4,4,3,3,2,2,2", "5,2,2,2,1,1,1"} {
		for mode := range 2 {
			t.Run(fmt.Sprint(list, mode), func(t *testing.T) {
				t.Parallel()
				degrees, model := reference.Degrees(list), decayed(3, 0.4, true, mode == 1)
				model.Focus = true
				law := reference.GraphLaw(len(degrees), degrees, func(g reference.Naive, _ int) float64 {
					_, largest := g.Extent()
					return reference.DecayedWeight(g.EdgesByPartners(), 3, 0.4) * float64(oneIf(mode == 0 || int(largest) == len(degrees)))
				})
				c, counts := startFor(degrees, model), map[uint64]int64{}
				for range reference.Size(12_000, 100_000) {
					c.Advance(300)
					counts[reference.Key(c.Edges())]++
				}
				if err := reference.Fit(counts, law); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// chanceOfDrawing sums, over every way that a closer can draw, the chance of the switch a1a2, a3a4 to a1a3, a2a4.
func chanceOfDrawing(g reference.Naive, a [4]int32, choices int) (chance float64) {
	edges := g.EdgesByPartners()
	ends := 0.0
	for _, count := range edges {
		ends += 2 * float64(count)
	}
	for turn := range 4 {
		a1, a2, a3, a4 := a[turn], a[turn^1], a[turn^2], a[turn^3]
		first := 1 / ends
		if edges[0] > 0 {
			first = first/anyEdgeOneIn + (1-1.0/anyEdgeOneIn)*float64(oneIf(g.Common(a1, a2) == 0))/float64(2*roundedUp(int(edges[0])))
		}
		chance += first / openingOneIn / ends
		for x := range g[a1] {
			if x != a2 && x != a4 && g[x][a3] {
				chance += first * (1 - 1.0/openingOneIn) / float64(max(len(g[a1])-1, choices)*max(len(g[x])-1, choices)*max(len(g[a3])-1, choices))
			}
		}
	}
	return chance
}

func TestTheHastingsRatioAndTheWeightAgreeWithANaiveGraph(t *testing.T) {
	t.Parallel()
	r := reference.Random(3)
	for i, g := range []*graph.Graph{regular(40, 3), regular(30, 12), reference.RandomGraph(r, 60, 150), skewed(80, 2), hubbed(r, 100)} {
		model := decayed(30, 0.3+0.1*float64(i), true, false)
		c := reference.Must(New(g, model, Tuning{}, random.New(1)))
		for tried := 0; tried < reference.Size(40, 400); {
			c.Advance(50)
			paths := make([]path, 1)
			paths[0].draw(&c.picks)
			c.closer.walk(paths)
			s := paths[0].swap
			a1, a2, a3, a4 := c.verticesOf(s)
			naive := reference.NewNaive(g.Order(), c.Edges())
			if a1 == a3 || a1 == a4 || a2 == a3 || a2 == a4 || naive[a1][a3] || naive[a2][a4] {
				continue
			}
			tried++
			before, there := naive.EdgesByPartners(), chanceOfDrawing(naive, [4]int32{a1, a2, a3, a4}, int(c.closer.choices))
			if most, _ := c.Known(observe.MostTrianglesOnEdge); c.Triangles() != naive.Triangles() || int(most) != len(before)-1 || len(c.closer.bare) != int(before[0]) {
				t.Fatalf("graph %d has %v edges by partners, and the chain has lost count", i, before)
			}
			for _, e := range [][2]int32{{a1, a2}, {a3, a4}, {a1, a3}, {a2, a4}} {
				naive.Toggle(e[0], e[1])
			}
			c.partners.find(s)
			forward, reverse := c.closer.secondEdge(c.partners.Entries(s))
			c.partners.try()
			forward, reverse = c.closer.firstEdges(forward, reverse)
			c.partners.undo()
			hastings := reverse / forward
			// The weights themselves would overflow.
			logRatio := 100 * math.Log(reference.DecayedWeight(naive.EdgesByPartners(), math.Pow(30, 0.01), model.Decay)/reference.DecayedWeight(before, math.Pow(30, 0.01), model.Decay))
			if back := chanceOfDrawing(naive, [4]int32{a1, a3, a2, a4}, int(c.closer.choices)); !reference.Near(hastings*there/back, 1, 1e-9) || !reference.Near(c.partners.logRatio, logRatio, 1e-8) {
				t.Fatalf("graph %d: Hastings ratio %v for %v, and change of ln w %v for %v", i, hastings, back/there, c.partners.logRatio, logRatio)
			}
		}
	}
}

// hubbed returns a sparse graph with two vertices whose rows are too long for the vector kernel.
func hubbed(r interface{ IntN(int) int }, n int) *graph.Graph {
	var edges []graph.Edge
	for v := int32(2); int(v) < n; v++ {
		for u := range int32(2) {
			if r.IntN(5) > 0 {
				edges = append(edges, graph.Edge{U: u, V: v})
			}
		}
		if v > 2 {
			edges = append(edges, graph.Edge{U: int32(2 + r.IntN(int(v-2))), V: v})
		}
	}
	return reference.Must(graph.New(n, edges, nil))
}

// One step at a time, no path is walked ahead of its turn.
func TestWalkingAheadChangesNoStep(t *testing.T) {
	t.Parallel()
	for _, g := range []*graph.Graph{regular(200, 4), skewed(3000, 2)} {
		together, singly := reference.Must(New(g, decayed(50, 0.2, true, false), Tuning{}, random.New(1))), reference.Must(New(g, decayed(50, 0.2, true, false), Tuning{}, random.New(1)))
		together.Advance(200_000)
		for range 200_000 {
			singly.Advance(1)
		}
		if !reflect.DeepEqual(together.Save(), singly.Save()) || together.Counters().Accepted < 10_000 {
			t.Errorf("on %d vertices the chains parted, or hardly moved", g.Order())
		}
	}
}

func TestARestoredClosingChainGoesOnExactly(t *testing.T) {
	t.Parallel()
	for _, g := range []*graph.Graph{regular(500, 3), skewed(6000, 3), hubbed(reference.Random(1), 200)} {
		for mode := range 4 {
			original := reference.Must(New(reference.Must(g.Connected()), decayed(200, 0.3, mode&1 == 1, mode&2 == 2), Tuning{}, random.New(1)))
			original.Advance(30_000)
			var stored bytes.Buffer
			var state State
			if err := original.Encode(gob.NewEncoder(&stored)); err != nil || gob.NewDecoder(&stored).Decode(&state) != nil {
				t.Fatal(err)
			}
			c := reference.Must(Restore(&state, Tuning{Kernels: kernels.Portable}))
			original.Advance(30_000)
			c.Advance(30_000)
			if !reflect.DeepEqual(c.Save(), original.Save()) || slices.Equal(c.edgeList(), state.Edges) || c.Triangles() != observe.Triangles(reference.Must(c.Graph())) {
				t.Errorf("mode %d on %d vertices went another way", mode, g.Order())
			}
		}
	}
}

func TestAnchorsHoldJustTheSwitchesThatDisconnect(t *testing.T) {
	t.Parallel()
	r, held := reference.Random(4), 0
	for range 100 {
		n := 6 + r.IntN(100)
		degrees := make(graph.Degrees, n)
		for v := range degrees {
			degrees[v] = 2
		}
		for range r.IntN(n / 2) {
			if u, v := r.IntN(n), r.IntN(n); degrees[u] > 1 && degrees[v] < 4 {
				degrees[u] -= int32(2*r.IntN(2) - 1)
				degrees[v]++
			}
		}
		if degrees.Validate() != nil {
			continue
		}
		c, picks := startFor(degrees, Model{Connected: EveryStep}), random.New(2)
		for range 1000 {
			c.picker.draw(&picks, c.queue[:1])
			s := c.queue[0]
			a1, a2, a3, a4 := c.rows.ends(s)
			if _, valid := c.rows.change(a1, a2, a3, a4); !valid || kernels.Overlapping(a1.Key(), a2.Key(), a3.Key(), a4.Key()) {
				continue
			}
			c.rows.apply(s)
			want := c.guard.connected()
			held += oneIf(!want)
			if c.guard.keeps(s) != want || !c.guard.connected() {
				t.Fatalf("%v: a fresh check says %v", degrees, want)
			}
		}
	}
	if held < 1000 {
		t.Errorf("only %d switches were held", held)
	}
}
