// Package glue estimates one distribution from histograms that were sampled
// under different weights.
//
// [Pairwise] matches each histogram to the one before, as Hartmann and Mézard
// do. [Multi] is the multi-histogram estimate of Ferrenberg and Swendsen, which
// uses every count for every cell.
package glue

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// A Histogram counts draws from a law proportional to P(cell)·w(cell). All the
// histograms of one call list the same cells, and each cell is counted in some.
type Histogram struct {
	Counts     []float64
	LogWeights []float64
}

// Pairwise returns ln P by cell. Each histogram must overlap the one before.
func Pairwise(histograms []Histogram) ([]float64, error) {
	cells := len(histograms[0].Counts)
	logP, total := make([]float64, cells), make([]float64, cells)
	unweighted := func(h Histogram, c int) float64 { return math.Log(h.Counts[c]) - h.LogWeights[c] }
	offset := 0.0
	for k, h := range histograms {
		if k > 0 {
			before, sum, precision := histograms[k-1], 0.0, 0.0
			for c, count := range h.Counts {
				if count > 0 && before.Counts[c] > 0 {
					w := 1 / (1/count + 1/before.Counts[c])
					sum, precision = sum+w*(unweighted(before, c)-unweighted(h, c)), precision+w
				}
			}
			if precision == 0 {
				return nil, fmt.Errorf("histograms %d and %d do not overlap", k-1, k)
			}
			offset += sum / precision
		}
		for c, count := range h.Counts {
			if count > 0 {
				logP[c], total[c] = logP[c]+count*(unweighted(h, c)+offset), total[c]+count
			}
		}
	}
	floats.Div(logP, total)
	floats.AddConst(-floats.LogSumExp(logP), logP)
	return logP, nil
}
