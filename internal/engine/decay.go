package engine

import (
	"cmp"
	"context"
	"math"

	"graphmcmc/core/graph"
	"graphmcmc/core/random"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
)

// decays are tried in this order. A low one has to put nearly every edge in a triangle, and
// then none can be spared for a switch. A high one lets cliques form that never break up.
var decays = []float64{0, 0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95}

// Lengths of time here are in sweeps, of one step for each edge.
const (
	// A decay is steered towards the target in up to this many legs, each this long.
	mostLegs, legSweeps = 16, 16
	// A lifetime ends when both chains have renewed this share of their edges.
	lifetimeShare = 0.97
	// A race may be given up after a short lifetime, and ends at a long one.
	shortLifetime, longLifetime = 64, 4096
	// A decay that costs so little is taken at once.
	lowCost = 12
	// On a small graph, steering takes this many steps for a sweep, and centring at least this many steps.
	leastSweep, leastCentring = 1 << 12, 1 << 22
)

// A course is a chain with a decay, whose ln λ is being steered to the target.
type course struct {
	*switching.Chain
	decay float64
	base  float64 // the ln λ that it would have on target
}

// A trial is what one decay came to.
type trial struct {
	decay, slope float64
	lifetime     float64 // extrapolated, if it was cut short
	settled      float64 // that of the steered chain's edges alone, or 0 if it was cut short
	finished     bool    // whether the race was
	graphs       [2]*graph.Graph
}

// cost is in proportion to the time that a hundred samples would take.
func (t *trial) cost() float64 { return cmp.Or(t.settled, t.lifetime) + t.lifetime/32 }

// newCourse starts a chain of closing switches, whichever chain is to take the samples.
func (s *search) newCourse(g *graph.Graph, decay, slope float64, stream random.Stream) (*course, error) {
	law := withDecay(switching.Model{Focus: true, Connected: s.law.Connected}, decay, slope)
	law.Closing = true
	chain, err := switching.New(g, law, s.tuning, stream)
	return &course{chain, decay, slope}, err
}

// stream returns one that the search has not used.
func (s *search) stream() random.Stream {
	s.streams++
	return random.New(*s.session.Seed, decayStream, s.streams)
}

// steer runs a chain under proportional-integral control of ln λ, with a gain from 0 to 1. It
// returns the means of ln λ and of the triangles. With no gain, the law is fixed.
func (s *search) steer(c *course, steps int64, gain float64) (slope, triangles float64, err error) {
	const turnsPerSweep, stiffness, integralSweeps = 64, 16, 8
	turn := s.sweep() / turnsPerSweep
	turns := float64((steps + turn - 1) / turn)
	// With few triangles, a stiff pull would answer each one of them.
	softness := min(s.target/(32*stiffness), 1)
	for i := 0.0; i < turns && err == nil; i++ {
		pull := gain * stiffness * (s.target - float64(c.Triangles())) / max(s.target, 1)
		now := min(max(c.base+softness*pull, -steepestSlope), s.steepest)
		c.base = min(max(c.base+max(softness, 0.25)*pull/(turnsPerSweep*integralSweeps), -steepestSlope), s.steepest)
		err = cmp.Or(c.SetDecay(tilt(now), c.decay), context.Cause(s.ctx))
		c.Advance(turn)
		slope, triangles = slope+now/turns, triangles+float64(c.Triangles())/turns
	}
	return slope, triangles, err
}

func (s *search) sweep() int64 { return max(int64(s.info.Edges), leastSweep) }

// approach steers a chain for two legs or more, until it is near the target or would not get there in the legs left.
func (s *search) approach(c *course) (slope float64, arrived bool, err error) {
	before := math.Inf(1)
	for leg := 1; ; leg++ {
		s.report(legSweeps * s.sweep())
		slope, triangles, err := s.steer(c, legSweeps*s.sweep(), 1)
		gap := math.Abs(triangles-s.target) - 0.05*s.target - activityReach*s.perOne
		if err != nil || leg > 1 && (gap <= 0 || (before-gap)*float64(mostLegs-leg) < gap) {
			return slope, gap <= 0, err
		}
		before = gap
	}
}

