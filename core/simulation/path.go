// Package simulation simulates any switch by at most five triangle switches, in
// a graph of minimum degree 3. It is the construction of Theorem 2.1 of Cooper,
// Dyer and Greenhill, "Triangle processes on graphs with given degree sequence".
//
// Where the paper leaves a choice, the least vertex is taken, so each switch has
// one path however it is written. docs/exact.md lists the cases, and where they
// differ from the paper's text.
package simulation

import (
	"fmt"
	"slices"
)

// A Path is a sequence of triangle switches with the effect of one switch.
type Path struct {
	// Case is the paper's, from I to IX, with its subcase if it has any: IVa,
	// IVb, VIIIa, VIIIb, IXa, IXb and IXc.
	Case string
	// Cycle is the paper's ℓ where Lemma 2.2 planted a triangle, with 6 for any
	// length from 6 up, and otherwise 0.
	Cycle    int
	Switches []Switch
}

// Path returns the simulation path of a switch.
func (g *Graph) Path(s Switch) (Path, error) {
	if err := g.check(s); err != nil {
		return Path{}, err
	}
	cases := []func(Switch) (Path, bool){
		g.direct, g.throughDiagonals, g.besideDiagonal, g.besideTriangle, g.twins, g.highDegree, g.nearbyEdge, g.nearbyPath,
	}
	labellings := s.labellings()
	for _, try := range cases {
		for _, s := range labellings {
			if path, applies := try(s); applies {
				return path, nil
			}
		}
	}
	return g.farApart(labellings[0]), nil
}

func (g *Graph) check(s Switch) error {
	for i, v := range s {
		if v < 0 || int(v) >= len(g.rows) || slices.Contains(s[:i], v) {
			return fmt.Errorf("a switch needs four different vertices of the graph")
		}
	}
	for i, pair := range [4][2]int32{{s[0], s[1]}, {s[2], s[3]}, {s[0], s[2]}, {s[1], s[3]}} {
		if present := g.adjacent(pair[0], pair[1]); present != (i < 2) {
			return fmt.Errorf("a switch a1,a2,a3,a4 replaces the edges a1a2 and a3a4 by a1a3 and a2a4, and here %q to %q is %s",
				g.source.Name(pair[0]), g.source.Name(pair[1]), map[bool]string{true: "an edge already", false: "not an edge"}[present])
		}
	}
	if _, direct := g.direct(s); direct {
		return nil
	} else if _, direct := g.direct(Switch{s[3], s[2], s[1], s[0]}); direct {
		return nil
	}
	// The construction goes no further than this from the switch.
	for _, a := range s {
		for _, u := range append(g.others(a), a) {
			for _, v := range append(g.others(u), u) {
				if len(g.rows[v]) < 3 {
					return fmt.Errorf("the theorem needs every degree to be 3 or more, and %q, near the switch, has degree %d", g.source.Name(v), len(g.rows[v]))
				}
			}
		}
	}
	return nil
}

// direct is case I: the switch makes or breaks a triangle itself.
func (g *Graph) direct(s Switch) (Path, bool) {
	a1 := g.outside(s[0], s)
	_, breaks := g.common(a1, s[1])
	_, makes := g.common(a1, s[2])
	return Path{Case: "I", Switches: []Switch{s}}, breaks || makes
}

// throughDiagonals is cases II and III: a1 and a4 have a common neighbour, so
// adding or removing that diagonal is a triangle switch.
func (g *Graph) throughDiagonals(s Switch) (Path, bool) {
	a1, a2, a3, a4 := s[0], s[1], s[2], s[3]
	if _, shared := g.common(g.outside(a1, s), a4); !shared || g.adjacent(a1, a4) != g.adjacent(a2, a3) {
		return Path{}, false
	}
	in, out := Switch{a1, a2, a4, a3}, Switch{a1, a4, a3, a2}
	if g.adjacent(a1, a4) {
		return Path{Case: "III", Switches: []Switch{out, in}}, true
	}
	return Path{Case: "II", Switches: []Switch{in, out}}, true
}

// detour makes the switch in two, by lending the edge from a1 to u to a4.
func detour(s Switch, u int32) []Switch {
	return []Switch{{s[0], u, s[2], s[3]}, {u, s[3], s[0], s[1]}}
}

// lendable returns A_1 less A_4.
func (g *Graph) lendable(s Switch) []int32 {
	return slices.DeleteFunc(g.outside(s[0], s), func(u int32) bool { return g.adjacent(s[3], u) })
}

// besideDiagonal is the first part of case IV: the detour makes and breaks the triangle a1a2a3.
func (g *Graph) besideDiagonal(s Switch) (Path, bool) {
	if us := g.lendable(s); g.adjacent(s[1], s[2]) && len(us) > 0 {
		return Path{Case: "IVa", Switches: detour(s, us[0])}, true
	}
	return Path{}, false
}

// besideTriangle is the second part: the detour breaks and makes a triangle at a1.
func (g *Graph) besideTriangle(s Switch) (Path, bool) {
	u, _, found := g.edgeBetween(g.lendable(s), g.outside(s[0], s))
	return Path{Case: "IVb", Switches: detour(s, u)}, found
}

// round puts some switches between another and its inverse.
func round(first Switch, inner ...Switch) []Switch {
	return slices.Concat([]Switch{first}, inner, []Switch{first.inverse()})
}

// twins is cases V and VI: the diagonal a1a4 is alone, and by now A_2 = A_3.
func (g *Graph) twins(s Switch) (Path, bool) {
	a1, a2, a3, a4 := s[0], s[1], s[2], s[3]
	if !g.adjacent(a1, a4) {
		return Path{}, false
	}
	shared := g.outside(a2, s)
	if u, v, found := g.edgeBetween(shared, shared); found {
		// With the diagonal out of the way, this is case II.
		return Path{Case: "V", Switches: round(Switch{a1, a4, u, v}, Switch{a1, a2, a4, a3}, Switch{a1, a4, a3, a2})}, true
	}
	// Parting u from a3 makes the triangle a2uv, and leaves u to be lent.
	u, v := shared[0], shared[1]
	return Path{Case: "VI", Switches: round(Switch{u, a3, v, g.outside(v, s)[0]}, detour(Switch{a2, a1, a4, a3}, u)...)}, true
}
