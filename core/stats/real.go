package stats

import (
	"encoding/json"
	"math"
)

// A Real is a number that may be undefined. JSON has no NaN or infinity, so
// those are written as null, and null is read as NaN.
type Real float64

// Undefined is the Real that stands for no number.
var Undefined = Real(math.NaN())

// Defined reports whether r is a finite number.
func (r Real) Defined() bool { return !math.IsNaN(float64(r)) && !math.IsInf(float64(r), 0) }

// MarshalJSON writes the number, or null.
func (r Real) MarshalJSON() ([]byte, error) {
	if !r.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(r))
}

// UnmarshalJSON reads a number, or null.
func (r *Real) UnmarshalJSON(text []byte) error {
	*r = Undefined
	return json.Unmarshal(text, (*float64)(r))
}
