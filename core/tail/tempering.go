package tail

import (
	"cmp"
	"math"
	"slices"

	"graphmcmc/core/stats"
	"graphmcmc/core/weight"
)

const (
	surveyCrossings = 40
	// A survey of a value that hardly varies, and any survey at all, end after this many sweeps.
	stillSweeps, longestSurvey = 1 << 7, 1 << 15
	// A new rung moves the mean by about this many deviations, and 1/T by no more than the limit.
	rungDeviations, longestRung = 1.2, 2
	// A rung is tried closer while it overlaps less than the first, and ends the ladder below the second.
	goodOverlap, leastOverlap = 0.15, 0.005
	rungRetries               = 4
	// The ladder ends at a rung with this share at the end of the range.
	arrivedShare = 0.2
)

// A survey watches a walker under fixed weights, over doubling stretches, until
// it goes to and fro through its own histogram.
type survey struct {
	Length, Strides int64 // of this stretch, and so far
	Tally           tally
	Values          stats.Histogram // of the last whole stretch
	Retries         int             // times that this rung has been moved closer
}

func (s *space) newSurvey(w *window) *survey {
	w.Strides = 256
	return &survey{Length: max(4*s.Sweep, 1024)}
}

// survey takes in a batch. It reports whether the survey is over and, if so, whether it went well.
func (s *space) survey(w *window, v *survey, batch tally) (over, mixed bool) {
	v.Tally.add(batch)
	v.Strides += w.Strides
	if v.Strides < v.Length {
		return false, false
	}
	wasCrossable, crossings := w.crossable(), v.Tally.Crossings
	v.Values = s.byValue(v.Tally.Counts)
	w.Values = Range{v.Values.Quantile(0.01), v.Values.Quantile(0.99)}
	w.Marks = Range{v.Values.Quantile(0.2), v.Values.Quantile(0.8)}
	if !w.crossable() {
		w.Marks = Range{v.Values.Quantile(0.03), v.Values.Quantile(0.97)}
	}
	w.Trip = float64(s.Sweep)
	mixed = crossings >= surveyCrossings
	if mixed {
		w.Trip = 2 * float64(v.Strides) / float64(crossings)
	}
	mixed = mixed || !wasCrossable && !w.crossable() && v.Length >= stillSweeps*s.Sweep
	v.Length, v.Strides, v.Tally = 2*v.Length, 0, tally{}
	return mixed || v.Length > max(longestSurvey*s.Sweep, longestStage/16), mixed
}

// pull returns how hard a window draws its walker outwards, which is |1/T|.
func (w *window) pull() float64 { return math.Abs(w.Weights.SlopeAbove) }

// temperatureOf returns the temperature that pulls so hard towards a side.
func temperatureOf(pull float64, side int) float64 { return float64(1-2*side) / pull }

// givenTemperatures returns the user's for one side, from the bulk outwards.
func (s *space) givenTemperatures(side int) []float64 {
	given := slices.DeleteFunc(slices.Clone(s.Temperatures), func(t float64) bool { return (t < 0) != (side == high) })
	slices.SortFunc(given, func(a, b float64) int { return cmp.Compare(math.Abs(b), math.Abs(a)) })
	return slices.Compact(given)
}

// climb extends one side of the ladder, whose last rung has been surveyed.
func (p *pilot) climb(side int) error {
	row := p.outwards(side)
	last := row[len(row)-1]
	if len(p.Temperatures) > 0 {
		if given := p.givenTemperatures(side); len(row) <= len(given) {
			return p.addRung(last, side, given[len(row)-1], 0)
		}
		p.Closed[side] = true
		return nil
	}
	if len(row) > 1 {
		inner := row[len(row)-2]
		overlap := last.Survey.Values.Overlap(inner.Survey.Values)
		if (overlap < goodOverlap || last.Failed) && last.Survey.Retries < rungRetries {
			p.drop(side)
			return p.addRung(inner, side, temperatureOf((inner.Window.pull()+last.Window.pull())/2, side), last.Survey.Retries+1)
		}
		if overlap < leastOverlap || last.Failed {
			p.drop(side)
			p.Closed[side] = true
			return nil
		}
	}
	// Where pulling harder finds nothing new, the values have run out or are out of reach.
	values := last.Window.Values
	stuck := len(row) > 4 && values[low] == values[high] && values == row[len(row)-4].Window.Values
	arrived := beyond(last.Survey.Values.Quantile([2]float64{arrivedShare, 1 - arrivedShare}[side]), p.wanted[side], side)
	if stuck || arrived || len(row) > mostWindows {
		p.Closed[side], p.Complete[side] = true, stuck || arrived
		if stuck {
			p.trim(side)
		}
		return nil
	}
	_, sd := last.Survey.Values.MeanSD()
	return p.addRung(last, side, temperatureOf(last.Window.pull()+min(rungDeviations/sd, longestRung), side), 0)
}

func (p *pilot) addRung(inner *trial, side int, temperature float64, retries int) error {
	weights, err := weight.Boltzmann(temperature)
	if err != nil {
		return err
	}
	w := &window{Place: inner.Window.Place + outward(side), Kind: boltzmann, Temperature: temperature, Weights: weights}
	t := &trial{Window: w, Survey: p.newSurvey(w)}
	t.Survey.Retries = retries
	return p.add(t, side)
}

// trim drops the rungs that pull harder than is needed for the furthest value met.
// They would add nothing but walkers that cannot move.
func (p *pilot) trim(side int) {
	row, met := p.outwards(side), Range{math.MaxInt64, math.MinInt64}
	for _, t := range row {
		met = met.including(t.Survey.Values.Quantile(float64(side)))
	}
	share := func(t *trial) float64 {
		return min(float64(t.Survey.Values[met[side]])/float64(t.Survey.Values.Total()), arrivedShare)
	}
	best := slices.MaxFunc(row, func(a, b *trial) int { return cmp.Compare(share(a), share(b)) })
	for range len(row) - 1 - slices.Index(row, best) {
		p.drop(side)
	}
}

// chooseRenewals has each rung renewed from the nearest one that shares none of its
// values, or else from simple sampling.
func chooseRenewals(windows []*window) {
	for k, w := range windows {
		for inner := w; w.Kind == boltzmann && inner.Kind != simple && inner.Values.meets(w.Values); {
			w.Renewal++
			inner = windows[k-w.Renewal*outward(w.side())]
		}
	}
}
