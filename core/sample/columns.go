package sample

import (
	"math"
	"slices"

	"graphmcmc/core/observe"
	"graphmcmc/core/stats"
)

const (
	// A statistic with more columns than this has no place in the table, and keeps few sums of each.
	manyColumns, fewSums = 16, 64
	// Values that differ by no more than this share are the same but for rounding.
	tie = 1e-12
)

// A column is one traced value.
type column struct {
	name     string
	whole    bool
	many     bool    // it is one of many
	observed float64 // the value to compare samples with, or NaN
}

func columnsOf(statistics []observe.Statistic) (columns []column) {
	for _, s := range statistics {
		_, whole := s.(observe.Whole)
		if s.Columns() == nil {
			columns = append(columns, column{s.Name().String(), whole, false, math.NaN()})
		}
		for _, name := range s.Columns() {
			columns = append(columns, column{s.Name().String() + "-" + name, false, len(s.Columns()) > manyColumns, math.NaN()})
		}
	}
	return columns
}

// measure stores every column of a graph. It goes from the last statistic, since those
// may count the triangles that the first is.
func measure(view *observe.View, g observe.Subject, statistics []observe.Statistic, values []float64) {
	view.Load(g)
	for _, s := range slices.Backward(statistics) {
		first := len(values) - max(len(s.Columns()), 1)
		s.Measure(view, values[first:])
		values = values[:first]
	}
}

// add records a value of a column, and how it stands to the observed one.
func (c *column) add(x float64, series *stats.Series, reached *[2]int64) {
	if math.Abs(x-c.observed) <= tie*max(math.Abs(c.observed), 1e-3) && !c.whole {
		x = c.observed
	}
	if x >= c.observed {
		reached[0]++
	}
	if x <= c.observed {
		reached[1]++
	}
	if c.many {
		series.Limit = fewSums
	}
	if c.whole {
		series.Add(int64(x))
	} else {
		series.AddReal(x)
	}
}
