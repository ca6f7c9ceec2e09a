package stats

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
)

// seriesLimit is the most points that a Series holds.
const seriesLimit = 1 << 15

// A Series records one chain's draws in bounded memory. It keeps each draw until there
// are 32,768, and then sums of 2, 4, 8, … successive draws. The zero Series is empty.
type Series struct {
	Limit     int64     // an even number of sums to keep in place of 32,768, if it is not 0
	Histogram Histogram // empty unless the draws are whole numbers
	Draws     int64
	Doublings int       // a batch is 2^Doublings draws
	Sums      []float64 // by batch; the last may be incomplete
	// The running mean, and the sum of squares about it, by Welford's method.
	Mean, Squares float64
}

// Add records a draw of a whole number.
func (s *Series) Add(x int64) {
	if s.Histogram == nil {
		s.Histogram = Histogram{}
	}
	s.Histogram[x]++
	s.AddReal(float64(x))
}

// AddReal records a draw of any number.
func (s *Series) AddReal(x float64) {
	if limit := cmp.Or(s.Limit, seriesLimit); s.Draws>>s.Doublings == limit {
		for i := range limit / 2 {
			s.Sums[i] = s.Sums[2*i] + s.Sums[2*i+1]
		}
		s.Sums = s.Sums[:limit/2]
		s.Doublings++
	}
	if int(s.Draws>>s.Doublings) == len(s.Sums) {
		s.Sums = append(s.Sums, 0)
	}
	s.Sums[len(s.Sums)-1] += x
	s.Draws++
	step := x - s.Mean
	s.Mean += step / float64(s.Draws)
	s.Squares += step * (x - s.Mean)
}

// means returns the means of the complete batches of 2^doublings draws, which
// are no smaller than the series' own.
func (s *Series) means(doublings int) []float64 {
	means := make([]float64, s.Draws>>doublings)
	for i, sum := range s.Sums[:len(means)<<(doublings-s.Doublings)] {
		means[i>>(doublings-s.Doublings)] += math.Ldexp(sum, -doublings)
	}
	return means
}

// A Summary describes the draws of one value over all chains.
type Summary struct {
	Mean      Real      `json:"mean"`
	StdErr    Real      `json:"stderr"`
	SD        Real      `json:"sd"`
	ESS       Real      `json:"ess"`
	RHat      Real      `json:"rhat"`
	Histogram Histogram `json:"histogram"`
}

// Summarize pools the series of several chains. Where they hold batches, R-hat
// is that of the batch means, which is the stricter test, and the effective size
// is the variance of a draw over that of the mean.
func Summarize(chains []*Series) Summary {
	pooled, doublings := Histogram{}, 0
	var draws, mean, squares float64
	for _, s := range chains {
		own, step := float64(s.Draws), s.Mean-mean
		mean, squares, draws = mean+step*(own/(draws+own)), squares+s.Squares+step*step*draws*own/(draws+own), draws+own
		doublings = max(doublings, s.Doublings)
		for x, count := range s.Histogram {
			pooled[x] += count
		}
	}
	var means [][]float64
	for _, s := range chains {
		means = append(means, s.means(doublings))
	}
	d, sd := Diagnose(means), math.Sqrt(squares/(draws-1))
	if len(pooled) > 0 || draws == 0 {
		mean, sd = pooled.MeanSD()
	}
	if doublings > 0 {
		d.ESS = sd * sd / (d.StdErr * d.StdErr)
	}
	return Summary{Real(mean), Real(d.StdErr), Real(sd), Real(d.ESS), Real(d.RHat), pooled}
}

// RoughError estimates the standard error of the mean from 8 to 15 batches of
// each chain. It is cheap enough for a progress line.
func RoughError(chains []*Series) float64 {
	var means []float64
	for _, s := range chains {
		doublings := s.Doublings
		for s.Draws>>doublings >= 16 {
			doublings++
		}
		means = append(means, s.means(doublings)...)
	}
	return stat.StdDev(means, nil) / math.Sqrt(float64(len(means)))
}
