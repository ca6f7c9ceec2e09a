package session

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"graphmcmc/core/run"
	"graphmcmc/internal/format1"
)

const checkpointPattern = "checkpoint-%d.bin"

// identity opens each checkpoint, and ties it to its format, run and shard.
func (m *Manifest) identity(format int) string {
	return digest(fmt.Appendf(nil, "%d %s %d %d %d/%d %s %s",
		format, m.Job, m.Seed, m.Replicas, m.Shard.Index, m.Shard.Count, m.Input, m.Settings))
}

// checkpoints returns the numbers of the folder's checkpoints, newest first.
func (f *Folder) checkpoints() ([]int, error) {
	entries, err := os.ReadDir(f.Dir)
	var numbers []int
	for _, entry := range entries {
		var n int
		if _, err := fmt.Sscanf(entry.Name(), checkpointPattern, &n); err == nil && entry.Name() == fmt.Sprintf(checkpointPattern, n) {
			numbers = append(numbers, n)
		}
	}
	slices.SortFunc(numbers, func(a, b int) int { return b - a })
	return numbers, err
}

// checkpoint writes a new checkpoint, and then removes all others but the last
// good one.
func (f *Folder) checkpoint(save func(*gob.Encoder) error) error {
	next := f.sound + 1
	err := f.Write(fmt.Sprintf(checkpointPattern, next), func(w io.Writer) error {
		hash := sha256.New()
		encoder := gob.NewEncoder(io.MultiWriter(w, hash))
		if err := encoder.Encode(f.Manifest.identity(formatVersion)); err != nil {
			return err
		}
		if err := save(encoder); err != nil {
			return err
		}
		_, err := w.Write(hash.Sum(nil))
		return err
	})
	if err != nil {
		return fmt.Errorf("writing a checkpoint: %w", err)
	}
	err = f.removeCheckpoints(next, f.sound)
	f.sound = next
	return err
}

func (f *Folder) removeCheckpoints(except ...int) error {
	numbers, err := f.checkpoints()
	for _, n := range numbers {
		if !slices.Contains(except, n) {
			err = errors.Join(err, os.Remove(f.Path(fmt.Sprintf(checkpointPattern, n))))
		}
	}
	return err
}

// restore hands the newest checkpoint that matches its checksum to load, and the
// one before if that fails. With no checkpoint at all it does nothing.
func (f *Folder) restore(load func(*gob.Decoder) error, noticef func(string, ...any)) error {
	numbers, err := f.checkpoints()
	if err != nil || len(numbers) == 0 {
		return err
	}
	var failures []error
	for _, n := range numbers {
		err := f.read(f.Path(fmt.Sprintf(checkpointPattern, n)), load)
		if _, refused := errors.AsType[*run.UsageError](err); refused {
			return err
		}
		if err == nil {
			if len(failures) > 0 {
				noticef("going back to the checkpoint before: %v", failures[0])
			}
			f.sound = n
			return nil
		}
		failures = append(failures, err)
	}
	return fmt.Errorf("no checkpoint can be used: %w", errors.Join(failures...))
}

func (f *Folder) read(path string, load func(*gob.Decoder) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	size := max(info.Size()-sha256.Size, 0)
	hash := sha256.New()
	if _, err := io.CopyN(hash, file, size); err != nil {
		return err
	}
	if sum, err := io.ReadAll(file); err != nil {
		return err
	} else if !bytes.Equal(sum, hash.Sum(nil)) {
		return Damaged(path)
	}
	decoder := gob.NewDecoder(bufio.NewReader(io.NewSectionReader(file, 0, size)))
	var identity string
	_ = decoder.Decode(&identity) // If that fails, it matches neither.
	switch identity {
	case f.Manifest.identity(formatVersion):
	case f.Manifest.identity(1):
		decoder, err = format1.Upgrade(f.Manifest.Job, decoder)
	default:
		err = fmt.Errorf("%s belongs to another run", path)
	}
	if err != nil {
		return err
	}
	return load(decoder)
}
