package sample

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
	"graphmcmc/core/switching"
	"graphmcmc/internal/engine"
	"graphmcmc/internal/session"
)

// Job is the name of this job in a run folder's manifest.
const Job = "sample"

// A replica's sketches hold about this many edges.
const sketchedEdges = 1 << 12

// Run draws samples from a source. A result that did not converge is no error:
// see [Result.Converged]. If the context ends first, Run saves a checkpoint in
// the run folder, if there is one, and returns the context's cause.
func Run(ctx context.Context, source ensemble.Source, c Config) (*Result, error) {
	return kind.Run(ctx, source, c)
}

// Resume goes on with the run in a folder, or extends it if c has more samples.
// The folder gives the source, the settings, the seed and the replicas.
func Resume(ctx context.Context, dir string, c Config) (*Result, error) {
	return kind.Resume(ctx, dir, c)
}

// Merge combines the finished shards of one run into the folder c.Out, which
// then holds what the run would have written without shards.
func Merge(ctx context.Context, dirs []string, c Config) (*Result, error) {
	return kind.Merge(ctx, dirs, c)
}

var kind = session.Kind[Config, Totals, *Result]{
	Name: Job, Tasks: 1,
	Parts:  func(c *Config) (any, *Totals, *run.Options) { return &c.Settings, &c.Totals, &c.Options },
	Extend: func(asked, stored Totals) Totals { return cmp.Or(asked, stored) },
	New: func(s *session.Session, source ensemble.Source, c *Config) (session.Job[*Result], error) {
		return Stage(s, source, c, nil)
	},
}

// A job is a run in progress.
type job struct {
	*Config
	engine.Traits
	model      engine.Model
	source     ensemble.Source
	session    *session.Session
	statistics []observe.Statistic // the model's, and then those asked for
	columns    []column
	observed   *graph.Graph
	patient    context.Context // ends a moment after the run's own, so that only a slow statistic is cut short
	schedule   schedule
	replicas   []*replica
	out        *output
	traces     []*traceReader // of the shards being merged
	pace       session.Pace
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
	Series       []stats.Series // by column
	Reached      [][2]int64     // by column: the samples at least, and at most, the observed value
	Start, First sketch         // of the starting graph and of the first sample
	FirstMoves   int64          // accepted by the first sample
}

type replica struct {
	record
	chain  engine.Chain
	view   *observe.View
	values []float64
	drawn  []drawn // this round's samples, waiting to be put in order
}

// Stage returns a run as a stage of a larger job, as package nulltest has it. With an observed
// graph it compares the statistics asked for with that graph's, and its table has only those.
func Stage(s *session.Session, source ensemble.Source, c *Config, observed *graph.Graph) (_ session.Job[*Result], err error) {
	j := &job{Config: c, source: source, session: s, observed: observed}
	j.statistics, c.Statistics, err = observe.Find(c.Statistics, c.Own...)
	if err = cmp.Or(err, c.fillIn()); err != nil {
		return nil, err
	}
	plan := engine.Plan{
		Law: engine.Law(c.Law), Connected: c.Connected, Clustering: c.Clustering, Thin: c.Thin, Chains: len(c.Mine()),
		Seen: c.Graphs != "" || c.Visit != nil || j.statistics != nil, Tuning: switching.Tuning{Layout: c.Layout, Kernels: c.Kernels},
	}
	if j.piloted() {
		plan.Chains = max(plan.Chains, 2)
	}
	if j.model, err = engine.New(source).Model(plan); err != nil {
		return nil, err
	}
	j.Traits = j.model.Traits()
	if observed == nil { // A table has no column twice.
		j.statistics = slices.DeleteFunc(j.statistics, func(s observe.Statistic) bool {
			return slices.ContainsFunc(j.Traced, func(traced observe.Statistic) bool { return traced.Name() == s.Name() })
		})
	}
	j.statistics = slices.Concat(j.Traced, j.statistics)
	j.columns = columnsOf(j.statistics)
	for k := range j.Traced { // These are spelt as the result's keys are.
		j.columns[k].name = strings.ReplaceAll(j.columns[k].name, "-", "_")
	}
	j.out, err = newOutput(j)
	return j, err
}

func (j *job) piloted() bool { return j.BurnIn == nil || j.Thin == 0 }

// Start makes the replicas, unless they have been loaded, and opens the output.
func (j *job) Start(ctx context.Context) error {
	if j.Unique {
		j.session.Noticef("only one graph has these degrees")
	} else {
		j.session.Noticef("%s, workers %d", j.Engine, min(j.session.Workers, len(j.Mine())))
	}
	patient, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, giveUp) })
	j.patient = patient
	if j.observed != nil {
		values := make([]float64, len(j.columns))
		measure(j.newView(), observe.Plain(j.observed.Edges()), j.statistics, values)
		for k, x := range values {
			j.columns[k].observed = x
		}
	}
	if j.replicas == nil {
		if err := j.begin(ctx); err != nil {
			return err
		}
	}
	if !j.Unique && j.piloted() {
		j.session.Noticef("burn-in %d steps, thinning %d steps", j.schedule.BurnIn, j.schedule.Thin)
	}
	return cmp.Or(j.out.open(j.session.Folder), context.Cause(ctx))
}

