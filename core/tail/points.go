package tail

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"graphmcmc/core/stats"
	"graphmcmc/internal/glue"
)

// A Point is the estimate for one value.
type Point struct {
	Value      int64      `json:"value"`
	Log10P     float64    `json:"log10_p"`
	StdErr     float64    `json:"stderr"` // of Log10P
	Rate       float64    `json:"rate"`   // −ln P / N
	RateStdErr float64    `json:"rate_stderr"`
	Pairwise   float64    `json:"log10_p_pairwise"` // from gluing only neighbours
	AtLeast    Chance     `json:"at_least"`
	AtMost     Chance     `json:"at_most"`
	ESS        stats.Real `json:"ess"` // independent blocks
	RHat       stats.Real `json:"rhat"`
	// Influence is how each block of each replica pulls on ln P. Errors of
	// different values are far from independent, and this is how to carry them on:
	// [stats.DiagnoseBlocks] of a combination gives that combination's error.
	Influence [][]float64 `json:"-"`
}

// A Chance is the probability of a value and all beyond it.
type Chance struct {
	Log10P float64 `json:"log10_p"`
	StdErr float64 `json:"stderr"`
}

func (e *estimate) judgeValues() {
	pairwise, _ := glue.Pairwise(e.histograms) // Multi has begun with it.
	blocks := len(e.blocks) * len(e.blocks[0])
	for _, v := range e.met {
		if !e.wanted.holds(v.value) || v.presence < min(leastEffective, blocks) {
			continue
		}
		d := diagnosis{stats.DiagnoseBlocks(v.influence)}
		if !d.sound() || d.StdErr > worstError {
			continue
		}
		if len(e.met) == 1 && !e.Unique { // Draws that never vary still cannot rule out a rarer value.
			d.StdErr = float64(e.Sweep) / float64(e.seen.Total())
		}
		p := e.point(v, d.StdErr)
		p.Pairwise, p.ESS, p.RHat = floats.LogSumExp(pairwise[v.first:v.limit])/math.Ln10, stats.Real(d.ESS), stats.Real(d.RHat)
		e.points = append(e.points, p)
	}
}

// point takes the standard error of ln P.
func (e *estimate) point(v valueCells, stderr float64) Point {
	n, logP := float64(e.source.Order()), min(v.logP, 0)
	return Point{Value: v.value, Log10P: logP / math.Ln10, StdErr: stderr / math.Ln10, Rate: (0 - logP) / n, RateStdErr: stderr / n, Influence: v.influence}
}

func byValue(p Point, x int64) int { return int(p.Value - x) }

// accumulate gives the points their chances, from each end in turn.
func (e *estimate) accumulate() {
	for side := low; side <= high && len(e.points) > 0; side++ {
		logSum, pull := math.Inf(-1), e.met[0].influence
		for k := range e.met {
			i := [2]int{k, len(e.met) - 1 - k}[side]
			logSum = logAdd(logSum, e.met[i].logP)
			share := math.Exp(e.met[i].logP - logSum)
			pull = stats.Combine([]float64{share, 1 - share}, e.met[i].influence, pull)
			if at, found := slices.BinarySearchFunc(e.points, e.met[i].value, byValue); found {
				*[2]*Chance{&e.points[at].AtMost, &e.points[at].AtLeast}[side] = Chance{min(logSum, 0) / math.Ln10, stats.DiagnoseBlocks(pull).StdErr / math.Ln10}
			}
		}
	}
}
