package sample

import (
	"context"
	"fmt"
	"math"

	"graphmcmc/core/observe"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
	"graphmcmc/internal/engine"
)

const (
	// Graphs an interval apart must differ in this share of the edges that
	// independent graphs differ in.
	renewed = 0.995
	// A dense core can keep its members for far longer than the other edges last.
	// Hubs start to trade once an interval this many times the first falls short.
	slowInterval = 4
	// The edges compared in each test of renewal, which sets its noise near 0.1%.
	comparedEdges, mostRepeats = 1 << 18, 1 << 12
	// A test of meeting takes this many draws of each chain, and asks this of them.
	meetingDraws, meetingRHat, meetingESS = 512, 1.1, 50
	// The pilot gives up after this many blocks, first intervals or lifetimes under a decay, whichever is most.
	boundBlocks, boundIntervals, boundLifetimes = 1 << 11, 700, 64
)

// A schedule says when samples are taken.
type schedule struct {
	BurnIn, Thin int64
	Trouble      string  // why the pilot failed, if it did
	Unrenewed    float64 // the share of edges that fell short of renewal, if any did
	Trades       bool
	Found        engine.Findings
}

// A pilot measures a schedule on two chains of its own. Its samples are never
// used, and nothing in it depends on the clock.
type pilot struct {
	*job
	chains         [2]engine.Chain
	elapsed, bound int64
	first          int64 // interval
	trades         bool
}

func (j *job) measureSchedule(ctx context.Context) (schedule, error) {
	p := pilot{job: j}
	p.first = int64(engine.FirstInterval*float64(p.Sweep)) + 1
	p.bound = max(boundBlocks*p.Block, boundIntervals*p.first, boundLifetimes*p.schedule.Found.Lifetime)
	err := p.session.Pool.Do(2, func(i int) (err error) {
		p.chains[i], err = p.model.Spawn(1+i, 0, random.New(*p.session.Seed, engine.PilotStream, uint64(i)))
		return err
	})
	if err != nil {
		return schedule{}, err
	}
	measured, err := p.measure(ctx)
	measured.Trades, measured.Found = p.trades, p.schedule.Found
	return measured, err
}

func (p *pilot) measure(ctx context.Context) (_ schedule, err error) {
	interval := p.first
	// After a failure the run is kept short, since its samples serve only to show the trouble.
	failed := schedule{BurnIn: 10 * interval, Thin: interval}
	var met int64
	// A search that found a lifetime has run both starts for several of them.
	burnIns, settled := int64(4), p.schedule.Found.Lifetime > 0
	if settled {
		burnIns = 1
	}
	if p.Watched == nil {
		err = p.walk(ctx, 1, interval, func(int) {})
	} else {
		var correlation int64
		correlation, failed.Trouble, err = p.meet(ctx, settled)
		if failed.Trouble != "" {
			return failed, err
		}
		interval = max(interval, correlation, p.schedule.Found.Lifetime)
		if !settled {
			met = p.elapsed
		}
	}
	if err != nil {
		return schedule{}, err
	}
	thin, share, err := p.renew(ctx, interval)
	if share < renewed {
		failed.BurnIn, failed.Unrenewed = max(failed.BurnIn, met), 1-share
		failed.Trouble = fmt.Sprintf("the chain is frozen: %s, but over %d steps it renews only %.1f%% of the edges that it should",
			p.position(), thin, math.Floor(1000*share)/10)
		return failed, err
	}
	return schedule{BurnIn: max(burnIns*thin, met), Thin: thin}, err
}

// help starts the trades if the chains have proved slow over an interval.
func (p *pilot) help(interval int64) {
	if p.Watched != nil && interval >= slowInterval*p.first {
		p.trades = true
		p.model.Hasten(p.chains[0])
		p.model.Hasten(p.chains[1])
	}
}

// walk moves both chains through a number of intervals, and calls look after each.
func (p *pilot) walk(ctx context.Context, intervals int, interval int64, look func(chain int)) error {
	progress := func() run.Progress {
		return run.Progress{Phase: "pilot", Fraction: math.NaN(), Steps: 2 * p.chains[0].Counters().Steps, Error: math.NaN()}
	}
	p.elapsed += int64(intervals) * interval
	return p.session.Pool.Do(2, func(i int) error {
		for range intervals {
			for left := interval; left > 0; left -= p.Block {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				p.chains[i].Advance(min(left, p.Block))
				if i == 0 && left >= p.Block {
					p.session.Report(progress)
				}
			}
			look(i)
		}
		return nil
	})
}

