package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// DiagnoseBlocks is [Diagnose] for the long blocks of several runs. It never
// credits them with being better than independent. Blocks that do not vary have no error.
func DiagnoseBlocks(series [][]float64) Diagnosis {
	all := slices.Concat(series...)
	independent := stat.StdDev(all, nil) / math.Sqrt(float64(len(all)))
	if independent < 1e-12 {
		return Diagnosis{RHat: math.NaN(), ESS: math.NaN()}
	}
	d := Diagnose(series)
	if !(d.StdErr > independent) {
		d.StdErr = independent
	}
	return d
}

// Combine returns the sum of several sets of series, each times its weight.
func Combine(weights []float64, sets ...[][]float64) [][]float64 {
	sum := make([][]float64, len(sets[0]))
	for r := range sum {
		sum[r] = make([]float64, len(sets[0][r]))
		for k, set := range sets {
			floats.AddScaled(sum[r], weights[k], set[r])
		}
	}
	return sum
}
