package stats

import (
	"encoding/json"
	"fmt"
	"math"
)

// A Real is a number that may be undefined. JSON has no NaN or infinity, so
// those are written as null, and null is read as NaN.
type Real float64

// Undefined is the Real that stands for no number.
var Undefined = Real(math.NaN())

// Defined reports whether r is a finite number.
func (r Real) Defined() bool { return !math.IsNaN(float64(r)) && !math.IsInf(float64(r), 0) }

// Text applies a format of package fmt, or says that r is undefined.
func (r Real) Text(format string) string {
	if !r.Defined() {
		return "undefined"
	}
	return fmt.Sprintf(format, float64(r))
}

// WithError gives a standard error to two significant digits, and r to match.
func (r Real) WithError(stderr Real) string {
	if !stderr.Defined() || stderr < 1e-15 {
		return r.Text("%.10g")
	}
	decimals := max(1-int(math.Floor(math.Log10(float64(stderr)))), 0)
	return fmt.Sprintf("%.*f ± %.*f", decimals, float64(r), decimals, float64(stderr))
}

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
