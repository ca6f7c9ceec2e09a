package tail

import "slices"

// An Impossibility is values that no graph has, and why.
type Impossibility struct {
	Values []Range `json:"values"`
	Reason string  `json:"reason"`
}

// NotFound returns the values that were never met, and are not known to be impossible.
func (r *Result) NotFound() (ranges []Range) {
	proven := map[int64]bool{}
	for _, impossible := range r.Impossible {
		for _, x := range within(impossible.Values) {
			proven[x] = true
		}
	}
	for _, x := range within(r.NeverMet) {
		if !proven[x] {
			ranges = extend(ranges, x)
		}
	}
	return ranges
}

func within(ranges []Range) (values []int64) {
	for _, r := range ranges {
		for x := r[low]; x <= r[high]; x++ {
			values = append(values, x)
		}
	}
	return values
}

// extend adds a value to ascending ranges.
func extend(ranges []Range, x int64) []Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last][high] == x-1 {
		ranges[last][high] = x
		return ranges
	}
	return append(ranges, Range{x, x})
}

// missing sorts the wanted values that have no estimate. Those that are impossible are never met too.
func (j *job) missing(e *estimate) (unreached, neverMet []Range, impossible []Impossibility) {
	met, reach := j.pilot.met(), j.attained()
	for value := range e.seen {
		met[value] = true
	}
	for value := range met {
		reach = reach.including(value)
	}
	// A side has been searched to its end only if the furthest value known there has an estimate.
	for side, complete := range j.pilot.Complete {
		estimated := slices.ContainsFunc(e.points, func(p Point) bool { return p.Value == reach[side] })
		if !complete || e.troubles[side] != "" || !estimated && j.wanted.holds(reach[side]) {
			reach[side] = j.bounds[side]
		}
	}
	unreached, neverMet, impossible = []Range{}, []Range{}, []Impossibility{}
	points, covered := e.points, e.covered()
	for x := j.wanted[low]; x <= j.wanted[high]; x++ {
		if len(points) > 0 && points[0].Value == x {
			points = points[1:]
			continue
		}
		passed := len(points) > 0 && len(points) < len(e.points) || covered.holds(x) && len(e.points) > 0 && (j.grid || e.passes(x))
		switch possible, reason := j.judge(x); {
		case reason != "":
			neverMet, impossible = extend(neverMet, x), addImpossible(impossible, x, reason)
		case met[x] || possible || reach.holds(x) && !passed || j.grid && e.troubles[high] != "":
			unreached = extend(unreached, x)
		default:
			neverMet = extend(neverMet, x)
		}
	}
	return unreached, neverMet, impossible
}

func addImpossible(list []Impossibility, x int64, reason string) []Impossibility {
	i := slices.IndexFunc(list, func(known Impossibility) bool { return known.Reason == reason })
	if i < 0 {
		i, list = len(list), append(list, Impossibility{Reason: reason})
	}
	list[i].Values = extend(list[i].Values, x)
	return list
}

// covered returns the values that the used windows are there to sample.
func (e *estimate) covered() Range {
	if e.used[low] > e.used[high] {
		return Range{1, 0}
	}
	return Range{e.windows[e.used[low]].Values[low], e.windows[e.used[high]].Values[high]}
}

// passes reports whether the used windows met values on both sides of x.
func (e *estimate) passes(x int64) bool {
	return e.cells[0] < e.space.cells.First(x) && e.space.cells.First(x) < e.cells[len(e.cells)-1]
}
