package graphio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
)

// lines reads text a line at a time, whether lines end in LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner // nil if there is only ahead
	ahead   [][]byte       // lines that were read early, and are still to come
	number  int
	text    []byte // valid until the next call of next
}

func newLines(r io.Reader) *lines {
	s := bufio.NewScanner(r)
	s.Buffer(make([]byte, 1<<16), maxLine)
	searched := 0 // so that a long line is searched only once
	s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		i := lineEnd(data, searched)
		end := i
		for end < len(data) && data[end] == '\r' && end < i+2 {
			end++
		}
		searched = 0
		switch {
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

// lineEnd returns the index of the first LF or CR from a place on, or else the length.
func lineEnd(data []byte, from int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	i := from
	for ; i+8 <= len(data); i += 8 {
		// Subtracting 1 from each of eight bytes sets the top bit of the first that is 0.
		eight := binary.LittleEndian.Uint64(data[i:])
		lf, cr := eight^('\n'*ones), eight^('\r'*ones)
		if found := ((lf-ones)&^lf | (cr-ones)&^cr) & tops; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(data) && data[i] != '\n' && data[i] != '\r' {
		i++
	}
	return i
}

func (l *lines) next() bool {
	switch {
	case len(l.ahead) > 0:
		l.text, l.ahead = l.ahead[0], l.ahead[1:]
	case l.scanner != nil && l.scanner.Scan():
		l.text = l.scanner.Bytes()
	default:
		l.text = nil
		return false
	}
	l.number++
	return true
}

// peek reads one more line ahead, and leaves it to come.
func (l *lines) peek() (line []byte, ok bool) {
	if !l.scanner.Scan() {
		return nil, false
	}
	line = bytes.Clone(l.scanner.Bytes())
	l.ahead = append(l.ahead, line)
	return line, true
}

// words splits the current line on white space.
func (l *lines) words(dst [][]byte) [][]byte {
	return slices.AppendSeq(dst[:0], bytes.FieldsSeq(l.text))
}

// nextContent moves to the next line that is neither blank nor a comment, and trims it.
func (l *lines) nextContent() bool {
	for l.next() {
		l.text = bytes.TrimSpace(l.text)
		if len(l.text) > 0 && !isMarker(l.text[0]) {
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

// quote shows a user's text in a message, shortened and with control characters escaped.
func quote[Text string | []byte](text Text) string {
	if len(text) > 60 {
		return fmt.Sprintf("%q…", text[:60])
	}
	return fmt.Sprintf("%q", text)
}
