package graphio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
)

// lines reads text a line at a time, whether lines end in LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner
	number  int
	text    []byte // valid until the next call of next
}

func newLines(r io.Reader) *lines {
	s := bufio.NewScanner(r)
	s.Buffer(make([]byte, 1<<16), maxLine)
	searched := 0 // so that a long line is searched only once
	s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		i := searched
		for i < len(data) && (data[i] > '\r' || data[i] != '\n' && data[i] != '\r') {
			i++
		}
		end := i
		for end < len(data) && data[end] == '\r' && end < i+2 {
			end++
		}
		switch searched = 0; {
		case end < len(data) && data[end] == '\n':
			return end + 1, data[:i], nil
		case end == len(data) && !atEOF:
			searched = i
			return 0, nil, nil
		case len(data) == 0:
			return 0, nil, nil
		}
		return min(i+1, len(data)), data[:i], nil
	})
	return &lines{scanner: s}
}

func (l *lines) next() bool {
	if !l.scanner.Scan() {
		l.text = nil
		return false
	}
	l.number++
	l.text = l.scanner.Bytes()
	return true
}

// nextContent moves to the next line that is neither blank nor a comment, and trims it.
func (l *lines) nextContent() bool {
	for l.next() {
		if l.text = bytes.TrimSpace(l.text); len(l.text) > 0 && !isMarker(l.text[0]) {
			return true
		}
	}
	return false
}

func isMarker(c byte) bool { return c == '#' || c == '%' }

func (l *lines) errorf(format string, args ...any) error { return errorAt(l.number, format, args...) }

// blame prefers a failure to read to whatever a parser made of the missing text.
func (l *lines) blame(parseErr error) error {
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return errorAt(l.number+1, "the line is longer than the limit of %d bytes", maxLine)
	case err != nil:
		return readError(err)
	}
	return parseErr
}

// index parses a vertex's number, from 1 to n, and returns it counted from 0.
func (l *lines) index(field []byte, n int) (int32, error) {
	v, ok := natural(field)
	if !ok || v < 1 || v > n {
		return 0, l.errorf("%s is not a vertex number from 1 to %d", quote(field), n)
	}
	return int32(v - 1), nil
}

// sizes parses the counts in a header.
func (l *lines) sizes(fields [][]byte) ([]int, error) {
	sizes := make([]int, len(fields))
	for i, field := range fields {
		var ok bool
		if sizes[i], ok = natural(field); !ok {
			return nil, l.errorf("%s is not a count from 0 to %d", quote(field), math.MaxInt32)
		}
	}
	return sizes, nil
}

// natural parses digits whose value fits an int32.
func natural[Text string | []byte](field Text) (int, bool) {
	var v int64
	for i := range len(field) {
		c := field[i]
		if v = 10*v + int64(c-'0'); c-'0' > 9 || v > math.MaxInt32 {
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
	v, err := strconv.ParseFloat(string(bytes.Replace(field, []byte(","), []byte("."), 1)), 64)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

func isNumber(field []byte) bool {
	_, ok := number(field)
	return ok
}

// quote shows a user's text in a message, shortened and with control characters escaped.
func quote(text []byte) string {
	if len(text) > 60 {
		return fmt.Sprintf("%q…", text[:60])
	}
	return fmt.Sprintf("%q", text)
}
