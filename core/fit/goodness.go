package fit

import "gonum.org/v1/gonum/stat/distuv"

// leastChance is the chance of its χ² below which a form is rejected.
const leastChance = 1e-3

// chance returns the probability of so large a χ² if the form is right.
func chance(chi2 float64, freedom int) float64 {
	return distuv.ChiSquared{K: float64(freedom)}.Survival(chi2)
}

// misfit is the factor by which variances grow when the points scatter more than their errors say.
func misfit(chi2 float64, freedom int) float64 { return max(chi2/float64(freedom), 1) }
