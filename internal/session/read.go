package session

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// What is here only reads, and takes no lock, so it works on a live run.

// ReadResult decodes the result of a folder that holds the named job. If the run
// has not finished, the error is [fs.ErrNotExist].
func ReadResult(dir, job string, result any) error {
	if _, err := readManifestOf(dir, job); err != nil {
		return err
	}
	path := filepath.Join(dir, resultName)
	text, err := os.ReadFile(path)
	if err == nil && json.Unmarshal(text, result) != nil {
		err = fmt.Errorf("%s is damaged: resuming the run will write it again", path)
	}
	return err
}

// ReadTable reads a table of numbers that a job wrote. A value that is undefined
// becomes NaN, and a last line that is still being written is left out.
func ReadTable(path string) (header []string, rows [][]float64, err error) {
	err = ScanTable(path, func(names []string, row []float64) { header, rows = names, append(rows, row) })
	return header, rows, err
}

// ScanTable is [ReadTable] a row at a time. The visitor may keep the row.
func ScanTable(path string, visit func(header []string, row []float64)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var header []string
	for lines, number := bufio.NewReader(file), 1; ; number++ {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if header == nil {
			header = fields
			continue
		}
		row := make([]float64, len(fields))
		for i, field := range fields {
			if row[i], err = strconv.ParseFloat(field, 64); field == "undefined" {
				row[i] = math.NaN()
			} else if err != nil || len(fields) != len(header) {
				return fmt.Errorf("%s, line %d: this is not a row that the run wrote", path, number)
			}
		}
		visit(header, row)
	}
}
