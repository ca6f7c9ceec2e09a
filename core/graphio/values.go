package graphio

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// natural parses digits whose value fits an int32.
func natural[Text string | []byte](field Text) (int, bool) {
	var v int64
	for i := range len(field) {
		c := field[i]
		v = 10*v + int64(c-'0')
		if c-'0' > 9 || v > math.MaxInt32 {
			return 0, false
		}
	}
	return int(v), len(field) > 0
}

// number parses a finite number, with a decimal point or a decimal comma.
func number(field []byte) (float64, bool) {
	if v, ok := natural(field); ok {
		return float64(v), true
	}
	if len(field) == 0 || field[0] > '9' {
		return 0, false // Most names end here, before ParseFloat makes an error for them.
	}
	if bytes.IndexByte(field, ',') > 0 {
		field = bytes.Replace(field, []byte(","), []byte("."), 1)
	}
	v, err := strconv.ParseFloat(string(field), 64)
	return v, err == nil && !math.IsInf(v, 0)
}

// cell parses a number or a truth value.
func cell(field []byte) (float64, bool) {
	if x, ok := number(field); ok {
		return x, true
	}
	if bytes.EqualFold(field, []byte("true")) {
		return 1, true
	}
	return 0, bytes.EqualFold(field, []byte("false"))
}

// weightOf returns noWeight for anything but a number or a truth value.
func weightOf(field []byte) float64 {
	if x, ok := cell(field); ok {
		return x
	}
	return noWeight
}

// isMissing knows how R, Python, databases and spreadsheets write "no value".
// Letter case matters, since Na and Nan are names.
func isMissing[Text string | []byte](field Text) bool {
	switch string(field) {
	case "", "NA", "<NA>", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", `\N`, "-", "?", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!":
		return true
	}
	return false
}

func isEmpty(field []byte) bool { return len(field) == 0 }

func isNatural(field []byte) bool {
	_, ok := natural(field)
	return ok
}

func isNumber(field []byte) bool {
	_, ok := number(field)
	return ok
}

func isCell(field []byte) bool {
	_, ok := cell(field)
	return ok
}

func isBit(field []byte) bool {
	x, ok := cell(field)
	return ok && (x == 0 || x == 1)
}

// isZero is true of a blank too, which is how a spreadsheet may show 0.
func isZero(field []byte) bool {
	x, ok := cell(field)
	return ok && x == 0 || len(field) == 0
}

// isMeasurement is true of a number that is unlikely to name a vertex.
func isMeasurement(field []byte) bool {
	x, ok := number(field)
	return ok && (x < 0 || x != math.Trunc(x))
}

// isWord is true of what can only be a name or a title.
func isWord(field []byte) bool { return !isCell(field) && !isMissing(field) }

func hasDigit(field []byte) bool { return bytes.ContainsAny(field, "0123456789") }

// every reports whether there are items, and all of them pass a test.
func every[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// share returns the part of the items that pass a test, or 0 if there are none.
func share[T any](items []T, test func(T) bool) float64 {
	passed := 0
	for _, item := range items {
		if test(item) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(items), 1))
}

func most[T any](items []T, test func(T) bool) bool { return share(items, test) > 0.5 }

// present returns the fields that are not missing.
func present(fields [][]byte) [][]byte { return slices.DeleteFunc(slices.Clone(fields), isMissing) }

// areNumbers reports whether there are values, and all of them are cells.
func areNumbers(fields [][]byte) bool { return every(present(fields), isCell) }

type nameSet map[string]bool

func setOf[Text string | []byte](fields []Text) nameSet {
	set := nameSet{}
	for _, field := range fields {
		set[string(field)] = true
	}
	return set
}

func (s nameSet) has(field []byte) bool { return s[string(field)] }

func distinct[Text string | []byte](fields []Text) bool { return len(setOf(fields)) == len(fields) }

// areIDs reports whether the fields are distinct whole numbers.
func areIDs(fields [][]byte) bool { return every(fields, isNatural) && distinct(fields) }

// isCounter reports whether the fields count up from 0 or from 1, as the row and
// column names do that R and pandas make up: 0, 1, 2 or V1, V2, V3.
func isCounter[Text string | []byte](fields []Text) bool {
	start := 0
	for i, field := range fields {
		if len(field) > 0 && (field[0] == 'V' || field[0] == 'X') {
			field = field[1:]
		}
		v, ok := natural(field)
		if i == 0 {
			start = v
		}
		if !ok || start > 1 || v != start+i {
			return false
		}
	}
	return len(fields) > 0
}

// prefer keeps the items that pass a test, unless none does.
func prefer[T any](items []T, test func(T) bool) []T {
	if !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// areNames reports whether fields are words, or at least differ and have a word among them.
func areNames(fields [][]byte) bool {
	return most(fields, isWord) || len(fields) > 2 && slices.ContainsFunc(fields, isWord) && distinct(fields) && !slices.ContainsFunc(fields, isMeasurement)
}

func areBits(fields [][]byte) bool { return every(present(fields), isBit) }

func areRising(ids [][]byte) bool {
	return slices.IsSortedFunc(ids, func(a, b []byte) int { return int(weightOf(a) - weightOf(b)) })
}
