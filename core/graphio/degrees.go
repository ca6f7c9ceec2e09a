package graphio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"graphmcmc/core/graph"
)

var (
	degreeWord   = regexp.MustCompile(`^(?:total|node|vertex)?(?:degrees?|deg|k|d)$`)
	missingValue = regexp.MustCompile(`(?i)^(?:nan|n/?a|null|none|[-+]?inf(?:inity)?|#.*|[-?])$`)
	// A list as Python or R prints it, or numbers that go on after a comma.
	listOpening = regexp.MustCompile(`^\s*(?:\[|c?\(|\d+\s*,[\d\s,]*,\s*[\r\n][\d\s,]*\d\s*$)`)
)

// ReadDegrees reads a degree sequence: one degree a line, or one separated list,
// or a name and a degree a line. The names are nil if there are none. The text
// may be gzipped, and the name is for messages.
func ReadDegrees(r io.Reader, name string, header *bool) (degrees graph.Degrees, names []string, err error) {
	text, head, err := openText(r)
	if err == nil {
		err = refuseForeign(head)
	}
	if err != nil {
		return nil, nil, locate(name, err)
	}
	l := newLines(text)
	if listOpening.Match(head) {
		for err == nil && l.nextContent() {
			if degrees, err = appendList(degrees, l.text); err != nil {
				err = l.errorf("%w", err)
			}
		}
	} else {
		degrees, names, err = readDegreeTable(l, header)
	}
	if err = l.blame(err); err == nil && len(degrees) == 0 {
		err = errors.New("the file holds no degrees")
	}
	return degrees, names, locate(name, err)
}

// ParseDegrees parses a list such as "3,3,2,2,2".
func ParseDegrees(list string) (graph.Degrees, error) { return appendList(nil, []byte(list)) }

var (
	rIndex       = regexp.MustCompile(`^\[\d+\]\s`)
	missingEntry = regexp.MustCompile(`,\s*,\s*\d`)
)

func appendList(degrees graph.Degrees, list []byte) (graph.Degrees, error) {
	if missingEntry.Match(list) {
		return nil, errors.New("a degree is missing between two commas")
	}
	list = bytes.TrimPrefix(rIndex.ReplaceAll(list, nil), []byte("c("))
	for field := range bytes.FieldsFuncSeq(list, func(r rune) bool { return bytes.ContainsRune([]byte(" \t,;[]()"), r) }) {
		degree, err := parseDegree(field)
		if err != nil {
			return nil, err
		}
		degrees = append(degrees, degree)
	}
	return degrees, nil
}

// thousands matches 1.000, which is 1 to some people and 1000 to others.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

func parseDegree(field []byte) (int32, error) {
	if degree, ok := natural(field); ok {
		return int32(degree), nil
	}
	x, ok := number(field)
	if !ok || x < 0 || x > math.MaxInt32 || x != math.Trunc(x) || thousands.Match(field) {
		return 0, fmt.Errorf("%s is not a degree: write a whole number, 0 or more, with no separators", quote(field))
	}
	return int32(x), nil
}

func readDegreeTable(l *lines, header *bool) (degrees graph.Degrees, names []string, err error) {
	t, err := openTable(l)
	if err != nil || len(t.head) == 0 {
		return nil, nil, err
	}
	first := 0
	for first < min(titleRows, len(t.head)-1) && (header == nil || *header) && isDegreeHeader(t.head[first].fields) {
		if first++; isDegreeTitles(t.head[first-1].fields) && !isDegreeTitles(t.head[first].fields) {
			break // What follows the column's own title is data, however it looks.
		}
	}
	if header != nil && *header {
		first = max(first, 1)
	}
	if first == len(t.head) {
		return nil, nil, nil
	}
	top := t.head[first].fields
	if first == len(t.head)-1 && t.whole && isNumber(top[0]) {
		if degrees, err = appendList(nil, bytes.Join(top, []byte(","))); err != nil {
			return nil, nil, &lineError{t.head[first].line, err}
		}
		return degrees, nil, nil
	}
	var titles [][]byte
	if first > 0 {
		titles = t.head[first-1].fields
	}
	nameAt, degreeAt, err := degreeColumns(titles, len(top))
	if err != nil {
		return nil, nil, &lineError{t.head[first].line, err}
	}
	var b builder
	err = t.each(first, func(fields [][]byte) error {
		if len(fields) <= max(degreeAt, nameAt) || len(fields) > max(len(top), len(titles)) {
			return fmt.Errorf("this row has %d columns and the first has %d", len(fields), len(top))
		}
		degree, err := parseDegree(fields[degreeAt])
		if degrees = append(degrees, degree); err != nil || nameAt < 0 {
			return err
		}
		if _, err = b.vertex(fields[nameAt]); err == nil && len(b.names) < len(degrees) {
			err = fmt.Errorf("the name %s is given twice; two columns are read as name and degree", quote(fields[nameAt]))
		}
		return err
	})
	return degrees, b.names, errors.Join(err, t.checkComments(b.names))
}

// isDegreeHeader is true of a title or a header: words, or the blank that heads
// a data frame's index.
func isDegreeHeader(fields [][]byte) bool {
	if missingValue.Match(fields[len(fields)-1]) {
		return false
	}
	return len(fields[0]) == 0 || !slices.ContainsFunc(fields[max(len(fields)-2, 0):], isNumber) || len(fields) > 2 && !isNumber(fields[0]) && !isNumber(fields[1])
}

func isDegreeTitles(fields [][]byte) bool {
	return isDegreeHeader(fields) && findWord(fields, degreeWord.MatchString) >= 0
}

// degreeColumns returns -1 for the names' column if there is none.
func degreeColumns(titles [][]byte, width int) (nameAt, degreeAt int, err error) {
	if len(titles) == width-1 {
		titles = slices.Insert(slices.Clone(titles), 0, nil) // R's row names
	}
	if findWord(titles, func(w string) bool { return w == "count" || w == "frequency" || w == "freq" }) > 0 && findWord(titles, degreeWord.MatchString) == 0 {
		return 0, 0, errors.New("this is a histogram of degrees: give one degree for each vertex")
	}
	degreeAt = findWord(titles, degreeWord.MatchString)
	switch {
	case width == 1:
		return -1, 0, nil
	case degreeAt < 0 && width == 2:
		return 0, 1, nil
	case degreeAt < 0:
		return 0, 0, fmt.Errorf("there are %d columns: give one list, or a header that names the degree column", width)
	}
	for i, title := range titles {
		if i != degreeAt && len(title) > 0 {
			return i, degreeAt, nil
		}
	}
	return 1 - min(degreeAt, 1), degreeAt, nil
}
