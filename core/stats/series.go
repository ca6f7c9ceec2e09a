package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// seriesLimit is the most points that a Series holds.
const seriesLimit = 1 << 15

// A Series records one chain's draws of an integer in bounded memory. It keeps
// each draw until there are 32,768, and then sums of 2, 4, 8, … successive draws.
// The zero Series is empty.
type Series struct {
	Histogram Histogram
	Draws     int64
	Doublings int       // a batch is 2^Doublings draws
	Sums      []float64 // by batch; the last may be incomplete
}

// Add records a draw.
func (s *Series) Add(x int64) {
	if s.Histogram == nil {
		s.Histogram = Histogram{}
	}
	s.Histogram[x]++
	if s.Draws>>s.Doublings == seriesLimit {
		for i := range seriesLimit / 2 {
			s.Sums[i] = s.Sums[2*i] + s.Sums[2*i+1]
		}
		s.Sums = s.Sums[:seriesLimit/2]
		s.Doublings++
	}
	if int(s.Draws>>s.Doublings) == len(s.Sums) {
		s.Sums = append(s.Sums, 0)
	}
	s.Sums[len(s.Sums)-1] += float64(x)
	s.Draws++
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
	for _, s := range chains {
		doublings = max(doublings, s.Doublings)
		for x, count := range s.Histogram {
			pooled[x] += count
		}
	}
	var means [][]float64
	for _, s := range chains {
		means = append(means, s.means(doublings))
	}
	d := Diagnose(means)
	mean, sd := pooled.MeanSD()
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
