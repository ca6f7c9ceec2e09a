package tail

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"graphmcmc/internal/session"
)

// Load returns the result in a run folder. Of a run that has not finished, it
// returns the estimate at the last checkpoint, or nil if that is still in the
// pilot or there is none. It does not disturb a live run.
func Load(dir string) (r *Result, finished bool, err error) {
	r = new(Result)
	if err := session.ReadResult(dir, Job, r); err == nil {
		return r, true, r.readInfluences(filepath.Join(dir, influencesName))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	r = nil
	err = kind.Peek(dir, func(saved session.Job[*Result], d *gob.Decoder) error {
		j := saved.(*job)
		err := j.take(d)
		if err == nil && j.direct != nil {
			err = j.direct.catchUp(context.Background())
		}
		if err == nil && (j.production != nil || j.direct != nil && j.direct.Turns > 0) {
			r = j.result(j.walked())
		}
		return err
	})
	return r, false, err
}

func (r *Result) readInfluences(path string) error {
	header, rows, err := session.ReadTable(path)
	if err != nil {
		return err
	}
	heads := func(title string, p Point) bool { return title == strconv.FormatInt(p.Value, 10) }
	if len(r.Distribution) > 0 && (header == nil || !slices.EqualFunc(header[1:], r.Distribution, heads)) {
		return fmt.Errorf("%s does not belong with the folder's result", path)
	}
	for k, row := range rows {
		for i := range r.Distribution {
			p := &r.Distribution[i]
			if k == 0 || row[0] != rows[k-1][0] {
				p.Influence = append(p.Influence, nil)
			}
			p.Influence[len(p.Influence)-1] = append(p.Influence[len(p.Influence)-1], row[1+i])
		}
	}
	return nil
}
