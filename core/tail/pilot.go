package tail

import (
	"math"
	"slices"

	"graphmcmc/core/random"
	"graphmcmc/internal/session"
)

// Labels of the random streams that a seed gives.
const (
	pilotStream = iota
	replicaStream
	scoutStream
	directStream
)

const (
	// The last window on a side looks this many sweeps for a further value, or the
	// second number if a graph is known to lie out there.
	searchSweeps, knownSearchSweeps = 1 << 12, 1 << 17
	// A window that has finished still walks once in this many ticks, to have walkers to exchange.
	restTicks = 8
)

// A pilot lays out the windows from the bulk outwards, and finds their weights.
// Nothing in it depends on the clock.
type pilot struct {
	*space
	pilotState
}

type pilotState struct {
	Trials       []*trial
	Team         team
	Ticks, Steps int64
	Midway       bool // whether a tick has been halted
	// By side: whether more windows may come, and whether they reach as far as the
	// wanted values seem to go.
	Closed, Complete [2]bool
}

// A trial is a window in the making. It has a survey or a learner.
type trial struct {
	Window       *window
	Survey       *survey
	Learner      *learner
	Done, Failed bool
}

func newPilot(s *space, seed uint64) (*pilot, error) {
	w := &window{Kind: simple}
	p := &pilot{s, pilotState{Trials: []*trial{{Window: w, Survey: s.newSurvey(w)}}, Team: team{Stream: random.New(seed, pilotStream)}}}
	first, err := s.seat(s.extremes[0].Graph, w, p.Team.Stream.Split())
	p.Team.Seats = []*seat{first}
	return p, err
}

func (p *pilot) finished() bool {
	return p.Closed == [2]bool{true, true} && !slices.ContainsFunc(p.Trials, func(t *trial) bool { return !t.Done })
}

func (p *pilot) windows() []*window {
	var windows []*window
	for _, t := range p.Trials {
		windows = append(windows, t.Window)
	}
	return windows
}

// met returns the values that the pilot is sure to have met.
func (p *pilot) met() map[int64]bool {
	met := map[int64]bool{}
	for _, t := range p.Trials {
		if t.Survey != nil {
			for value := range t.Survey.Values {
				met[value] = true
			}
			continue
		}
		for i, known := range t.Learner.Known {
			// The ends of a window stand for all that lies beyond them.
			if value := t.Window.Values[low] + int64(i); known && (p.grid || !slices.Contains(t.Window.Values[:], value)) {
				met[value] = true
			}
		}
	}
	return met
}

func (p *pilot) centre() int { return -p.Trials[0].Window.Place }

// outwards returns simple sampling and then the trials on one side.
func (p *pilot) outwards(side int) []*trial {
	if side == high {
		return p.Trials[p.centre():]
	}
	row := slices.Clone(p.Trials[:p.centre()+1])
	slices.Reverse(row)
	return row
}

func (p *pilot) tick(pool *session.Pool) error {
	var active []int
	for k, t := range p.Trials {
		if !t.Done || p.Method == WangLandau && p.Ticks%restTicks == 0 && !t.Failed {
			active = append(active, k)
			if !p.Midway {
				p.Steps += t.Window.Strides * p.Stride
			}
		}
	}
	err := pool.Do(len(active), func(i int) error { return p.try(p.Trials[active[i]], p.Team.Seats[active[i]]) })
	p.Midway = slices.ContainsFunc(active, func(k int) bool { return p.Team.Seats[k].Walked < p.Trials[k].Window.Strides })
	if p.Midway {
		return err
	}
	p.Team.startTick()
	if err == nil && p.Method == WangLandau {
		err = p.exchange(&p.Team, p.windows(), p.Ticks)
	}
	p.Ticks++
	for side := low; side <= high && err == nil; side++ {
		err = p.grow(side)
	}
	return err
}

func (p *pilot) try(t *trial, at *seat) error {
	w := t.Window
	if at.Walked == w.Strides {
		return nil
	}
	p.walk(at, w, [2]bool{})
	if at.Walked < w.Strides {
		return nil
	}
	batch := at.Tally
	at.Tally = tally{}
	if l := t.Learner; l != nil {
		p.learn(w, l, batch)
		t.Failed = l.Batches*w.Strides > longestStage && !l.Settled
		t.Done = t.Failed || l.Settled && l.Quiet >= p.patience(t)
		return at.walker.SetWeights(w.Weights)
	}
	if !t.Done {
		over, mixed := p.survey(w, t.Survey, batch)
		t.Done, t.Failed = over, over && !mixed
	}
	return nil
}

