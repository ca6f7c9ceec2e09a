package exact

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/simulation"
	"graphmcmc/core/switching"
	"graphmcmc/core/weight"
	"graphmcmc/internal/reference"
)

func TestCountsByTriangles(t *testing.T) {
	t.Parallel()
	want := map[string]map[int64]string{}
	for _, row := range reference.Table("triangles") {
		if want[row["degrees"]] == nil {
			want[row["degrees"]] = map[int64]string{}
		}
		want[row["degrees"]][row.Int("triangles")] = row["graphs"]
	}
	for list, counts := range want {
		degrees := reference.Degrees(list)
		slices.Sort(degrees)
		slices.Reverse(degrees)
		if got, err := countByTriangles(t.Context(), degrees, nil, nil); err != nil || fmt.Sprint(got) != fmt.Sprint(counts) {
			t.Errorf("%s: got %v, %v, want %v", list, got, err, counts)
		}
	}
	if r := reference.Must(Degrees(t.Context(), reference.Must(graph.Regular(10, 3)), Config{})); r.States.Int64() != 11_180_820 || r.Skipped == "" {
		t.Errorf("%v cubic graphs on 10 vertices", r.States)
	}
}

func TestChainsMatchTheirTable(t *testing.T) {
	t.Parallel()
	for _, row := range reference.Table("chains") {
		degrees, c := reference.Degrees(row["degrees"]), Config{Lambda: row.Float("lambda")}
		if err := c.Chain.UnmarshalText([]byte(row["chain"])); err != nil {
			t.Fatal(err)
		}
		if row["cutoff"] == "paper" {
			c.Cutoff = new(graph.Nu(len(degrees)))
		}
		r, time := reference.Must(Degrees(t.Context(), degrees, c)), "never"
		if r.MixingTime != nil {
			time = fmt.Sprint(*r.MixingTime)
		}
		got := fmt.Sprintf("%v %d %.9f %s %.9f", r.States, *r.Classes, *r.SecondEigenvalue, time, *r.MoveRate)
		if want := fmt.Sprintln(row["states"], row["classes"], row["second_eigenvalue"], row["mixing_time"], row["move_rate"]); got+"\n" != want {
			t.Errorf("%v: got %s", row, got)
		}
		if r.MixingTime != nil && !(r.MixingBound.Defined() && float64(*r.MixingTime) <= float64(*r.MixingBound)) {
			t.Errorf("%v: the bound of Eq. 5 is only %v", row, *r.MixingBound)
		}
	}
}

// The 70 cubic graphs on 6 vertices are 10 of K(3,3) and 60 prisms, with two
// triangles each. Switches join K(3,3) to prisms, and prisms to each other.
func TestComparisonsOnSixVertices(t *testing.T) {
	r := reference.Must(Degrees(t.Context(), reference.Must(graph.Regular(6, 3)), Config{Chain: switching.Triangle, Lambda: 2}))
	near := func(got any, want float64) bool { return fmt.Sprintf("%.9f", got) == fmt.Sprintf("%.9f", want) }
	first, second := r.Comparisons[0], r.Comparisons[1]
	if !near(r.Z, 250) || !near(first.Gap, 250.0/70) || !near(first.Ratio, 1.12*1.12) || !near(second.Gap, 4) ||
		second.Length != 2 || second.Load < 2 || second.LoadBound != 20*9*(36+9) {
		t.Errorf("got Z = %v and %+v", r.Z, r.Comparisons)
	}
}

func TestDiameterMatchesItsTable(t *testing.T) {
	t.Parallel()
	for _, n := range []int{6, 8} {
		r, want := reference.Must(ER(t.Context(), ensemble.ER{N: n, C: 0.6}, observe.Diameter)), reference.DiameterLaw(n, 0.6, math.Inf(1))
		if len(r.Law) != n || r.States != 1<<(n*(n-1)/2) {
			t.Errorf("n = %d: got %d values from %d graphs", n, len(r.Law), r.States)
		}
		for _, p := range r.Law {
			if !reference.Near(p.P/want[p.Value], 1, 1e-10) || !reference.Near(p.Log10P, math.Log10(want[p.Value]), 1e-10) {
				t.Errorf("n = %d: got %+v, want %v", n, p, want[p.Value])
			}
		}
	}
}

