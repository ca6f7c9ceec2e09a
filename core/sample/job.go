package sample

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
)

// Job is the name of this job in a run folder's manifest.
const Job = "sample"

// A replica's sketches hold about this many edges.
const sketchedEdges = 1 << 12

// Run draws samples from a source. A result that did not converge is no error:
// see [Result.Converged]. If the context ends first, Run saves a checkpoint in
// the run folder, if there is one, and returns the context's cause.
func Run(ctx context.Context, source ensemble.Source, c Config) (*Result, error) {
	j, err := newJob(source, c)
	if err != nil {
		return nil, err
	}
	request := run.Request{Job: Job, Source: source, Settings: j.Settings, Totals: j.Totals, Tasks: len(j.Mine())}
	if j.session, err = run.Begin(request, j.Options); err != nil {
		return nil, err
	}
	defer j.session.Close()
	if j.unique {
		j.session.Noticef("only one graph has these degrees")
	} else {
		j.session.Noticef("%s, workers %d", j.engine, j.session.Workers)
	}
	found, err := j.session.Restore(j.load)
	if err == nil && !found {
		err = j.start(ctx)
	}
	if err != nil {
		return nil, err
	}
	if !j.unique && (j.BurnIn == nil || j.Thin == 0) {
		j.session.Noticef("burn-in %d steps, thinning %d steps", j.schedule.BurnIn, j.schedule.Thin)
	}
	if err := j.out.open(j.session.Folder); err != nil {
		return nil, err
	}
	defer j.out.close()
	if err := j.session.Drive(ctx, j); err != nil {
		return nil, err
	}
	result := j.result()
	return result, j.session.Finish(result)
}

// Check returns the error that [Run] would give at once for bad settings.
func Check(source ensemble.Source, c Config) error {
	_, err := newJob(source, c)
	return err
}

// A job is a run in progress.
type job struct {
	Config
	traits
	model    model
	source   ensemble.Source
	session  *run.Session
	schedule schedule
	replicas []*replica
	out      *output
	pace     run.Pace
}

// A position is a point in a replica's schedule.
type position struct {
	Taken   int64 // samples
	Pending int64 // steps before the next
}

func (p position) before(q position) bool {
	return p.Taken < q.Taken || p.Taken == q.Taken && p.Pending > q.Pending
}

// A record is what a replica has to show, apart from its chain.
type record struct {
	Number       int
	At           position
	Series       []stats.Series // by traced value
	Start, First sketch         // of the starting graph and of the first sample
	FirstMoves   int64          // accepted by the first sample
}

type replica struct {
	record
	walker walker
	values []int64
	drawn  []drawn // this round's samples, waiting to be put in order
}

func newJob(source ensemble.Source, c Config) (*job, error) {
	j := &job{source: source}
	var err error
	if j.Config, err = c.withDefaults(); err != nil {
		return nil, err
	}
	if err := source.Validate(); err != nil {
		return nil, run.Usage(err)
	}
	if j.model, err = newModel(source, &j.Config); err != nil {
		return nil, run.Usage(err)
	}
	j.traits = j.model.traits()
	j.out, err = newOutput(source, &j.Config, j.traced)
	return j, run.Usage(err)
}

// start fixes the schedule and makes the replicas.
func (j *job) start(ctx context.Context) error {
	found, err := j.model.prepare(ctx, j.session)
	if err != nil {
		return err
	}
	if w := found.Window; w != nil {
		j.session.Noticef("no λ holds the clustering at %v: sampling uniformly from the graphs with %d to %d triangles", *j.Clustering, w.Least, w.Most)
	} else if found.Lambda > 0 {
		j.session.Noticef("λ = %v gives a mean clustering of %v", found.Lambda, *j.Clustering)
	}
	if !j.unique {
		if j.BurnIn == nil || j.Thin == 0 {
			if j.schedule, err = measureSchedule(ctx, j.model, j.session); err != nil {
				return err
			}
			debug.FreeOSMemory() // so that the pilot's chains do not add to the peak
		}
		j.schedule.BurnIn = *cmp.Or(j.BurnIn, &j.schedule.BurnIn)
		j.schedule.Thin = cmp.Or(j.Thin, j.schedule.Thin)
	}
	j.schedule.Found, j.schedule.Trouble = found, cmp.Or(found.Trouble, j.schedule.Trouble)
	mine := j.Mine()
	j.replicas = make([]*replica, len(mine))
	// Each is built by the worker that will run it, which puts its memory near that core.
	return j.session.Pool.Do(len(mine), func(i int) error {
		w, err := j.model.spawn(mine[i], j.schedule.Thin, random.New(*j.session.Seed, replicaStream, uint64(mine[i])))
		if err != nil {
			return err
		}
		if j.schedule.Trades {
			w.trade()
		}
		j.replicas[i] = j.newReplica(w, record{
			Number: mine[i], At: position{Pending: j.schedule.BurnIn + j.schedule.Thin},
			Series: make([]stats.Series, len(j.traced)), Start: j.sketch(w),
		})
		return context.Cause(ctx)
	})
}

