package graphio

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
)

// The format is that of numpy.lib.format. The npyio library is not used because
// it allocates whatever a header asks for, and panics on a damaged one.
const (
	npyMagic     = "\x93NUMPY"
	npyMaxHeader = 1 << 16
)

var (
	npyType    = regexp.MustCompile(`'descr':\s*'([<>|])(b1|[iu][1248]|f[48])'`)
	npyShape   = regexp.MustCompile(`'shape':\s*\((\d+)L?,\s*(\d+)L?,?\s*\)`)
	npyFortran = regexp.MustCompile(`'fortran_order':\s*True`)
)

// An npyArray is what the header of a NumPy file says.
type npyArray struct {
	rows, columns int
	byColumns     bool
	bigEndian     bool
	kind          byte // b, i, u or f
	size          int  // of a value, in bytes
}

func readNumPyHeader(r io.Reader) (a npyArray, err error) {
	var start [len(npyMagic) + 2]byte // with the major and minor version
	if _, err := io.ReadFull(r, start[:]); err != nil || string(start[:len(npyMagic)]) != npyMagic {
		return a, errors.New("this is not a NumPy array, as numpy.save writes one")
	}
	var length [4]byte
	lengthBytes := 4
	if start[len(npyMagic)] == 1 {
		lengthBytes = 2
	}
	if err := readAll(r, length[:lengthBytes]); err != nil {
		return a, err
	}
	header := make([]byte, min(binary.LittleEndian.Uint32(length[:]), npyMaxHeader))
	if err := readAll(r, header); err != nil {
		return a, err
	}
	kind, shape := npyType.FindSubmatch(header), npyShape.FindSubmatch(header)
	if kind == nil || shape == nil || len(header) == npyMaxHeader {
		return a, fmt.Errorf("only a matrix of booleans, integers, float32 or float64 is read, and this array is %q", bytes.TrimSpace(header[:min(len(header), 120)]))
	}
	rows, okRows := natural(shape[1])
	columns, okColumns := natural(shape[2])
	if !okRows || !okColumns {
		return a, errors.New("the matrix has more rows or columns than the limit")
	}
	return npyArray{rows, columns, npyFortran.Match(header), kind[1][0] == '>', kind[2][0], int(kind[2][1] - '0')}, nil
}

func readAll(r io.Reader, into []byte) error {
	_, err := io.ReadFull(r, into)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return readError(err)
}

func (a npyArray) value(raw []byte) float64 {
	var bits uint64
	for i := range raw {
		if !a.bigEndian {
			i = len(raw) - 1 - i
		}
		bits = bits<<8 | uint64(raw[i])
	}
	switch unused := 64 - 8*a.size; {
	case a.kind == 'i':
		return float64(int64(bits<<unused) >> unused)
	case a.kind != 'f':
		return float64(bits)
	case a.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// readNumPy reads a matrix, or an edge list if the user names its columns.
func readNumPy(r *bufio.Reader, b *builder) error {
	a, err := readNumPyHeader(r)
	if err != nil {
		return err
	}
	if b.options.Columns != nil || a.rows != a.columns && min(a.rows, a.columns) <= 3 && b.options.Kind != Bipartite && a.kind != 'b' {
		return fmt.Errorf("an array of %d by %d could be a list of edges, and is read only as a matrix: pass --bipartite if it is one, or save it with numpy.savetxt", a.rows, a.columns)
	}
	// No row of an array can be a header, so an oblong one has two sides.
	if a.rows != a.columns && b.options.Kind != Directed {
		b.options.Format = Incidence
	}
	g := grid{builder: b, rows: a.rows, columns: a.columns}
	raw := make([]byte, a.size)
	for i := range int64(a.rows) * int64(a.columns) {
		row, column := int(i/int64(a.columns)), int(i%int64(a.columns))
		if a.byColumns {
			row, column = int(i%int64(a.rows)), int(i/int64(a.rows))
		}
		if err := readAll(r, raw); err != nil {
			return err
		}
		if x := a.value(raw); math.IsNaN(x) || math.IsInf(x, 0) {
			g.lack(0, row, column, strconv.AppendFloat(nil, x, 'g', -1, 64))
		} else if err := g.set(row, column, x); err != nil {
			return err
		}
	}
	if _, err := r.ReadByte(); !errors.Is(err, io.EOF) {
		return cmp.Or(readError(err), errors.New("more follows the array: give one at a time"))
	}
	return g.finish()
}