// patience returns the strides for which a flat window looks for further values.
func (p *pilot) patience(t *trial) int64 {
	if p.grid {
		return p.gridPatience(t)
	}
	side := t.Window.side()
	reached := t.Learner.known(t.Window)[side]
	switch {
	case beyond(reached, t.Window.Values[side], side) || beyond(reached, p.wanted[side], side):
		return 0
	case beyond(reached, p.attained()[side], side):
		return searchSweeps * p.Sweep
	}
	return min(knownSearchSweeps*p.Sweep, longestStage)
}

// grow adds a window on one side if it is time to, or closes that side.
func (p *pilot) grow(side int) error {
	row := p.outwards(side)
	centre, last := row[0], row[len(row)-1]
	if !centre.Done {
		return nil
	}
	arrived := beyond(last.Window.Values[side], p.wanted[side], side)
	switch {
	case p.grid && !centre.Failed:
		return p.growGrid()
	case last == centre && (centre.Failed || p.Unique || arrived && len(p.Temperatures) == 0):
		p.Closed[side], p.Complete[side] = true, !centre.Failed
	case p.Method == Tempering && last.Done && !p.Closed[side]:
		return p.climb(side)
	case p.Method == WangLandau:
		return p.widen(last, side, last != centre && arrived && !p.endsInside(last.Window, side))
	}
	return nil
}

// endsInside reports whether a flat window's last value, which stands for all beyond it, is still wanted.
func (p *pilot) endsInside(w *window, side int) bool {
	return w.Values[side] == p.wanted[side] && w.Values[side] != p.bounds[side]
}

// widen adds a flat window once the last one's walker has been to its far end.
func (p *pilot) widen(last *trial, side int, final bool) error {
	next := p.nextFlat(last.Window, side, p.Trials[p.centre()].Survey.Values)
	reached := last.Learner == nil || last.Learner.known(last.Window)[side] == last.Window.Values[side]
	if full := len(p.outwards(side)) > mostWindows; final || !reached || last.Failed || full {
		p.Closed[side], p.Complete[side] = last.Done, last.Done && !last.Failed && (final || !reached)
		return nil
	}
	p.Closed[side], p.Complete[side] = false, false
	if !beyond(p.Team.Seats[side*(len(p.Trials)-1)].walker.Value(), next.Values[1-side], side) {
		return nil
	}
	return p.add(&trial{Window: next, Learner: p.newLearner(next)}, side)
}

// add puts a trial at the end of a side, with a copy of the walker that was last there.
func (p *pilot) add(t *trial, side int) error {
	g, err := p.graphOf(p.Team.Seats[side*(len(p.Trials)-1)].walker)
	if err != nil {
		return err
	}
	at, err := p.seat(g, t.Window, p.Team.Stream.Split())
	if err != nil {
		return err
	}
	i := side * len(p.Trials)
	p.Trials, p.Team.Seats = slices.Insert(p.Trials, i, t), slices.Insert(p.Team.Seats, i, at)
	return nil
}

// drop removes the last trial on a side.
func (p *pilot) drop(side int) {
	i := side * (len(p.Trials) - 1)
	p.Trials, p.Team.Seats = slices.Delete(p.Trials, i, i+1), slices.Delete(p.Team.Seats, i, i+1)
}

// plan returns copies of the windows that are fit to use, with frozen weights,
// and the index of the first among the trials.
func (p *pilot) plan() (windows []*window, first int) {
	usable := func(t *trial) bool {
		return t.Survey != nil && t.Done || t.Learner != nil && t.Learner.Stages >= usableStages
	}
	first, limit := p.centre(), p.centre()+1
	for first > 0 && usable(p.Trials[first-1]) {
		first--
	}
	for limit < len(p.Trials) && usable(p.Trials[limit]) {
		limit++
	}
	for _, t := range p.Trials[first:limit] {
		w := *t.Window
		if t.Learner != nil {
			p.freeze(&w, t.Learner)
		}
		windows = append(windows, &w)
	}
	apportion(windows)
	chooseRenewals(windows)
	return windows, first
}

// apportion shares out the strides of a tick. The error at the end of a side is
// the sum of its windows' variances, each about Trip/strides, which is least
// with strides in proportion to √Trip. Each also needs round trips of its own.
func apportion(windows []*window) {
	const variance, leastTrips, usualStrides = 0.05, 100, 256
	var roots [2]float64
	for _, w := range windows {
		roots[w.side()] += math.Sqrt(w.Trip)
	}
	needs, mean := make([]float64, len(windows)), 0.0
	for k, w := range windows {
		needs[k] = max(math.Sqrt(w.Trip)*roots[w.side()]/variance, leastTrips*w.Trip, 1)
		mean += needs[k] / float64(len(windows))
	}
	for k, w := range windows {
		w.Strides = int64(max(usualStrides*needs[k]/mean, 16))
	}
}
