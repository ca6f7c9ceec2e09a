package run

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"graphmcmc/core/ensemble"
)

// A Request is a job as its caller describes it.
type Request struct {
	Job      string // the name of the command
	Source   ensemble.Source
	Settings any // what fixes the results; a resumed run must have the same
	Totals   any // how far to go; a resumed run may change them
	Tasks    int // the most workers that the job can use; it may be 0
}

// A Job is work that can be stopped between rounds.
type Job interface {
	// Round does a fraction of a second's work, and reports whether the job is done.
	Round(ctx context.Context) (done bool, err error)
	// Save makes the job's files durable and writes its state.
	Save(*gob.Encoder) error
	Progress() Progress
}

// A Session is one process's turn at a run.
type Session struct {
	Options // with the defaults and the seed filled in
	Pool    *Pool
	Folder  *Folder // nil if nothing is written

	reported time.Time
}

// Begin settles the seed, claims the run folder and starts the workers. The
// options must come from [Options.WithDefaults].
func Begin(request Request, o Options) (*Session, error) {
	s := &Session{Options: o, reported: time.Now()}
	// A drawn seed fits a float64, so that it survives any reader of JSON.
	seed := rand.Uint64() >> 11
	if o.Seed != nil {
		seed = *o.Seed
	}
	if o.Out != "" {
		var err error
		if s.Folder, err = claimFolder(request, o, seed); err != nil {
			return nil, err
		}
		seed = s.Folder.Manifest.Seed
	}
	if s.Seed = &seed; o.Seed == nil {
		s.Noticef("seed %d", seed)
	}
	if s.Workers == 0 {
		s.Workers = runtime.GOMAXPROCS(0)
	}
	s.Workers = min(s.Workers, request.Tasks)
	s.Pool = NewPool(s.Workers, !o.NoPin)
	return s, nil
}

// Close stops the workers and unlocks the folder.
func (s *Session) Close() {
	s.Pool.Close()
	if s.Folder != nil {
		s.Folder.Close()
	}
}

// Noticef tells the user something.
func (s *Session) Noticef(format string, args ...any) {
	if s.Notice != nil {
		s.Notice(fmt.Sprintf(format, args...))
	}
}

// Report passes on the job's progress if a second has gone by.
func (s *Session) Report(progress func() Progress) {
	if s.Progress != nil && time.Since(s.reported) >= time.Second {
		s.Progress(progress())
		s.reported = time.Now()
	}
}

// Restore hands the newest sound checkpoint to load, and reports whether there
// was one. If load fails, it is tried again on the checkpoint before.
func (s *Session) Restore(load func(*gob.Decoder) error) (found bool, err error) {
	if s.Folder == nil {
		return false, nil
	}
	if found, err = s.Folder.restore(load, s.Noticef); err != nil {
		return false, err
	}
	return found, s.AdoptTotals()
}

// AdoptTotals records the request's totals in the folder. Restore does it too.
func (s *Session) AdoptTotals() error { return s.Folder.adoptTotals() }

// Drive runs rounds until the job is done or the context ends, with checkpoints
// by the clock and one at the finish. If the context ended, it returns the cause.
func (s *Session) Drive(ctx context.Context, job Job) error {
	stop := func() {}
	if s.Sampling != nil {
		stop = s.Sampling()
	}
	done, err := s.rounds(ctx, job)
	stop()
	if err == nil {
		err = s.checkpoint(job)
	}
	if err == nil && !done {
		err = context.Cause(ctx)
	}
	return err
}

// rounds takes its first checkpoints early, so that a young run has something to
// show and little to lose, and spaces them out to the full interval. A round too long
// to wait for after a signal is saved at once, if that is cheap beside it.
func (s *Session) rounds(ctx context.Context, job Job) (done bool, err error) {
	const firstGap, cheap, longRound, affordable = 10 * time.Second, 200, time.Second, 10
	var cost time.Duration
	for saved, gap := time.Now(), min(firstGap, s.CheckpointEvery); ctx.Err() == nil; {
		start := time.Now()
		if done, err = job.Round(ctx); done || err != nil {
			return done, err
		}
		s.Report(job.Progress)
		end := time.Now()
		if due := end.Sub(saved) >= gap || end.Sub(start) >= max(longRound, affordable*cost); due && ctx.Err() == nil {
			if err := s.checkpoint(job); err != nil {
				return false, err
			}
			saved, cost = time.Now(), time.Since(end)
			gap = min(max(2*gap, cheap*cost), s.CheckpointEvery)
		}
	}
	return false, nil
}

func (s *Session) checkpoint(job Job) error {
	if s.Folder == nil {
		return nil
	}
	if s.Saving != nil {
		defer s.Saving()()
	}
	return s.Folder.checkpoint(job.Save)
}

// Finish stores the job's result in the folder, if there is one.
func (s *Session) Finish(result any) error {
	if s.Folder == nil {
		return nil
	}
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return s.Folder.WriteFile(resultName, append(text, '\n'))
}

// A Pace sizes rounds so that each takes about a tenth of a second: long enough
// that waiting for the workers costs nothing, and short enough to answer Ctrl-C.
// The zero Pace starts from one unit of work.
type Pace struct{ units int64 }

// Time calls round with the most units of work to do, and learns from how many
// it did and how long they took.
func (p *Pace) Time(round func(units int64) (done int64, err error)) error {
	const target, most = 100 * time.Millisecond, 1 << 16
	units, start := max(p.units, 1), time.Now()
	done, err := round(units)
	growth := min(target.Seconds()/time.Since(start).Seconds(), 4)
	p.units = min(int64(growth*float64(done)), most)
	return err
}
