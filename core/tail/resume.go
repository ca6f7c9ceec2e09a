package tail

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"reflect"
	"time"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/run"
)

// A snapshot opens a checkpoint. The walkers follow it, the pilot's first.
type snapshot struct {
	Elapsed    time.Duration
	CutBy      *Totals
	Grid       bool
	Pilot      pilotState
	Production *production
	Replicas   []*replica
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
	s := &snapshot{j.elapsed, j.cutBy, j.grid, j.pilot.pilotState, j.production, j.replicas}
	if err := e.Encode(s); err != nil {
		return err
	}
	return s.eachSeat(func(at *seat, _ *window) error { return e.Encode(new(at.walker.save())) })
}

func (j *job) decode(d *gob.Decoder) (*snapshot, error) {
	s := new(snapshot)
	if err := d.Decode(s); err != nil {
		return nil, err
	}
	j.divide(s.Grid)
	return s, s.eachSeat(func(at *seat, w *window) (err error) {
		var state walkerState
		if err := d.Decode(&state); err != nil {
			return err
		}
		if at.LastMarks == nil {
			at.LastMarks = map[int]int8{}
		}
		if at.walker, err = j.restore(state); err != nil {
			return err
		}
		return at.walker.SetWeights(w.Weights)
	})
}

func (j *job) adopt(s *snapshot) {
	j.elapsed, j.cutBy, j.pilot, j.production, j.replicas = s.Elapsed, s.CutBy, &pilot{j.space, s.Pilot}, s.Production, s.Replicas
}

func (j *job) take(d *gob.Decoder) error {
	s, err := j.decode(d)
	if err == nil {
		j.adopt(s)
	}
	return err
}

// load goes back to the pilot if the old totals cut it short and the new ones
// give it more, so that extending a run is the same as having asked for more at first.
func (j *job) load(d *gob.Decoder) error {
	if err := j.take(d); err != nil {
		return err
	}
	if j.Steps > 0 && (j.production != nil && j.production.Ticks+j.production.Pending > max(j.ticksAllowed(), 0) || j.production == nil && j.pilot.Steps > j.Steps) {
		return run.Usagef("the run is already past %d steps, and can only be made longer", j.Steps)
	}
	if j.cutBy != nil && *j.cutBy != j.Totals && j.pilotHasRoom() {
		j.session.Noticef("the pilot had been cut short: it goes on, and sampling starts afresh with its better weights")
		j.cutBy, j.production, j.replicas = nil, nil, nil
	}
	return nil
}

// reopen replaces what c says of the run by what the folder does, apart from new totals.
func reopen(dir string, c Config) (source ensemble.Source, _ Config, err error) {
	var stored Totals
	c.Settings = Settings{}
	source, c.Options, err = run.Reopen(dir, Job, &c.Settings, &stored, c.Options)
	if c.Totals == (Totals{}) {
		c.Totals = stored
	} else if c.Steps == 0 {
		c.Precision, c.Time = cmp.Or(c.Precision, stored.Precision), cmp.Or(c.Time, stored.Time)
	}
	return source, c, err
}

// Resume goes on with the run in a folder, or extends it if c has new totals.
// The folder gives the source, the settings, the seed and the replicas.
func Resume(ctx context.Context, dir string, c Config) (*Result, error) {
	source, c, err := reopen(dir, c)
	if err != nil {
		return nil, err
	}
	return Run(ctx, source, c)
}

// Merge combines the finished shards of one run into the folder c.Out, which
// then holds what the run would have written without shards.
func Merge(ctx context.Context, dirs []string, c Config) (*Result, error) {
	shards, err := run.OpenShards(dirs)
	if err != nil {
		return nil, err
	}
	defer shards.Close()
	var source ensemble.Source
	if source, c.Options, err = shards.Reopen(Job, &c.Settings, &c.Totals, c.Options); err != nil {
		return nil, err
	}
	j, err := newJob(source, c)
	if err != nil {
		return nil, err
	}
	replicas := make([]*replica, j.Replicas)
	err = shards.Read(func(shard *run.Folder, d *gob.Decoder) error {
		s, err := j.decode(d)
		if err != nil {
			return err
		}
		if j.production != nil && !reflect.DeepEqual(j.production, s.Production) {
			return fmt.Errorf("%s has other windows or has gone another distance than %s", shard.Dir, shards[0].Dir)
		}
		if j.adopt(s); j.production == nil || j.production.Ticks < j.ticksAllowed() {
			return fmt.Errorf("the last checkpoint of %s is of an unfinished shard", shard.Dir)
		}
		for _, r := range s.Replicas {
			replicas[r.Number] = r
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	j.replicas = replicas
	if err := shards.Join(c.Out, func(*run.Folder) (func(*gob.Encoder) error, error) { return j.Save, nil }); err != nil {
		return nil, err
	}
	return Run(ctx, source, c)
}