func (j *job) newView() *observe.View {
	return observe.NewView(j.patient, j.source.Order(), j.source.Sequence())
}

// begin fixes the schedule and makes the replicas.
func (j *job) begin(ctx context.Context) error {
	found, err := j.model.Prepare(ctx, j.session)
	if err != nil {
		return err
	}
	if w := found.Window; w != nil {
		j.session.Noticef("no λ holds the clustering at %v: sampling uniformly from the graphs with %d to %d triangles", *j.Clustering, w.Least, w.Most)
	} else if found.Lambda > 0 {
		j.session.Noticef("λ = %v gives a mean clustering of %v", found.Lambda, *j.Clustering)
	}
	if !j.Unique {
		if j.piloted() {
			if j.schedule, err = j.measureSchedule(ctx); err != nil {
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
		w, err := j.model.Spawn(mine[i], j.schedule.Thin, random.New(*j.session.Seed, engine.ReplicaStream, uint64(mine[i])))
		if err != nil {
			return err
		}
		if j.schedule.Trades {
			j.model.Hasten(w)
		}
		j.replicas[i] = &replica{chain: w, record: record{
			Number: mine[i], At: position{Pending: j.schedule.BurnIn + j.schedule.Thin},
			Series: make([]stats.Series, len(j.columns)), Start: j.sketch(w),
		}}
		return context.Cause(ctx)
	})
}

func (j *job) sketch(w engine.Chain) sketch {
	if j.Unique {
		return nil
	}
	return sketchOf(w, sketchedEdges/float64(j.Edges))
}

// next returns the steps to take from a position, and the position after them.
// Chains are advanced in these pieces and no others, so that where a round or a
// process ends makes no difference to them.
func (j *job) next(p position) (steps int64, q position) {
	steps = min(p.Pending, j.Block)
	if steps == p.Pending {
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
func (j *job) Round(ctx context.Context) (done bool, err error) {
	target, unfinished := j.rear()
	if !unfinished {
		return true, nil
	}
	return false, j.pace.Time(func(units int64) (int64, error) {
		limit, unit := min(j.quota(0), target.Taken+j.out.samplesPerRound(j.Edges)), max(j.Block/16, 1)
		budget := units * unit
		for budget > 0 && target.Taken < limit {
			steps, next := j.next(target)
			budget -= steps + (next.Taken-target.Taken)*int64(32+j.Edges/4)
			target = next
		}
		if err := j.session.Pool.Do(len(j.replicas), func(i int) error { return j.advance(ctx, j.replicas[i], target) }); err != nil {
			return 0, err
		}
		return units - budget/unit, j.out.flush(j.replicas)
	})
}

func (j *job) advance(ctx context.Context, r *replica, target position) error {
	for quota := j.quota(r.Number); r.At.before(target) && r.At.Taken < quota; {
		steps, next := j.next(r.At)
		r.chain.Advance(steps)
		if next.Taken > r.At.Taken {
			if err := j.take(ctx, r); err != nil {
				return err
			}
		}
		r.At = next
	}
	return nil
}

func (j *job) take(ctx context.Context, r *replica) error {
	index := r.At.Taken*int64(j.Replicas) + int64(r.Number)
	if r.view == nil {
		r.view, r.values = j.newView(), make([]float64, len(j.columns))
		r.Reached = append(r.Reached, make([][2]int64, len(j.columns)-len(r.Reached))...)
	}
	measure(r.view, r.chain, j.statistics, r.values)
	if j.patient.Err() != nil && len(j.statistics) > len(j.Traced) {
		return context.Cause(ctx)
	}
	for k, x := range r.values {
		j.columns[k].add(x, &r.Series[k], &r.Reached[k])
	}
	if r.At.Taken == 0 {
		r.First, r.FirstMoves = j.sketch(r.chain), r.chain.Counters().Accepted
	}
	if j.Visit != nil {
		if err := j.Visit(Sample{index, r.Number, int64(r.values[0]), r.chain.Edges()}); err != nil {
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
		steps, quota := r.chain.Counters().Steps, float64(j.quota(r.Number))
		p.Steps += steps
		done += float64(steps + r.At.Taken)
		total += min(quota, 1)*float64(j.schedule.BurnIn) + quota*float64(j.schedule.Thin+1)
		if steps > j.schedule.BurnIn || r.At.Taken > 0 {
			p.Phase = "sampling"
		}
	}
	p.Fraction = done / total
	if p.Phase == "sampling" {
		p.Error = stats.RoughError(j.series(append(j.Watched, 0)[0]))
	}
	return p
}