func TestLargeSpacesAreRefusedWithTheirSize(t *testing.T) {
	for _, n := range []int{24, 100} {
		degrees := reference.Must(graph.Regular(n, 3))
		_, err := Degrees(t.Context(), degrees, Config{})
		// The configuration model's count, of which a share e^−2 are simple.
		logFactorial := func(x int) float64 { l, _ := math.Lgamma(float64(x + 1)); return l }
		want := (logFactorial(3*n) - logFactorial(3*n/2) - float64(3*n/2)*math.Ln2 - float64(n)*math.Log(6) - 2) / math.Ln10
		if large, ok := errors.AsType[*TooLargeError](err); !ok || !reference.Near(large.Log10Graphs, want, 1) {
			t.Errorf("n = %d: got %v, want about 10^%.1f", n, err, want)
		}
	}
}

func TestEverySwitchOfEverySmallGraphIsSimulated(t *testing.T) {
	t.Parallel()
	cases := map[string]bool{}
	for n := 4; n <= reference.Size(7, 8); n++ {
		e := enumeration{n: n, budget: math.Inf(1), ctx: t.Context()}
		e.visit = func(int, *big.Int) {
			if g := reference.Must(graph.New(n, e.edges(), nil)); slices.Min(g.Degrees()) >= 3 {
				prepared := simulation.NewGraph(g)
				for s := range reference.Switches(g) {
					path := reference.Must(prepared.Path(s))
					if cases[path.Case] = true; !reference.Simulates(g, s, path.Switches) {
						t.Fatalf("%v in %v: %+v", s, g.Edges(), path)
					}
				}
			}
		}
		e.run(1)
	}
	for _, name := range reference.Size([]string{"I", "III", "V", "VI"}, []string{"I", "II", "III", "IVa", "V", "VI"}) {
		if !cases[name] {
			t.Errorf("case %s was not among %v", name, cases)
		}
	}
}

func TestComponentsAndCoresMatchEveryGraph(t *testing.T) {
	const n, c = 5, 2.0
	for _, o := range []observe.Observable{"components", "core"} {
		want := map[int64]float64{}
		for edges := range reference.Graphs(n, nil) {
			want[reference.NewNaive(n, slices.Values(edges)).Value(o)] += math.Pow(c/n, float64(len(edges))) * math.Pow(1-c/n, float64(10-len(edges)))
		}
		law := reference.Must(ER(t.Context(), ensemble.ER{N: n, C: c}, o)).Law
		if len(law) != n || slices.ContainsFunc(law, func(p Point) bool { return !reference.Near(p.P, want[p.Value], 1e-12) }) {
			t.Errorf("%v: got %v, want %v", o, law, want)
		}
	}
}

func TestADecayMatchesTheTableOfSharedPartners(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"5,4,4,3,3,2,2,1", "3,3,2,2,2,2,1,1", "3,3,3,3,3,3,3,3"}[:reference.Size(1, 3)] {
		for _, law := range [][2]float64{{4, 0}, {0.4, 0.3}, {9, 0.6}, {2, 1}} {
			r := reference.Must(Degrees(t.Context(), reference.Degrees(list), Config{Lambda: law[0], Decay: &law[1], Epsilon: 0.9}))
			want := reference.DecayedLaw(list, "graphs", law[0], law[1])
			if len(r.Law) != len(want) || slices.ContainsFunc(r.Law, func(p Point) bool { return !reference.Near(p.P, want[p.Value], 1e-12) }) {
				t.Errorf("%s at %v: got %v, want %v", list, law, r.Law, want)
			}
		}
	}
}

// K4 with one more edge has six edges in two triangles each. With one graph, Z is its weight.
func TestADecayWeighsTheOnlyGraph(t *testing.T) {
	r := reference.Must(Degrees(t.Context(), reference.Degrees("4,3,3,3,1"), Config{Lambda: 2, Decay: new(0.5)}))
	if !reference.Near(float64(r.Z), 8, 1e-12) {
		t.Errorf("Z is %v", r.Z)
	}
}

// A switch is accepted by the change of the decayed weight, so the chain moves as often as the matrix says.
func TestTheMatrixOfADecayedChainHasItsMoveRate(t *testing.T) {
	t.Parallel()
	const steps = 2_000_000
	degrees := reference.Degrees("5,4,4,3,3,2,2,1")
	r := reference.Must(Degrees(t.Context(), degrees, Config{Lambda: 9, Decay: new(0.2)}))
	model := switching.Model{Weights: reference.Must(weight.Activity(9, 1<<62)), Decays: true, Decay: 0.2}
	c := reference.Must(switching.New(reference.Must(degrees.Realize()), model, switching.Tuning{}, random.New(1)))
	c.Advance(steps)
	// The rate has a standard error of about 0.0002.
	if got := float64(c.Counters().Accepted) / steps; !reference.Near(got, *r.MoveRate, 0.0015) {
		t.Errorf("the chain moved in %v of its steps, and the matrix says %v", got, *r.MoveRate)
	}
}
