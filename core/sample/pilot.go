package sample

import (
	"context"
	"fmt"
	"math"

	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/stats"
)

const (
	// An edge survives this many sweeps of free switching with probability e^−6.
	firstInterval = 4.5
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
	// The pilot gives up after this many blocks, or first intervals if that is more.
	boundBlocks, boundIntervals = 1 << 11, 700
)

// A schedule says when samples are taken.
type schedule struct {
	BurnIn, Thin int64
	Trouble      string  // why the pilot failed, if it did
	Unrenewed    float64 // the share of edges that fell short of renewal, if any did
	Trades       bool
	Found        findings
}

// A pilot measures a schedule on two chains of its own. Its samples are never
// used, and nothing in it depends on the clock.
type pilot struct {
	traits
	session        *run.Session
	chains         [2]walker
	elapsed, bound int64
	first          int64 // interval
	trades         bool
}

func measureSchedule(ctx context.Context, m model, s *run.Session) (schedule, error) {
	p := pilot{traits: m.traits(), session: s}
	p.first = int64(firstInterval*float64(p.sweep)) + 1
	p.bound = max(boundBlocks*p.block, boundIntervals*p.first)
	err := s.Pool.Do(2, func(i int) (err error) {
		p.chains[i], err = m.spawn(1+i, 0, random.New(*s.Seed, pilotStream, uint64(i)))
		return err
	})
	if err != nil {
		return schedule{}, err
	}
	measured, err := p.measure(ctx)
	measured.Trades = p.trades
	return measured, err
}

func (p *pilot) measure(ctx context.Context) (_ schedule, err error) {
	interval := p.first
	// After a failure the run is kept short, since its samples serve only to show the trouble.
	failed := schedule{BurnIn: 10 * interval, Thin: interval}
	var met int64
	if p.watched == nil {
		err = p.walk(ctx, 1, interval, func(int) {})
	} else {
		var correlation int64
		if correlation, failed.Trouble, err = p.meet(ctx, interval); failed.Trouble != "" {
			return failed, err
		}
		met, interval = p.elapsed, max(interval, correlation)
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
	return schedule{BurnIn: max(4*thin, met), Thin: thin}, err
}

// help starts the trades if the chains have proved slow over an interval.
func (p *pilot) help(interval int64) {
	if p.watched != nil && interval >= slowInterval*p.first {
		p.trades = true
		p.chains[0].trade()
		p.chains[1].trade()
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
			for left := interval; left > 0; left -= p.block {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				if p.chains[i].Advance(min(left, p.block)); i == 0 && left >= p.block {
					p.session.Report(progress)
				}
			}
			look(i)
		}
		return nil
	})
}

// meet runs the chains over doubling stretches until their watched values agree,
// and returns the steps that one independent value takes.
func (p *pilot) meet(ctx context.Context, interval int64) (correlation int64, trouble string, err error) {
	for gap := max(8*interval/meetingDraws, 1); ; gap *= 2 {
		var values [2][]int64
		var draws [2][][]float64
		for i := range p.chains {
			values[i], draws[i] = make([]int64, len(p.traced)), make([][]float64, len(p.traced))
		}
		err := p.walk(ctx, meetingDraws, gap, func(i int) {
			p.chains[i].observe(values[i])
			for k, x := range values[i] {
				draws[i][k] = append(draws[i][k], float64(x))
			}
		})
		if err != nil {
			return 0, "", err
		}
		ess, apart := 2.0*meetingDraws, -1
		for _, k := range p.watched {
			// Both are NaN if the chains agree on a constant, and that passes.
			d := stats.Diagnose([][]float64{draws[0][k], draws[1][k]})
			if d.RHat > meetingRHat || d.ESS < meetingESS {
				apart = k
			} else if d.ESS < ess {
				ess = d.ESS
			}
		}
		if apart < 0 {
			return int64(2 * meetingDraws * float64(gap) / ess), "", nil
		}
		if p.elapsed+2*gap*meetingDraws > p.bound {
			a, b := values[0][apart], values[1][apart]
			return 0, fmt.Sprintf("chains started from %s did not meet in %d steps: they ended with %s %d and %d. "+
				"The law may have two phases here, or the chains may be frozen", p.ends, p.elapsed, p.traced[apart], min(a, b), max(a, b)), nil
		}
		p.help(gap * meetingDraws / meetingESS)
	}
}

// renew lengthens the interval until a chain differs from its own past as much
// as from the other chain's. It returns the interval and the ratio of the two.
func (p *pilot) renew(ctx context.Context, interval int64) (thin int64, share float64, err error) {
	for ; ; interval += interval / 2 {
		repeats := int(max(min(int64(comparedEdges/max(p.edges, 1)), 64*p.block/interval, mostRepeats), 1))
		var sketches [2][]sketch
		look := func(i int) {
			sketches[i] = append(sketches[i], sketchOf(p.chains[i], comparedEdges/float64(p.edges)))
		}
		look(0)
		look(1)
		if err := p.walk(ctx, repeats, interval, look); err != nil {
			return 0, 0, err
		}
		own, other := 0, 0
		for i, history := range sketches {
			for k, now := range history[1:] {
				own += now.without(history[k])
				other += now.without(sketches[1-i][k])
			}
		}
		share = float64(own) / float64(max(other, 1))
		if share >= renewed || p.elapsed+2*interval*int64(repeats) > p.bound {
			return interval, share, nil
		}
		p.help(interval)
	}
}

func (p *pilot) position() string {
	if p.watched == nil {
		return "it has more than one graph to visit"
	}
	values := make([]int64, len(p.traced))
	p.chains[0].observe(values)
	return fmt.Sprintf("starts from %s both reach %s = %d", p.ends, p.traced[p.watched[0]], values[p.watched[0]])
}