func (j *job) newReplica(w walker, r record) *replica {
	return &replica{record: r, walker: w, values: make([]int64, len(j.traced))}
}

func (j *job) sketch(w walker) sketch {
	if j.unique {
		return nil
	}
	return sketchOf(w, sketchedEdges/float64(j.edges))
}

// next returns the steps to take from a position, and the position after them.
// Chains are advanced in these pieces and no others, so that where a round or a
// process ends makes no difference to them.
func (j *job) next(p position) (steps int64, q position) {
	if steps = min(p.Pending, j.block); steps == p.Pending {
		return steps, position{p.Taken + 1, j.schedule.Thin}
	}
	return steps, position{p.Taken, p.Pending - steps}
}

// rear returns the position of the unfinished replica that is furthest behind.
func (j *job) rear() (p position, found bool) {
	for _, r := range j.replicas {
		if r.At.Taken < j.quota(r.Number) && (!found || r.At.before(p)) {
			p, found = r.At, true
		}
	}
	return p, found
}

// Round brings every replica to one position, so that all samples before it can
// be written in order.
func (j *job) Round(context.Context) (done bool, err error) {
	target, unfinished := j.rear()
	if !unfinished {
		return true, nil
	}
	return false, j.pace.Time(func(units int64) (int64, error) {
		limit, unit := min(j.quota(0), target.Taken+j.out.samplesPerRound(j.edges)), j.block/16
		budget := units * unit
		for budget > 0 && target.Taken < limit {
			steps, next := j.next(target)
			budget -= steps + (next.Taken-target.Taken)*int64(32+j.edges/4)
			target = next
		}
		if err := j.session.Pool.Do(len(j.replicas), func(i int) error { return j.advance(j.replicas[i], target) }); err != nil {
			return 0, err
		}
		return units - budget/unit, j.out.flush(j.replicas)
	})
}

func (j *job) advance(r *replica, target position) error {
	for quota := j.quota(r.Number); r.At.before(target) && r.At.Taken < quota; {
		steps, next := j.next(r.At)
		r.walker.Advance(steps)
		if next.Taken > r.At.Taken {
			if err := j.take(r); err != nil {
				return err
			}
		}
		r.At = next
	}
	return nil
}

func (j *job) take(r *replica) error {
	index := r.At.Taken*int64(j.Replicas) + int64(r.Number)
	if j.Count != nil && j.source.ER == nil {
		r.values[0] = j.Count(Sample{index, r.Number, 0, r.walker.Edges()})
	} else {
		r.walker.observe(r.values)
	}
	for k, x := range r.values {
		r.Series[k].Add(x)
	}
	if r.At.Taken == 0 {
		r.First, r.FirstMoves = j.sketch(r.walker), r.walker.Counters().Accepted
	}
	if j.Visit != nil {
		if err := j.Visit(Sample{index, r.Number, r.values[0], r.walker.Edges()}); err != nil {
			return err
		}
	}
	return j.out.add(r, index)
}

// series returns every replica's record of one traced value, leaving out those with no sample.
func (j *job) series(traced int) []*stats.Series {
	var all []*stats.Series
	for _, r := range j.replicas {
		if r.At.Taken > 0 {
			all = append(all, &r.Series[traced])
		}
	}
	return all
}

// Progress counts a sample as one step more, so that it moves when no steps are needed.
func (j *job) Progress() run.Progress {
	p := run.Progress{Phase: "burn-in", Error: math.NaN()}
	var done, total float64
	for _, r := range j.replicas {
		steps, quota := r.walker.Counters().Steps, float64(j.quota(r.Number))
		p.Steps += steps
		done += float64(steps + r.At.Taken)
		total += min(quota, 1)*float64(j.schedule.BurnIn) + quota*float64(j.schedule.Thin+1)
		if steps > j.schedule.BurnIn || r.At.Taken > 0 {
			p.Phase = "sampling"
		}
	}
	if p.Fraction = done / total; p.Phase == "sampling" {
		p.Error = stats.RoughError(j.series(append(j.watched, 0)[0]))
	}
	return p
}
