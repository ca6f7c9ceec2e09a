package fit

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"graphmcmc/core/run"
	"graphmcmc/core/tail"
	"graphmcmc/internal/session"
)

const resultName = "fit.json"

// Folders fits the tail runs in some run folders.
func Folders(dirs []string, values *tail.Range) (*Result, error) {
	var inputs []Input
	for _, dir := range dirs {
		r, finished, err := tail.Load(dir)
		if err == nil && !finished {
			err = run.Usagef("the run in %s has not finished: resume it first", dir)
		}
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, Input{dir, r})
	}
	return Fit(inputs, values)
}

// Save writes the result into a folder, which must not hold a run.
func (r *Result) Save(dir string) error {
	if _, err := session.ReadManifest(dir); !errors.Is(err, os.ErrNotExist) {
		return run.Usagef("%s holds a run: choose another folder for the fit", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return (&session.Folder{Dir: dir}).WriteJSON(resultName, r)
}

// Load reads what Save wrote.
func Load(dir string) (*Result, error) {
	text, err := os.ReadFile(filepath.Join(dir, resultName))
	if err != nil {
		return nil, err
	}
	r := new(Result)
	if err := json.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", filepath.Join(dir, resultName), err)
	}
	for i := range r.Series {
		r.Series[i].judge() // Versions up to 0.1.1 saved fits that the runs do not support.
	}
	return r, nil
}
