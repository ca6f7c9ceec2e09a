// Package weight holds the weight w(x) that a sampler puts on an integer
// observable x, and the Metropolis rule that enforces it.
package weight

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"graphmcmc/core/random"
)

// A Table gives ln w(x) for every integer x: listed values over a range, and a
// straight line on either side of it. The zero Table is flat.
type Table struct {
	First      int64     // the x of Values[0]
	Values     []float64 // ln w(First), ln w(First+1), …; if empty, ln w(First) = 0
	SlopeBelow float64   // ln w(x+1) − ln w(x) below the range
	SlopeAbove float64   // the same above it
}

// Activity returns the weight λ^min(x, cutoff). The cut-off is a real number,
// and +Inf stands for none.
func Activity(lambda, cutoff float64) (Table, error) {
	if !(lambda > 0) || math.IsInf(lambda, 0) {
		return Table{}, fmt.Errorf("lambda must be a finite number above 0, not %v", lambda)
	}
	if !(cutoff >= 0) {
		return Table{}, fmt.Errorf("the cut-off must be 0 or more, not %v", cutoff)
	}
	slope := math.Log(lambda)
	if cutoff >= 1<<62 {
		return Table{SlopeBelow: slope, SlopeAbove: slope}, nil
	}
	whole, fraction := math.Modf(cutoff)
	return Table{First: int64(whole), Values: []float64{0, fraction * slope}, SlopeBelow: slope}, nil
}

// CheckDecay refuses a decay that is out of range, or that goes with anything but a plain activity.
func CheckDecay(decay float64, t Table) error {
	if !(decay >= 0 && decay <= 1) {
		return fmt.Errorf("a decay is a number from 0 to 1, not %v", decay)
	}
	if !t.Straight() {
		return errors.New("a decay and a cut-off are two ways of holding cliques down: give only one")
	}
	return nil
}

// Partners fills a table by k with ln w of an edge in k triangles:
// (1 + R + … + R^(k−1))·ln λ / 3, with R the decay.
func Partners(table []float64, logLambda, decay float64) {
	table[0] = 0
	for k, term := 1, logLambda/3; k < len(table); k, term = k+1, term*decay {
		table[k] = table[k-1] + term
	}
}

// Boltzmann returns the weight exp(−x/T). A negative temperature favours large
// x, and an infinite one is flat.
func Boltzmann(temperature float64) (Table, error) {
	slope := -1 / temperature
	if !(math.Abs(slope) <= 1e6) {
		return Table{}, fmt.Errorf("a temperature must be a number at least 1e-6 away from 0, not %v", temperature)
	}
	return Table{SlopeBelow: slope, SlopeAbove: slope}, nil
}

// Validate refuses a table with a value that is not finite.
func (t *Table) Validate() error {
	zero := 0*t.SlopeBelow + 0*t.SlopeAbove // NaN if either is not finite
	for _, v := range t.Values {
		zero += 0 * v
	}
	if zero != 0 {
		return errors.New("the table of log weights holds a value that is not finite")
	}
	return nil
}

// Flat reports whether every x has the same weight.
func (t *Table) Flat() bool {
	return t.SlopeBelow == 0 && t.SlopeAbove == 0 &&
		(len(t.Values) == 0 || slices.Min(t.Values) == slices.Max(t.Values))
}

// Straight reports whether ln w is one line, so that a change does not depend on where it starts.
func (t *Table) Straight() bool { return len(t.Values) == 0 && t.SlopeBelow == t.SlopeAbove }

// Clone returns a table that shares no memory with t.
func (t *Table) Clone() Table {
	clone := *t
	clone.Values = slices.Clone(t.Values)
	return clone
}

// Change returns ln w(to) − ln w(from). It works from integer differences, so it
// keeps its precision however far both lie from the listed range.
func (t *Table) Change(from, to int64) float64 {
	if t.Straight() {
		return float64(to-from) * t.SlopeAbove
	}
	from, to = from-t.First, to-t.First
	last := int64(max(len(t.Values)-1, 0))
	change := float64(min(to, 0)-min(from, 0))*t.SlopeBelow + float64(max(to, last)-max(from, last))*t.SlopeAbove
	if last > 0 {
		change += t.Values[min(max(to, 0), last)] - t.Values[min(max(from, 0), last)]
	}
	return change
}

// Accept is true with probability min(1, exp(logRatio)). It draws from the
// stream unless logRatio is 0, since a branch on its sign could not be predicted.
func Accept(logRatio float64, stream *random.Stream) bool {
	if logRatio == 0 {
		return true
	}
	// For r < 0, 1 + r ≤ exp(r) ≤ 1/(1 − r + r²/2), which nearly always decides.
	u := stream.Float64()
	return u < 1+logRatio || u*(1-logRatio+logRatio*logRatio/2) < 1 && u < math.Exp(logRatio)
}

// AcceptHastings is [Accept] for a move that is proposed with a chance in proportion to there, and
// whose reverse is with one in proportion to back. Both are above 0. It always draws from the stream.
func AcceptHastings(logRatio, there, back float64, stream *random.Stream) bool {
	// A number's bits, read as a whole number, give its logarithm to within this.
	const slack = 0.06
	u := stream.Float64() * there
	margin := logRatio - float64(int64(math.Float64bits(u)-math.Float64bits(back)))*(math.Ln2/(1<<52))
	if math.Abs(margin) > slack {
		return margin > 0
	}
	return u < back*math.Exp(logRatio)
}
