package session

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"

	"graphmcmc/core/run"
)

// shards is the locked folders of all the shards of one run, by index.
type shards []*Folder

// openShards checks that the folders are the finished shards of one run, each
// once, and locks them. Those that it returns must be closed, even beside an error.
func openShards(dirs []string) (opened shards, err error) {
	if len(dirs) == 0 {
		return nil, run.Usagef("there are no folders to merge")
	}
	var first *Manifest
	byIndex := map[int]string{}
	for _, dir := range dirs {
		m, err := ReadManifest(dir)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = m
		}
		if err := sameRun(first, m); err != nil {
			return nil, run.Usagef("%s and %s are shards of different runs: %w", dirs[0], dir, err)
		}
		if other, seen := byIndex[m.Shard.Index]; seen {
			return nil, run.Usagef("shard %d is given twice, as %s and %s", m.Shard.Index, other, dir)
		}
		byIndex[m.Shard.Index] = dir
	}
	var missing []int
	for i := range first.Shard.Count {
		if byIndex[i] == "" {
			missing = append(missing, i)
		}
	}
	if missing != nil {
		return nil, run.Usagef("of the run's %d shards, these are missing: %v", first.Shard.Count, missing)
	}
	for i := range first.Shard.Count {
		f, err := lockFolder(byIndex[i], reading)
		if err != nil {
			return opened, err
		}
		opened = append(opened, f)
		if !f.finished() {
			return opened, run.Usagef("the shard in %s has not finished: resume it first", f.Dir)
		}
		if f.Manifest, err = ReadManifest(f.Dir); err != nil {
			return opened, err
		}
	}
	return opened, nil
}

func sameRun(a, b *Manifest) error {
	switch differences := a.differences(b); {
	case differences != "":
		return fmt.Errorf("%s", differences)
	case a.Shard.Count != b.Shard.Count:
		return fmt.Errorf("%d shards against %d", a.Shard.Count, b.Shard.Count)
	case !bytes.Equal(a.Totals, b.Totals):
		return fmt.Errorf("totals %s against %s", a.Totals, b.Totals)
	case a.Version != b.Version:
		return fmt.Errorf("version %s against %s", a.Version, b.Version)
	}
	return nil
}

func (f *Folder) finished() bool {
	_, err := os.Stat(f.Path(resultName))
	return err == nil
}

// close unlocks the folders.
func (s shards) close() {
	for _, f := range s {
		f.Close()
	}
}

// read hands each shard's newest checkpoint to load. There is no going back to
// an older one, which would be of an unfinished shard.
func (s shards) read(load func(shard *Folder, decoder *gob.Decoder) error) error {
	for _, f := range s {
		numbers, err := f.checkpoints()
		if err == nil && len(numbers) == 0 {
			err = fmt.Errorf("%s has no checkpoint", f.Dir)
		}
		if err == nil {
			err = f.read(f.Path(fmt.Sprintf(checkpointPattern, numbers[0])), func(d *gob.Decoder) error { return load(f, d) })
		}
		if err != nil {
			return fmt.Errorf("%w; resume that shard, then merge again", err)
		}
	}
	return nil
}

// join makes out the folder of the whole run, from a job that has absorbed the shards. Wherever
// that is cut short, joining again completes it. A folder in which this run has finished is left as it is.
func (s shards) join(ctx context.Context, out string, job Work) error {
	whole := *s[0].Manifest
	whole.Shard, whole.Format = run.Shard{Count: 1}, formatVersion
	input, err := whole.readInput(s[0].Dir)
	if err != nil {
		return err
	}
	f, err := claim(out, &whole, input, func(old *Manifest) error {
		if err := sameRun(old, &whole); err != nil {
			return run.Usagef("%s already holds a run, and not this one (%w): choose another folder", out, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer f.Close()
	if f.finished() {
		return nil
	}
	// The shards hold all that a checkpoint here does, and Gather rewrites the files that it vouches for.
	if err := f.removeCheckpoints(); err != nil {
		return err
	}
	if err := job.Gather(ctx, f); err != nil {
		return err
	}
	return f.checkpoint(job.Save)
}