// firstCourse starts from the λ that a sparse graph would need.
func (s *search) firstCourse(decay float64) (*course, error) {
	return s.newCourse(s.poor, decay, min(math.Log(max(s.target/s.info.Mu, 1)), s.steepest), s.stream())
}

// condenses reports whether cliques plainly never break up under the λ^t that brings a poor graph to
// the target. On a large graph that spares a long search for a λ that does not exist.
func (s *search) condenses() (bool, error) {
	if s.info.Edges < leastSweep || s.target < s.info.Mu {
		return false, nil
	}
	c, err := s.firstCourse(1)
	if err != nil {
		return false, err
	}
	slope, _, err := s.approach(c)
	if err == nil {
		c, err = s.newCourse(s.rich, 1, slope, s.stream())
	}
	var excess [2]float64
	for i := 0; i < len(excess) && err == nil; i++ {
		_, _, err = s.steer(c, legSweeps*s.sweep(), 0)
		excess[i] = float64(c.Triangles()) - s.target
	}
	return excess[1] > 0.1*s.target && excess[1] > 0.96*excess[0], err
}

// chooseDecay finds a decay and its λ. If none gets to the target, it leaves the findings empty.
func (s *search) chooseDecay() (err error) {
	// A λ above the number of ends quenches a chain, and is for when nothing less will do.
	for _, steepest := range []float64{math.Log(float64(2 * s.info.Edges)), steepestSlope} {
		if err == nil && !s.found.Decays {
			s.steepest = steepest
			err = s.compare(decays)
		}
	}
	return err
}

// compare finds which of some decays renews the edges soonest at the target.
func (s *search) compare(decays []float64) error {
	c, err := s.firstCourse(decays[0])
	best, worse := trial{lifetime: math.Inf(1)}, 0
	for i := 0; i < len(decays) && err == nil && worse < 2 && best.cost() > lowCost; i++ {
		var arrived bool
		t := trial{decay: decays[i]}
		c.decay = t.decay
		t.slope, arrived, err = s.approach(c)
		if err != nil || !arrived && len(decays) > 1 {
			continue
		}
		err = s.race(c, &t, min(max(2*best.lifetime, 12*best.settled), longLifetime))
		worse++
		// A higher decay is nearer to forming cliques, so it must be clearly better. Until a race is finished, melting them comes first.
		gain := best.cost() / t.cost()
		if !t.finished || !best.finished {
			gain = best.lifetime / t.lifetime
		}
		if gain > 1.07 {
			best, worse = t, 0
		} else if gain < 0.85 {
			break
		}
	}
	if err != nil || best.graphs[0] == nil {
		return err
	}
	return s.centre(best)
}

