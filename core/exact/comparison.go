package exact

import (
	"math"
	"slices"

	"graphmcmc/core/graph"
	"graphmcmc/core/simulation"
	"graphmcmc/core/stats"
)

// A Comparison holds the four factors of the paper's Theorem 1.4, by which one
// chain's congestion may exceed that of a chain that it simulates.
type Comparison struct {
	Chain     string     `json:"chain"`
	Simulates string     `json:"simulates"`
	Length    int        `json:"l"`                 // ℓ(Σ), the longest simulation path
	Load      int        `json:"b"`                 // B(Σ), the most paths through one transition
	LoadBound int64      `json:"b_bound,omitempty"` // of Lemma 3.1
	Gap       stats.Real `json:"d"`                 // the simulation gap
	Ratio     stats.Real `json:"r"`                 // the stationary ratio
}

// compare returns the comparison in the proof of Theorem 1.1 and, if the degrees
// allow, that in the proof of Theorem 1.3. Both are under the law π.
func compare(s *space, logPi []float64) []Comparison {
	if len(s.states) == 1 {
		return nil
	}
	// The flow along a switch is proportional to the lesser probability of its ends.
	leastFlow, mostFlow, leastTriangleFlow := math.Inf(1), math.Inf(-1), math.Inf(1)
	for x, moves := range s.moves {
		for _, m := range moves {
			flow := min(logPi[x], logPi[m.to])
			leastFlow, mostFlow = min(leastFlow, flow), max(mostFlow, flow)
			if m.triangle {
				leastTriangleFlow = min(leastTriangleFlow, flow)
			}
		}
	}
	logUniform := -math.Log(float64(len(s.states)))
	all := []Comparison{{
		Chain: "weighted switch", Simulates: "uniform switch", Length: 1, Load: 1,
		Gap: stats.Real(math.Exp(logUniform - leastFlow)), Ratio: stats.Real(math.Exp(2 * (slices.Max(logPi) - logUniform))),
	}}
	if least, most := s.degrees.Range(); least >= 3 {
		square := int64(most * most)
		c := Comparison{
			Chain: "triangle", Simulates: "weighted switch", LoadBound: 20 * square * (2*s.degrees.Sum() + square),
			Gap: stats.Real(math.Exp(mostFlow - leastTriangleFlow)), Ratio: 1,
		}
		c.Length, c.Load = s.congestion()
		all = append(all, c)
	}
	return all
}

// congestion returns ℓ(Σ) and B(Σ). Each triangle switch is its own path, and carries that one too.
func (s *space) congestion() (length, load int) {
	length = 1
	loads := map[[2]int32]int{}
	for x, moves := range s.moves {
		var prepared *simulation.Graph
		for _, m := range moves {
			if m.triangle {
				continue
			}
			if prepared == nil {
				g, _ := graph.New(len(s.degrees), s.edges[x], nil) // The enumeration's graphs are simple.
				prepared = simulation.NewGraph(g)
			}
			path, _ := prepared.Path(m.asSwitch()) // The move is a valid switch, and the degrees are 3 or more.
			from := int32(x)
			for _, w := range path.Switches {
				to := s.index[s.states[from].after(w)]
				loads[[2]int32{from, to}]++
				load, from = max(load, loads[[2]int32{from, to}]), to
			}
			length = max(length, len(path.Switches))
		}
	}
	return length, load + 1
}
