package sample

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"reflect"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/run"
)

// A header opens a checkpoint. Each replica's record and chain follow it.
type header struct {
	Schedule schedule
	Trace    run.Mark
}

// Save writes a checkpoint.
func (j *job) Save(e *gob.Encoder) error {
	if err := j.out.sync(); err != nil {
		return err
	}
	if err := e.Encode(header{j.schedule, j.out.mark}); err != nil {
		return err
	}
	for _, r := range j.replicas {
		if err := e.Encode(r.record); err != nil {
			return err
		}
		if err := r.walker.save(e); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) load(d *gob.Decoder) error {
	h, replicas, err := j.decode(d, len(j.Mine()))
	if err != nil {
		return err
	}
	for _, r := range replicas {
		if r.At.Taken > j.quota(r.Number) {
			return run.Usagef("the run is already past %d samples, and can only be made longer", j.Samples)
		}
	}
	j.schedule, j.replicas, j.out.mark = h.Schedule, replicas, h.Trace
	return j.out.verify(j.session.Folder, h.Trace)
}

func (j *job) decode(d *gob.Decoder, count int) (h header, replicas []*replica, err error) {
	if err := d.Decode(&h); err != nil {
		return h, nil, err
	}
	for range count {
		var r record
		if err := d.Decode(&r); err != nil {
			return h, nil, err
		}
		w, err := j.model.restore(d, h.Schedule)
		if err != nil {
			return h, nil, err
		}
		replicas = append(replicas, j.newReplica(w, r))
	}
	return h, replicas, nil
}

// reopen replaces what c says of the run by what the folder does, apart from a new total.
func reopen(dir string, c Config) (source ensemble.Source, _ Config, err error) {
	var stored Totals
	c.Settings = Settings{}
	source, c.Options, err = run.Reopen(dir, Job, &c.Settings, &stored, c.Options)
	c.Samples = cmp.Or(c.Samples, stored.Samples)
	return source, c, err
}

// Resume goes on with the run in a folder, or extends it if c has more samples.
// The folder gives the source, the settings, the seed and the replicas.
func Resume(ctx context.Context, dir string, c Config) (*Result, error) {
	source, c, err := reopen(dir, c)
	if err != nil {
		return nil, err
	}
	return Run(ctx, source, c)
}

// Merge combines the finished shards of one run into the folder c.Out, which
// then holds what the run would have written without shards.
func Merge(ctx context.Context, dirs []string, c Config) (*Result, error) {
	shards, err := run.OpenShards(dirs)
	if err != nil {
		return nil, err
	}
	defer shards.Close()
	var source ensemble.Source
	if source, c.Options, err = shards.Reopen(Job, &c.Settings, &c.Totals, c.Options); err != nil {
		return nil, err
	}
	j, err := newJob(source, c)
	if err != nil {
		return nil, err
	}
	traces, err := j.gather(shards)
	for _, t := range traces {
		defer t.file.Close()
	}
	if err != nil {
		return nil, err
	}
	defer j.out.close()
	err = shards.Join(c.Out, func(f *run.Folder) (func(*gob.Encoder) error, error) { return j.Save, j.interleave(ctx, f, traces) })
	if err != nil {
		return nil, err
	}
	j.replicas = nil
	return Run(ctx, source, c)
}

// gather loads every shard's replicas, and opens their traces.
func (j *job) gather(shards run.Shards) (traces []*traceReader, err error) {
	j.replicas = make([]*replica, j.Replicas)
	err = shards.Read(func(shard *run.Folder, d *gob.Decoder) error {
		h, replicas, err := j.decode(d, len(run.Options{Replicas: j.Replicas, Shard: shard.Manifest.Shard}.Mine()))
		if err != nil {
			return err
		}
		if len(traces) > 0 && !reflect.DeepEqual(h.Schedule, j.schedule) {
			return fmt.Errorf("%s measured another burn-in or thinning than %s did", shard.Dir, shards[0].Dir)
		}
		j.schedule = h.Schedule
		for _, r := range replicas {
			if j.replicas[r.Number] = r; r.At.Taken != j.quota(r.Number) {
				return fmt.Errorf("the last checkpoint of %s is of an unfinished shard", shard.Dir)
			}
		}
		t, err := j.out.readTrace(shard, h.Trace)
		if err == nil {
			traces = append(traces, t)
		}
		return err
	})
	return traces, err
}

// interleave copies the shards' samples into a folder, in order.
func (j *job) interleave(ctx context.Context, f *run.Folder, traces []*traceReader) error {
	if err := j.out.open(f); err != nil {
		return err
	}
	rows := bufio.NewWriter(j.out.trace)
	for index := range j.Samples {
		t := traces[int(index%int64(j.Replicas))%len(traces)]
		copyRow := func(graph io.Writer) error {
			row, err := t.next(graph)
			_, _ = rows.WriteString(row + "\n") // Flush reports any error.
			return cmp.Or(err, context.Cause(ctx))
		}
		var err error
		if j.out.writer == nil {
			err = copyRow(nil)
		} else {
			_, err = createFile(j.out.graphPath(f, index), copyRow)
			j.out.unsynced = append(j.out.unsynced, index)
		}
		if err != nil {
			return err
		}
	}
	return rows.Flush()
}