// race runs a steered chain, and one from the rich start under the same law, until both have renewed their edges
// or for so many sweeps. It completes the trial. The rich start's edges among the hubs are judged apart, as one clique
// of them that never breaks up would be too few to show.
func (s *search) race(steered *course, t *trial, most float64) error {
	rich, err := s.newCourse(s.rich, t.decay, t.slope, s.stream())
	if err != nil {
		return err
	}
	chains, edges := [2]*course{steered, rich}, float64(s.info.Edges)
	degrees := s.poor.Degrees()
	hub := make([]bool, len(degrees))
	for _, v := range degrees.Ranking()[:min(int(math.Sqrt(edges)), len(degrees))] {
		hub[v] = true
	}
	sketch := func(i int) [2]Sketch {
		amongHubs := func(e graph.Edge) bool { return hub[e.U] && hub[e.V] }
		return [2]Sketch{NewSketch(chains[i], SketchedEdges/edges), sketchWhere(chains[i], 1, amongHubs)}
	}
	first, now := [2][2]Sketch{sketch(0), sketch(1)}, [2][2]Sketch{}
	// A chain's share of new edges is set beside the other chain's share of edges that it did not start with.
	share := func(i, part int) float64 {
		fresh := func(s Sketch) float64 { return float64(s.Without(first[i][part])+1) / float64(len(s)+1) }
		return fresh(now[i][part]) / fresh(now[1-i][part])
	}
	extrapolate := func(sweeps, renewed float64) float64 {
		return sweeps * math.Log(1-lifetimeShare) / math.Log(1-min(renewed, lifetimeShare))
	}
	for sweeps, renewed := 0.0, 0.0; renewed < lifetimeShare && sweeps < most; {
		steps := int64(max(sweeps/8, 2) * edges)
		s.report(2 * steps)
		rich.base = steered.base
		err := s.session.Pool.Do(2, func(i int) error {
			_, _, err := s.steer(chains[i], steps, float64(1-i))
			now[i] = sketch(i)
			return err
		})
		if err != nil {
			return err
		}
		sweeps += float64(steps) / edges
		if t.settled == 0 && share(0, 0) >= lifetimeShare {
			t.settled = sweeps * math.Log(1-lifetimeShare) / math.Log(1-min(share(0, 0), 0.99))
		}
		renewed = min(share(0, 0), share(1, 0), share(1, 1))
		t.slope, t.lifetime, t.finished = steered.base, extrapolate(sweeps, renewed), renewed >= lifetimeShare
		// The steered chain's renewal only slows down, so a race that is far behind is given up.
		if sweeps > shortLifetime && extrapolate(sweeps, share(0, 0)) > most {
			break
		}
	}
	t.graphs[0], err = steered.Graph()
	if err == nil {
		t.graphs[1], err = rich.Graph()
	}
	return err
}

// centre steers both chains of a trial ever more gently, and averages ln λ over the later
// half. It makes that the law, and their graphs the starts, if the chain from the poor start is then on target.
func (s *search) centre(t trial) error {
	const stretches = 32
	lifetime := max(cmp.Or(t.settled, longLifetime)*float64(s.info.Edges), float64(8*s.sweep()))
	steps := int64(max(4*lifetime, leastCentring) / stretches)
	streams := [2]random.Stream{s.stream(), s.stream()}
	var slopes, means [2]float64
	err := s.session.Pool.Do(2, func(i int) error {
		c, err := s.newCourse(t.graphs[i], t.decay, t.slope, streams[i])
		for k := int64(0); k < stretches && err == nil; k++ {
			var slope, mean float64
			slope, mean, err = s.steer(c, steps, 1/math.Sqrt(1+float64(k*steps)/lifetime))
			if k >= stretches/2 {
				slopes[i], means[i] = slopes[i]+slope/(stretches/2), means[i]+mean/(stretches/2)
			}
			if i == 0 {
				s.report(2 * steps)
			}
		}
		if err == nil {
			t.graphs[i], err = c.Graph()
		}
		return err
	})
	s.nearest = means[0]
	if err != nil || math.Abs(means[0]-s.target) > activityReach*s.perOne {
		return err
	}
	s.found.Lambda, s.found.Decays, s.found.Decay = math.Exp((slopes[0]+slopes[1])/2), true, t.decay
	if t.lifetime <= 2*longLifetime { // The centring has run on for about that long.
		s.found.Lifetime = int64(t.settled * float64(s.info.Edges))
	}
	s.starts = t.graphs[:]
	return nil
}

// holdDecay finds λ for the decay that was asked for.
func (s *search) holdDecay() error {
	err := s.compare([]float64{*s.decay})
	if err == nil && !s.found.Decays {
		err = run.Usagef("a clustering of %v could not be reached with a decay of %v, which came to %.4g: leave the decay out, and one is chosen",
			*s.clustering, *s.decay, s.nearest/s.perOne)
	}
	return err
}
