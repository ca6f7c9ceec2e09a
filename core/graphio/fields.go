package graphio

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
)

const (
	spaces     = ' ' // as a separator, any run of spaces and tabs
	quotedRows = 100 // a quoted field may run over this many lines
)

var errOpenQuote = errors.New("a quotation mark is never closed")

// A row is a line of a table, or more if a quoted field holds a line break.
type row struct {
	line       int
	text       []byte
	fields     [][]byte // without the white space round them
	quoted     uint64   // a bit for each of the first fields
	attributes []byte   // the dictionary that NetworkX puts after an edge
	err        error    // why it could not be split
}

// at returns a field, which is empty beyond the end of the row.
func (r *row) at(column int) []byte {
	if column >= len(r.fields) {
		return nil
	}
	return r.fields[column]
}

func (r *row) judged() [][]byte { return r.fields[:min(len(r.fields), judgedColumns)] }

func (r *row) isQuoted(column int) bool { return r.quoted>>column&1 == 1 }

// extent returns the number of fields, without any empty ones at the end.
func (r *row) extent() int {
	n := len(r.fields)
	for n > 0 && len(r.fields[n-1]) == 0 {
		n--
	}
	return n
}

func (r *row) clone() row {
	c := *r
	c.text, c.attributes, c.fields = bytes.Clone(r.text), bytes.Clone(r.attributes), slices.Clone(r.fields)
	for i, field := range c.fields {
		c.fields[i] = bytes.Clone(field)
	}
	return c
}

// A splitter cuts lines into fields by RFC 4180. It leaves a row to encoding/csv
// if a quoted field holds a separator, a quote or a line break. The others it cuts
// in place, since that package allocates for each row and so slows a large file.
type splitter struct {
	*lines
	separator byte
	comments  bool // whether # and % start them

	csv    *csv.Reader
	record []byte // the lines of a row with quoted fields
	starts []int  // of each of those lines
	unread []byte // the part of record that csv has yet to take
	cells  []byte // the text of its fields
}

var attributes = regexp.MustCompile(`[ \t,;]\{(?:['"].*)?\}\s*$`)

// split fills r from the current line. Its slices are valid until the next call.
func (s *splitter) split(r *row) {
	line := s.text
	*r = row{line: s.number, text: line, fields: r.fields[:0]}
	if trimmed := trimBlanks(line); len(trimmed) > 0 && trimmed[len(trimmed)-1] == '}' {
		if at := attributes.FindIndex(line); at != nil {
			line, r.attributes = line[:at[0]], line[at[0]+1:]
		}
	}
	for rest, more := line, true; more; {
		var field []byte
		field, rest, more = s.cut(rest)
		switch {
		case len(field) == 0 && s.separator == spaces:
		case len(field) > 0 && field[0] == '"':
			if len(field) == 1 || bytes.IndexByte(field[1:], '"') != len(field)-2 {
				s.splitQuoted(r, line)
				return
			}
			r.quoted |= 1 << len(r.fields)
			r.fields = append(r.fields, field[1:len(field)-1])
		case s.separator == spaces && len(r.fields) > 1 && isMarker(field[0]) && s.comments && (len(field) == 1 || isNumber(r.fields[0])):
			return // a comment after the data
		default:
			r.fields = append(r.fields, field)
		}
	}
}

func (s *splitter) cut(line []byte) (field, rest []byte, more bool) {
	for i, c := range line {
		if c == s.separator || c == '\t' && s.separator == spaces {
			return trimSpace(line[:i]), line[i+1:], true
		}
	}
	return trimSpace(line), nil, false
}

// trimSpace spares most fields a call.
func trimSpace(text []byte) []byte {
	if len(text) > 0 && text[0]-'!' <= '~'-'!' && text[len(text)-1]-'!' <= '~'-'!' {
		return text
	}
	return bytes.TrimSpace(text)
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// trimBlanks drops those at the end.
func trimBlanks(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func (s *splitter) splitQuoted(r *row, line []byte) {
	if s.csv == nil {
		s.csv = csv.NewReader(s)
		s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(s.separator), -1, true
		s.csv.TrimLeadingSpace = s.separator != '\t' // It would take an empty field's tab too.
	}
	s.record, s.starts = s.record[:0], s.starts[:0]
	s.offer(bytes.TrimLeft(line, " "))
	fields, err := s.csv.Read()
	r.text, r.fields, r.quoted = s.record[:len(s.record)-1], r.fields[:0], 0
	if err != nil {
		r.fields, r.err = append(r.fields, r.text), errOpenQuote
		if bytes.Count(s.record, []byte(`"`))%2 == 0 || errors.Is(err, csv.ErrBareQuote) {
			r.err = errors.New("a quotation mark is out of place: put the whole field in double quotes, and double any inside it")
		}
		return
	}
	s.cells = slices.Grow(s.cells[:0], len(s.record))
	firstLine, _ := s.csv.FieldPos(0)
	for i, text := range fields {
		s.cells = append(s.cells, text...)
		field := s.cells[len(s.cells)-len(text):]
		if line, column := s.csv.FieldPos(i); s.record[min(s.starts[line-firstLine]+column, len(s.record))-1] == '"' {
			r.quoted |= 1 << i
		} else {
			field = bytes.TrimSpace(field)
		}
		r.fields = append(r.fields, field)
	}
}

// offer adds a line to the record. Spaces after the last field are not part of it.
func (s *splitter) offer(line []byte) {
	start := len(s.record)
	s.record, s.starts = append(s.record, line...), append(s.starts, start)
	if len(line) > 0 && isBlank(line[len(line)-1]) && bytes.Count(s.record, []byte(`"`))%2 == 0 {
		s.record = bytes.TrimRight(s.record, " ")
		if s.separator != '\t' {
			s.record = trimBlanks(s.record)
		}
	}
	s.record = append(s.record, '\n')
	s.unread = s.record[start:]
}

// Read gives encoding/csv one line at a time, so that it takes another only
// while a quotation is open.
func (s *splitter) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		if len(s.starts) > quotedRows || !s.next() {
			return 0, io.EOF
		}
		s.offer(s.text)
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// isComment takes a line without the white space round it.
func (s *splitter) isComment(text []byte) bool {
	if !s.comments || len(text) == 0 || text[0] > '/' {
		return false
	}
	if !isMarker(text[0]) {
		return bytes.HasPrefix(text, []byte("// "))
	}
	first, _, _ := s.cut(text)
	return !isMissing(first) // A spreadsheet's #N/A is a field.
}

// splitText splits one line on its own.
func splitText(line int, text []byte, separator byte) (r row) {
	s := splitter{lines: &lines{number: line, text: text}, separator: separator}
	s.split(&r)
	return r
}
