package glue

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A share below e^negligible cannot affect a float64 sum that is near 1.
const negligible = -40

// A Fit is the multi-histogram estimate.
type Fit struct {
	LogP []float64 // by cell, normalised
	LogZ []float64 // by histogram: ln Σ P·w

	total   []float64 // by cell, over the histograms
	p       []float64
	shares  [][]share // by cell
	hessian mat.Cholesky
}

// A share is the part of a cell's draws that one histogram is expected to hold.
type share struct {
	histogram int
	part      float64
}

// Multi solves the multi-histogram equations by Newton's method, starting from
// the pairwise estimate. Each histogram must overlap the one before.
func Multi(histograms []Histogram) (*Fit, error) {
	logP, err := Pairwise(histograms)
	if err != nil {
		return nil, err
	}
	f := &Fit{LogP: logP, total: make([]float64, len(logP)), shares: make([][]share, len(logP))}
	draws, terms := make([]float64, len(histograms)), make([]float64, len(logP))
	for k, h := range histograms {
		floats.Add(f.total, h.Counts)
		draws[k] = floats.Sum(h.Counts)
		f.LogZ = append(f.LogZ, floats.LogSumExp(floats.AddTo(terms, logP, h.LogWeights)))
	}
	const iterations, longestStep, tolerance = 500, 2, 1e-9
	for range iterations {
		if !f.linearise(histograms, draws) {
			break
		}
		excess := f.apportion(f.total)
		floats.Sub(excess, draws)
		step := f.solve(excess)
		size := floats.Norm(step, math.Inf(1))
		if size < tolerance {
			f.normalise()
			return f, nil
		}
		floats.AddScaled(f.LogZ, min(1, longestStep/size), step)
	}
	return nil, errors.New("the histograms overlap too little for the multi-histogram equations to have a solution")
}

// linearise computes P, the shares and the Hessian at the current LogZ. The
// first LogZ is held fixed, since adding a constant to all changes nothing.
func (f *Fit) linearise(histograms []Histogram, draws []float64) (ok bool) {
	n := len(histograms)
	hessian, logs, scales := mat.NewSymDense(n, nil), make([]float64, n), make([]float64, n)
	for k := range scales {
		scales[k] = math.Log(draws[k]) - f.LogZ[k]
	}
	for c, total := range f.total {
		for k, h := range histograms {
			logs[k] = scales[k] + h.LogWeights[c]
		}
		top, sum, shares := floats.Max(logs), 0.0, f.shares[c][:0]
		for k, l := range logs {
			if l-top > negligible {
				shares = append(shares, share{k, math.Exp(l - top)})
				sum += shares[len(shares)-1].part
			}
		}
		for i := range shares {
			shares[i].part /= sum
			for _, before := range shares[:i] {
				j, k, coupling := before.histogram, shares[i].histogram, total*before.part*shares[i].part
				hessian.SetSym(j, k, hessian.At(j, k)-coupling)
				hessian.SetSym(j, j, hessian.At(j, j)+coupling)
				hessian.SetSym(k, k, hessian.At(k, k)+coupling)
			}
		}
		f.shares[c], f.LogP[c] = shares, math.Log(total/sum)-top
	}
	for k := range n {
		hessian.SetSym(0, k, 0)
	}
	hessian.SetSym(0, 0, draws[0])
	return f.hessian.Factorize(hessian)
}

// apportion divides counts by cell among the histograms.
func (f *Fit) apportion(counts []float64) []float64 {
	sums := make([]float64, len(f.LogZ))
	for c, count := range counts {
		for _, s := range f.shares[c] {
			sums[s.histogram] += count * s.part
		}
	}
	return sums
}

// solve returns the change in LogZ that an excess of counts calls for.
func (f *Fit) solve(excess []float64) []float64 {
	excess[0] = 0
	v := mat.NewVecDense(len(excess), excess)
	_ = f.hessian.SolveVecTo(v, v) // Poor conditioning shows as a large error bar.
	return excess
}

func (f *Fit) normalise() {
	shift := -floats.LogSumExp(f.LogP)
	floats.AddConst(shift, f.LogP)
	floats.AddConst(shift, f.LogZ)
	for _, l := range f.LogP {
		f.p = append(f.p, math.Exp(l))
	}
}

// Share returns the part of a cell's draws that a histogram is expected to hold,
// or 0 if that is negligible.
func (f *Fit) Share(histogram, cell int) float64 {
	for _, s := range f.shares[cell] {
		if s.histogram == histogram {
			return s.part
		}
	}
	return 0
}

// Influence returns how LogP and LogZ would change, to first order, if all the
// draws were like one part of them. The part gives its counts by cell, and must
// take the same fraction of each histogram. Over equal parts, the influences
// have mean 0, and the standard error of that mean is the estimate's.
func (f *Fit) Influence(part []float64) (logP, logZ []float64) {
	change := floats.ScaleTo(make([]float64, len(part)), floats.Sum(f.total)/floats.Sum(part), part)
	floats.Sub(change, f.total)
	logP, logZ = change, f.solve(f.apportion(change))
	for c := range logP {
		logP[c] /= f.total[c]
		for _, s := range f.shares[c] {
			logP[c] += s.part * logZ[s.histogram]
		}
	}
	shift := 0.0
	for c, p := range f.p {
		shift -= p * logP[c]
	}
	floats.AddConst(shift, logP)
	floats.AddConst(shift, logZ)
	return logP, logZ
}
