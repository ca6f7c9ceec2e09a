package stats

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Histogram counts the draws of each value.
type Histogram map[int64]int64

// Values returns the values that were drawn, in ascending order.
func (h Histogram) Values() []int64 { return slices.Sorted(maps.Keys(h)) }

// MeanSD returns the mean and the standard deviation of the draws.
func (h Histogram) MeanSD() (mean, sd float64) {
	values, counts := []float64{}, []float64{}
	for _, x := range h.Values() {
		values, counts = append(values, float64(x)), append(counts, float64(h[x]))
	}
	return stat.MeanStdDev(values, counts)
}

// Total returns the number of draws.
func (h Histogram) Total() (total int64) {
	for _, count := range h {
		total += count
	}
	return total
}

// Quantile returns the least value with this share of the draws at or below it.
func (h Histogram) Quantile(share float64) (x int64) {
	left := share * float64(h.Total())
	for _, x = range h.Values() {
		left -= float64(h[x])
		if left <= 0 {
			break
		}
	}
	return x
}

// Binned groups the values into at most so many bins of one width, each under its least value.
func (h Histogram) Binned(bins int64) (binned Histogram, width int64) {
	least := h.Quantile(0)
	binned, width = Histogram{}, (h.Quantile(1)-least)/bins+1
	for x, count := range h {
		binned[x-(x-least)%width] += count
	}
	return binned, width
}

// Overlap returns the share of their draws that two histograms have in common.
func (h Histogram) Overlap(other Histogram) (shared float64) {
	total, otherTotal := float64(h.Total()), float64(other.Total())
	for _, x := range h.Values() {
		shared += min(float64(h[x])/total, float64(other[x])/otherTotal)
	}
	return shared
}

// MarshalJSON writes an object whose keys are in numerical order.
func (h Histogram) MarshalJSON() ([]byte, error) {
	var pairs [][]byte
	for _, x := range h.Values() {
		pairs = append(pairs, fmt.Appendf(nil, `"%d":%d`, x, h[x]))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(pairs, []byte(","))), nil
}
