package reference

import (
	"math"
	"testing"
)

func TestChecksFailOnNaNAndOnNothing(t *testing.T) {
	nan, even := math.NaN(), map[int]int64{0: 50, 1: 50}
	if err := Fit(even, map[int]float64{0: 0.5, 1: 0.5}); err != nil {
		t.Error(err)
	}
	for name, err := range map[string]error{
		"a law of NaN":        Fit(even, map[int]float64{0: nan, 1: nan}),
		"no draws":            Fit(nil, map[int]float64{0: 1}),
		"one pooled bin":      Fit(map[int]int64{0: 9}, map[int]float64{0: 0.5, 1: 0.5}),
		"part of a law":       Fit(map[int]int64{0: 20, 1: 20}, map[int]float64{0: 0.4, 1: 0.4}),
		"two sets of nothing": Same(map[int]int64{}, map[int]int64{}),
	} {
		if err == nil {
			t.Errorf("%s passed", name)
		}
	}
	if !Near(1, 1.5, 0.5) || Near(nan, 1, 1) || Near(1, nan, 1) || Near(1, 1, nan) || Near(1, 2, math.Inf(1)) {
		t.Error("Near passes what is undefined, or fails what is near")
	}
}