// meet runs the chains over ever longer stretches until their watched values agree, and returns the steps that
// one independent value takes. Each stretch is judged afresh, unless the chains began settled.
func (p *pilot) meet(ctx context.Context, settled bool) (correlation int64, trouble string, err error) {
	views := [2]*observe.View{p.newView(), p.newView()}
	var values [2][]float64
	var draws [2][][]float64
	for gap, count := max(8*max(p.first, p.schedule.Found.Lifetime)/meetingDraws, 1), meetingDraws; ; {
		for i := 0; i < len(draws) && (!settled || draws[i] == nil); i++ {
			values[i], draws[i] = make([]float64, len(p.Traced)), make([][]float64, len(p.Traced))
		}
		err := p.walk(ctx, count, gap, func(i int) {
			measure(views[i], p.chains[i], p.Traced, values[i])
			for k, x := range values[i] {
				draws[i][k] = append(draws[i][k], x)
			}
		})
		if err != nil {
			return 0, "", err
		}
		taken := len(draws[0][0])
		ess, apart := float64(2*taken), -1
		for _, k := range p.Watched {
			// Both are NaN if the chains agree on a constant, and that passes.
			d := stats.Diagnose([][]float64{draws[0][k], draws[1][k]})
			if d.RHat > meetingRHat || d.ESS < meetingESS {
				apart = k
			} else if d.ESS < ess {
				ess = d.ESS
			}
		}
		if apart < 0 {
			return int64(float64(2*taken) * float64(gap) / ess), "", nil
		}
		p.help(gap * meetingDraws / meetingESS)
		if settled {
			count = taken / 3
		} else {
			gap *= 2
		}
		if p.elapsed+gap*int64(count) > p.bound {
			a, b := values[0][apart], values[1][apart]
			return 0, fmt.Sprintf("chains started from %s did not meet in %d steps: they ended with %s %.0f and %.0f. "+
				"The law may have two phases here, or the chains may be frozen", p.Ends, p.elapsed, p.Traced[apart].Name(), min(a, b), max(a, b)), nil
		}
	}
}

// renew lengthens the interval until a chain differs from its own past as much
// as from the other chain's. It returns the interval and the ratio of the two.
func (p *pilot) renew(ctx context.Context, interval int64) (thin int64, share float64, err error) {
	budget := 64 * p.Block
	if p.schedule.Found.Decays {
		budget /= 4
	}
	for {
		repeats := int(max(min(int64(comparedEdges/max(p.Edges, 1)), budget/interval, mostRepeats), 1))
		var sketches [2][]engine.Sketch
		look := func(i int) {
			sketches[i] = append(sketches[i], engine.NewSketch(p.chains[i], comparedEdges/float64(p.Edges)))
		}
		look(0)
		look(1)
		if err := p.walk(ctx, repeats, interval, look); err != nil {
			return 0, 0, err
		}
		own, other := 0, 0
		for i, history := range sketches {
			for k, now := range history[1:] {
				own += now.Without(history[k])
				other += now.Without(sketches[1-i][k])
			}
		}
		share = float64(own) / float64(max(other, 1))
		if share >= renewed || p.elapsed+2*interval*int64(repeats) > p.bound {
			return interval, share, nil
		}
		p.help(interval)
		interval += p.extension(interval, share)
	}
}

// extension returns what to add to an interval that renews too small a share. Steps under a decay are
// dear, so there it aims just past the goal, as if edges were lost at a steady rate.
func (p *pilot) extension(interval int64, share float64) int64 {
	if !p.schedule.Found.Decays {
		return interval / 2
	}
	return int64(float64(interval)*min(1.1*math.Log(1-renewed)/math.Log1p(-max(share, 0.01))-1, 1)) + 1
}

func (p *pilot) position() string {
	if p.Watched == nil {
		return "it has more than one graph to visit"
	}
	values := make([]float64, len(p.Traced))
	measure(p.newView(), p.chains[0], p.Traced, values)
	return fmt.Sprintf("starts from %s both reach %s = %.0f", p.Ends, p.Traced[p.Watched[0]].Name(), values[p.Watched[0]])
}
