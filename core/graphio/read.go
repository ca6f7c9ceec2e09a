// Package graphio reads graphs and degree sequences from files as people have
// them, and writes graphs for other programs.
//
// Every reader streams, and yields a simple undirected graph. What it had to
// decide or drop on the way is in [File.Notes]. Where a file could mean two
// things, it is refused with the line and the cause.
package graphio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"graphmcmc/core/graph"
)

// The readers' limits, beside those of package graph.
const (
	maxLine    = 1 << 28 // bytes in a line or a token
	maxName    = 1 << 16
	maxNesting = 100
	// A file may declare this many vertices beyond the ends of its edges.
	maxUnlisted = 1 << 22
)

// Options override what a reader would work out for itself.
type Options struct {
	Format Format
	Header *bool // whether a table's first row names its columns
}

// A File is a graph as it was read.
type File struct {
	Graph  *graph.Graph
	Format Format
	// Directed is set if the file declares arcs and they are not symmetric.
	// Bipartite is set if it declares two kinds of vertex. Graph ignores both.
	Directed, Bipartite bool
	Notes               []string
}

// Summary says in one line what was read and what was done to it.
func (f *File) Summary() string {
	size := fmt.Sprintf("%s, %s, %s", f.Format, count(f.Graph.Order(), "vertex", "vertices"), count(len(f.Graph.Edges()), "edge", "edges"))
	return strings.Join(append([]string{size}, f.Notes...), "; ")
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// ReadFile reads a graph from a file, which may be gzipped.
func ReadFile(path string, o Options) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, path, o)
}

// Read reads a graph, which may be gzipped. The name is for messages, and its
// extension is a hint to the format.
func Read(r io.Reader, name string, o Options) (*File, error) {
	f, err := read(r, name, o)
	return f, locate(name, err)
}

func read(r io.Reader, name string, o Options) (*File, error) {
	text, head, err := openText(r)
	if err != nil {
		return nil, err
	}
	b := &builder{File: File{Format: o.Format}}
	if o.Format == "" {
		if err := refuseForeign(head); err != nil {
			return nil, err
		}
		b.Format = detect(name, head)
	} else if err := checkFormat(o.Format, "read", readable); err != nil {
		return nil, err
	}
	lines := newLines(text)
	switch b.Format {
	case GraphML:
		err = readGraphML(text, b)
	case GML:
		err = readGML(lines, b)
	case MatrixMarket:
		err = readMatrixMarket(lines, b)
	case Graph6:
		err = readGraph6(lines, b)
	case Pajek:
		err = readPajek(lines, b)
	case METIS:
		err = readMETIS(lines, b)
	default:
		err = readTable(lines, b, o.Header)
	}
	if err = lines.blame(err); err != nil {
		return nil, err
	}
	return b.finish()
}

// openText undoes gzip and any byte-order mark, and returns the start of the text too.
func openText(r io.Reader) (text *bufio.Reader, head []byte, err error) {
	raw := bufio.NewReaderSize(r, sniffBytes)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		if r, err = gzip.NewReader(raw); err != nil {
			return nil, nil, readError(err)
		}
	}
	text = bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), sniffBytes)
	if head, err = text.Peek(sniffBytes); err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, readError(err)
	}
	if strings.TrimSpace(string(head)) == "" && err != nil {
		return nil, nil, errors.New("the file is empty")
	}
	return text, head, nil
}

func readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the compressed file is cut short")
	}
	return err
}

// A lineError is a fault at a known line.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

func locate(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	if _, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s, %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
