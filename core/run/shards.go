package run

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"

	"graphmcmc/core/ensemble"
)

// Shards is the locked folders of all the shards of one run, by index.
type Shards []*Folder

// OpenShards checks that the folders are the finished shards of one run, each
// once, and locks them.
func OpenShards(dirs []string) (shards Shards, err error) {
	if len(dirs) == 0 {
		return nil, Usagef("there are no folders to merge")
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
			return nil, Usagef("%s and %s are shards of different runs: %w", dirs[0], dir, err)
		}
		if other, seen := byIndex[m.Shard.Index]; seen {
			return nil, Usagef("shard %d is given twice, as %s and %s", m.Shard.Index, other, dir)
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
		return nil, Usagef("of the run's %d shards, these are missing: %v", first.Shard.Count, missing)
	}
	for i := range first.Shard.Count {
		f, err := openFinished(byIndex[i])
		if err != nil {
			shards.Close()
			return nil, err
		}
		shards = append(shards, f)
	}
	return shards, nil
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

func openFinished(dir string) (*Folder, error) {
	f, err := lockFolder(dir, reading)
	if err != nil {
		return nil, err
	}
	if !f.finished() {
		err = Usagef("the shard in %s has not finished: resume it first", dir)
	} else {
		f.Manifest, err = ReadManifest(dir)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Folder) finished() bool {
	_, err := os.Stat(f.Path(resultName))
	return err == nil
}

// Close unlocks the folders.
func (s Shards) Close() {
	for _, f := range s {
		f.Close()
	}
}

// Reopen is [Reopen] for the whole run, which is to be joined in o.Out.
func (s Shards) Reopen(job string, settings, totals any, o Options) (ensemble.Source, Options, error) {
	source, whole, err := Reopen(s[0].Dir, job, settings, totals, o)
	whole.Out, whole.Shard = o.Out, Shard{}
	return source, whole, err
}

// Read hands each shard's newest checkpoint to load. There is no going back to
// an older one, which would be of an unfinished shard.
func (s Shards) Read(load func(shard *Folder, decoder *gob.Decoder) error) error {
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

// Join makes out the folder of the whole run. The job's fill writes its files
// there and returns how to save its state. Wherever that is cut short, joining
// again completes it. A folder in which this run has finished is left as it is.
func (s Shards) Join(out string, fill func(*Folder) (save func(*gob.Encoder) error, err error)) error {
	whole := *s[0].Manifest
	whole.Shard = Shard{0, 1}
	input, err := whole.readInput(s[0].Dir)
	if err != nil {
		return err
	}
	f, err := claim(out, func(f *Folder, old *Manifest) error {
		if old == nil {
			return f.create(&whole, input)
		}
		if err := sameRun(old, &whole); err != nil {
			return Usagef("%s already holds a run, and not this one (%w): choose another folder", out, err)
		}
		f.Manifest = old
		return nil
	})
	if err != nil {
		return err
	}
	defer f.Close()
	if f.finished() {
		return nil
	}
	// The shards hold all that a checkpoint here does, and fill rewrites the files that it vouches for.
	if err := f.removeCheckpoints(); err != nil {
		return err
	}
	save, err := fill(f)
	if err != nil {
		return err
	}
	return f.checkpoint(save)
}
