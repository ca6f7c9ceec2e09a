package tail

import (
	"context"
	"encoding/gob"
	"fmt"
	"reflect"
	"slices"
	"time"

	"graphmcmc/core/run"
	"graphmcmc/internal/session"
)

// A snapshot opens a checkpoint. The walkers follow it, the pilot's first.
type snapshot struct {
	Elapsed    time.Duration
	CutBy      *Totals
	Grid       bool
	Pilot      pilotState
	Production *production
	Replicas   []*replica
	Direct     *directState // nil in a run that has only walkers
	Drawing    time.Duration
}

// eachSeat visits the seats in the order that their walkers are stored.
func (s *snapshot) eachSeat(visit func(*seat, *window) error) error {
	for k, at := range s.Pilot.Team.Seats {
		if err := visit(at, s.Pilot.Trials[k].Window); err != nil {
			return err
		}
	}
	for _, r := range s.Replicas {
		for k, at := range r.Team.Seats {
			if err := visit(at, s.Production.Windows[k]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Save writes a checkpoint.
func (j *job) Save(e *gob.Encoder) error {
	s := &snapshot{j.elapsed, j.cutBy, j.grid, j.pilot.pilotState, j.production, j.replicas, nil, j.drawing}
	if j.direct != nil {
		s.Direct = &j.direct.directState
	}
	if err := e.Encode(s); err != nil {
		return err
	}
	return s.eachSeat(func(at *seat, _ *window) error { return at.walker.Encode(e) })
}

// take makes the job what a checkpoint holds.
func (j *job) take(d *gob.Decoder) error {
	s := new(snapshot)
	if err := d.Decode(s); err != nil {
		return err
	}
	j.divide(s.Grid)
	j.direct, j.drawing = nil, s.Drawing
	if s.Direct != nil {
		j.direct = newDirect(j)
		j.direct.directState = *s.Direct
	}
	j.share()
	j.elapsed, j.cutBy, j.pilot, j.production, j.replicas = s.Elapsed, s.CutBy, &pilot{j.space, s.Pilot}, s.Production, s.Replicas
	return s.eachSeat(func(at *seat, w *window) (err error) {
		if at.LastMarks == nil {
			at.LastMarks = map[int]int8{}
		}
		if at.walker, err = j.Restore(d, j.cells); err != nil {
			return err
		}
		return at.walker.SetWeights(w.Weights)
	})
}

// Load goes back to the pilot if the old totals cut it short and the new ones
// give it more, so that extending a run is the same as having asked for more at first.
func (j *job) Load(d *gob.Decoder) error {
	if err := j.take(d); err != nil {
		return err
	}
	if j.Steps > 0 && (j.direct != nil && j.direct.Turns > 0 && float64(j.direct.steps(j.direct.Turns-1, j.Replicas)) >= j.directSteps() ||
		j.production != nil && j.production.Ticks+j.production.Pending > max(j.ticksAllowed(), 0) || j.production == nil && j.pilot.Steps > j.Steps) {
		return run.Usagef("the run is already past %d steps, and can only be made longer", j.Steps)
	}
	if j.cutBy != nil && *j.cutBy != j.Totals && j.pilotHasRoom() {
		j.session.Noticef("the pilot had been cut short: it goes on, and sampling starts afresh with its better weights")
		j.cutBy, j.production, j.replicas = nil, nil, nil
	}
	return nil
}

// Absorb adds a shard's replicas to those of the shards before.
func (j *job) Absorb(shard *session.Folder, d *gob.Decoder) error {
	before, replicas, drawn := j.production, j.replicas, j.direct
	if err := j.take(d); err != nil {
		return err
	}
	if j.wantsDraws() || j.walks() && (j.production == nil || j.production.Ticks < j.ticksAllowed()) {
		return fmt.Errorf("the last checkpoint of %s is of an unfinished shard", shard.Dir)
	}
	if before != nil && !reflect.DeepEqual(before, j.production) {
		return fmt.Errorf("%s has other windows or has gone another distance than the shards before it", shard.Dir)
	}
	if drawn != nil && j.direct != nil && drawn.Turns > 0 {
		j.direct.Tallies = append(j.direct.Tallies, drawn.Tallies...)
		slices.SortFunc(j.direct.Tallies, func(a, b *directTally) int { return a.Number - b.Number })
	}
	j.replicas = append(j.replicas, replicas...)
	slices.SortFunc(j.replicas, func(a, b *replica) int { return a.Number - b.Number })
	return nil
}

// Gather has nothing to do, as all the files come from the checkpoint.
func (*job) Gather(context.Context, *session.Folder) error { return nil }
