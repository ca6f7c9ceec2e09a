package graphio

import (
	"bytes"
	"errors"
)

// spaces is the separator that stands for any run of white space.
const spaces = ' '

var errOpenQuote = errors.New("a quotation mark is never closed")

// split appends a line's fields to dst, without the white space round them. A
// field in double quotes may hold anything, with its own quotes doubled. This is
// not encoding/csv because that allocates for every line and cannot split on runs of spaces.
func split(dst [][]byte, line []byte, separator byte) ([][]byte, error) {
	for {
		for len(line) > 0 && isBlank(line[0]) && (separator == spaces || line[0] != separator) {
			line = line[1:]
		}
		if separator == spaces && len(line) == 0 {
			return dst, nil
		}
		var field []byte
		var end int
		if len(line) > 0 && line[0] == '"' {
			var err error
			if field, line, err = unquote(line); err != nil {
				return dst, err
			}
			if end = fieldEnd(line, separator); len(bytes.TrimSpace(line[:end])) > 0 {
				return dst, errors.New("text follows a closing quotation mark")
			}
		} else {
			end = fieldEnd(line, separator)
			field = bytes.TrimSpace(line[:end])
		}
		if separator != spaces || len(field) > 0 || end == 0 {
			dst = append(dst, field)
		}
		if end == len(line) {
			return dst, nil
		}
		line = line[end+1:]
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func fieldEnd(line []byte, separator byte) int {
	for i, c := range line {
		if c == separator || c == '\t' && separator == spaces {
			return i
		}
	}
	return len(line)
}

func unquote(line []byte) (field, rest []byte, err error) {
	for i := 1; ; i += 2 {
		next := bytes.IndexByte(line[i:], '"')
		if next < 0 {
			return nil, nil, errOpenQuote
		}
		if i += next; i+1 == len(line) || line[i+1] != '"' {
			return bytes.ReplaceAll(line[1:i], []byte(`""`), []byte(`"`)), line[i+1:], nil
		}
	}
}

// words splits the current line on white space.
func (l *lines) words(dst [][]byte) ([][]byte, error) {
	fields, err := split(dst[:0], l.text, spaces)
	if err != nil {
		return nil, l.errorf("%w", err)
	}
	return fields, nil
}
