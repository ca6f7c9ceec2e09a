// Package format1 reads the checkpoints of run folders of format 1.
package format1

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"io"
)

// Upgrade returns what follows a checkpoint's identity as format 2 would have it. There a walker
// of tail is its chain alone, and an observable has a name in place of a number.
func Upgrade(job string, from *gob.Decoder) (*gob.Decoder, error) {
	var upgraded bytes.Buffer
	to, upgrade := gob.NewEncoder(&upgraded), upgradeSample
	if job == "tail" {
		upgrade = upgradeTail
	}
	if err := upgrade(from, to); !errors.Is(err, io.EOF) {
		return nil, err
	}
	return gob.NewDecoder(&upgraded), nil
}

func pass[T any](from *gob.Decoder, to *gob.Encoder) (value T, err error) {
	if err = from.Decode(&value); err == nil {
		err = to.Encode(value)
	}
	return value, err
}

func upgradeSample(from *gob.Decoder, to *gob.Encoder) error {
	header, err := pass[sampleHeader](from, to)
	for err == nil {
		var record sampleRecord
		var state erState[uint8]
		record, err = pass[sampleRecord](from, to)
		switch {
		case err != nil, header.Schedule.Thin == 0: // With only one graph there is no chain.
		case len(record.Series) == 1: // Only fixed degrees trace nothing but triangles.
			_, err = pass[switchingState](from, to)
		default:
			err = cmp.Or(from.Decode(&state), to.Encode(named(&state)))
		}
	}
	return err
}

func upgradeTail(from *gob.Decoder, to *gob.Encoder) error {
	_, err := pass[tailSnapshot](from, to)
	for err == nil {
		var w tailWalker
		err = from.Decode(&w)
		if w.ER != nil {
			err = to.Encode(named(w.ER))
		} else if w.Degrees != nil {
			w.Degrees.Vetoes = w.Vetoes
			err = to.Encode(w.Degrees)
		}
	}
	return err
}

func named(old *erState[uint8]) erState[string] {
	s := erState[string]{Counters: old.Counters, Edges: old.Edges, Order: old.Order, Stream: old.Stream}
	m := old.Model
	s.Model.Ensemble, s.Model.Observable, s.Model.Moves, s.Model.Cells, s.Model.Weights = m.Ensemble, observables[m.Observable], m.Moves, m.Cells, m.Weights
	return s
}
