package simulation

// In the cases here the switch has no diagonal, its vertices have no common
// neighbour, and none of them is on a triangle. All but IXa plant a triangle,
// use it, and take it out again.

// A planting is a switch that makes a triangle on v and r1, as in Lemma 2.2. The
// three r are neighbours of v, and w1 are the vertices that may follow r1.
type planting struct {
	*Graph
	v, r1, r2, r3 int32
	w1            []int32
}

// byCycle returns the switch for a shortest cycle of this length through r1, v and r2.
func (p planting) byCycle(length int) (s Switch, possible bool) {
	w2 := p.others(p.r2, p.v)
	switch length {
	case 4:
		w, found := p.common(p.w1, p.r2)
		return Switch{p.v, p.r3, w, p.r2}, found
	case 5:
		for _, w := range w2 {
			if w1, found := p.common(p.w1, w); found && !p.adjacent(w, p.r3) {
				return Switch{p.v, p.r3, w1, w}, true
			}
		}
		return s, false
	}
	return Switch{p.r1, p.w1[0], p.r2, w2[0]}, true
}

// highDegree is case VII.
func (g *Graph) highDegree(s Switch) (Path, bool) {
	r := g.outside(s[0], s)
	if len(r) < 3 {
		return Path{}, false
	}
	for length := 4; ; length++ {
		for _, i := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}} {
			p := planting{g, s[0], r[i[0]], r[i[1]], r[i[2]], g.others(r[i[0]], s[0])}
			if plant, possible := p.byCycle(length); possible {
				return Path{"VII", length, round(plant, detour(s, p.r1)...)}, true
			}
		}
	}
}

// From here on all four vertices have degree 3.

// nearbyEdge is case VIIIa: an edge joins A_1 to A_3.
func (g *Graph) nearbyEdge(s Switch) (Path, bool) {
	u1, v1, found := g.edgeBetween(g.outside(s[0], s), g.outside(s[2], s))
	if !found {
		return Path{}, false
	}
	u2 := g.others(s[0], s[1], u1)[0]
	return Path{Case: "VIIIa", Switches: round(Switch{s[0], u2, v1, s[2]}, detour(s, u1)...)}, true
}

// nearbyPath is case VIIIb: a path of two edges joins A_1 to A_3.
func (g *Graph) nearbyPath(s Switch) (Path, bool) {
	for _, u1 := range g.outside(s[0], s) {
		if w, v1, found := g.edgeBetween(g.outside(u1, s), g.outside(s[2], s)); found {
			u2 := g.others(s[0], s[1], u1)[0]
			return Path{Case: "VIIIb", Switches: round(Switch{s[0], u2, w, v1}, detour(s, u1)...)}, true
		}
	}
	return Path{}, false
}

// farApart is case IX.
func (g *Graph) farApart(s Switch) Path {
	a1, a3, us := s[0], s[2], g.outside(s[0], s)
	// Breaking a triangle at u and w joins u to a3, and the switch then makes the triangle u a1 a3.
	borrow := func(u, w int32) []Switch { return round(Switch{u, w, a3, g.outside(a3, s)[0]}, s) }
	for _, u := range us {
		if _, w2, found := g.edgeBetween(g.others(u, a1), g.others(u, a1)); found {
			return Path{Case: "IXa", Switches: borrow(u, w2)}
		}
	}
	u1, u2, ws := us[0], us[1], g.others(us[0], a1)[:2]
	plantings := []planting{{g, u1, a1, ws[0], ws[1], us[1:]}, {g, u1, a1, ws[1], ws[0], us[1:]}}
	for length := 4; ; length++ {
		// A 5-cycle that could not be used has its far vertex z adjacent to both of ws.
		if z, found := g.common(g.others(u2, a1), ws[0]); found && length == 6 {
			return Path{Case: "IXc", Switches: round(Switch{u1, ws[1], z, u2}, borrow(u1, z)...)}
		}
		for _, p := range plantings {
			if plant, possible := p.byCycle(length); possible {
				return Path{"IXb", length, round(plant, detour(s, u1)...)}
			}
		}
	}
}
