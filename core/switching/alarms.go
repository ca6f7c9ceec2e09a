package switching

import (
	"math"
	"math/bits"

	"graphmcmc/core/random"
	"graphmcmc/kernels"
)

const (
	// The kernel looks up a bound on a degree in a table of up to this many entries.
	mostBounds = 2048
	// Alarms are set for about this many cells at a time.
	alarmedCells = 2048
)

// alarms applies the Metropolis rule for a λ^t with λ a little above 1, mostly without counting a triangle.
//
// Every neighbour that could close a triangle on an old edge has an alarm, which rings with
// probability 1 − 1/λ, and only those that ring are looked at. If the switch breaks k triangles,
// none is found with probability λ^−k. That is at most what the rule asks for, so the switch is
// made. If one is found, the triangles are counted and the switch gets the rest of its due.
type alarms struct {
	kernels.Alarms
	rows *packedRows
	gaps random.Geometric
}

func newAlarms(r *packedRows, b *blueprint) *alarms {
	a := &alarms{rows: r}
	a.Coarse, a.Starts, a.Horizon = uint32(bits.Len(uint(r.n/mostBounds))), r.starts, uint32(alarmedCells+2*b.shape.maxDegree())
	a.Times = make([]uint32, 0, a.Horizon+1)
	for rank := 0; rank <= r.n; rank += 1 << a.Coarse {
		a.Bounds = append(a.Bounds, uint32(b.degree(max(rank, 1))))
	}
	return a
}

// set draws the alarms up to the horizon.
func (a *alarms) set(stream *random.Stream) {
	times := a.Times[:0]
	for time := int64(-1); time < int64(a.Horizon); {
		time = min(time+1+a.gaps.Draw(stream), int64(a.Horizon))
		times = append(times, uint32(time))
	}
	a.Times, a.Next, a.Clock = times, 0, 0
}

// runAlarmed is [Chain.run] by alarms. It loses count of the triangles.
func (c *Chain) runAlarmed(swaps []kernels.Swap) (incident int) {
	a, r, slope := c.alarms, c.alarms.rows, c.plan.Weights.SlopeAbove
	a.gaps.SetRate(slope)
	for a.set(&c.accepts); len(swaps) > 0; {
		tally, found := r.tier.SwapAlarmed(&r.PairLists, swaps, &a.Alarms)
		incident += tally.Overlapping
		c.counters.Accepted += int64(tally.Applied)
		swaps = swaps[tally.Done:]
		if found {
			// Alarms after the one that rang have not been looked at, so they are as good as new.
			a.Clock = a.Times[a.Next] + 1
			a.Next++
			c.reconsider(swaps[0], slope)
			swaps = swaps[1:]
		} else if len(swaps) > 0 {
			a.set(&c.accepts)
		}
	}
	return incident
}

// reconsider decides a valid switch in which an alarm has found a triangle.
func (c *Chain) reconsider(s kernels.Swap, slope float64) {
	r := c.alarms.rows
	a1, a2, a3, a4 := r.Entries(s)
	change, _ := r.change(a1, a2, a3, a4)
	if change < 0 {
		lost := r.common(a1, a2) + r.common(a3, a4)
		if c.accepts.Float64()*math.Expm1(-slope*float64(lost)) > math.Expm1(slope*float64(change)) {
			return
		}
	}
	r.Apply(s)
	c.counters.Accepted++
}
