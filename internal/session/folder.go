package session

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"graphmcmc/core/run"
)

const (
	manifestName = "manifest.json"
	inputName    = "input.bin"
	resultName   = "result.json"
	lockName     = "lock"
	partSuffix   = ".part" // a file that is still being written
)

// A Folder is a run folder that this process has locked.
type Folder struct {
	Dir      string
	Manifest *Manifest
	lock     *flock.Flock
	lease    *lease          // nil where the lock is enough
	totals   json.RawMessage // those asked for now
	sound    int             // the number of the newest checkpoint known to be good, or 0
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

// claimFolder starts a run in o.Out, or joins the one there if o.Resume is set.
func claimFolder(request request, o run.Options, seed uint64) (*Folder, error) {
	input := request.source.Encode()
	m := &Manifest{
		Format: formatVersion, Version: run.Version, Job: request.job, Seed: seed,
		Replicas: o.Replicas, Shard: o.Shard, Input: digest(input), Origin: o.Origin, Reading: o.Reading, Machine: ThisMachine(),
	}
	var errSettings, errTotals error
	m.Settings, errSettings = json.Marshal(request.settings)
	m.Totals, errTotals = json.Marshal(request.totals)
	if err := cmp.Or(errSettings, errTotals); err != nil {
		return nil, err
	}
	return claim(o.Out, m, input, func(old *Manifest) error {
		if !o.Resume {
			return run.Usagef("%s already holds a run: resume it, or choose another folder", o.Out)
		}
		if o.Seed == nil {
			m.Seed = old.Seed
		}
		// Settings are compared as they decode, so a field that the folder lacks is at its default.
		stored, decoded := *old, reflect.New(reflect.TypeOf(request.settings).Elem()).Interface()
		_ = json.Unmarshal(old.Settings, decoded) // Another job's may not fit, and differ anyway.
		stored.Settings, _ = json.Marshal(decoded)
		if differences := stored.differences(m); differences != "" {
			return run.Usagef("%s holds a different run: %s", o.Out, differences)
		}
		if old.Shard != m.Shard {
			return run.Usagef("%s holds shard %d/%d, not %d/%d", o.Out, old.Shard.Index, old.Shard.Count, m.Shard.Index, m.Shard.Count)
		}
		_, err := old.readInput(o.Out)
		return err
	})
}

// claim makes and locks a folder, and starts the run m in it. If a run is there already, admit
// says whether that one may stand for m. It never writes among files that are not a run's.
func claim(dir string, m *Manifest, input []byte, admit func(old *Manifest) error) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("making the run folder: %w", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	for _, entry := range entries {
		// A run that died before it wrote its manifest leaves only these.
		name := strings.TrimSuffix(entry.Name(), partSuffix)
		leftover := has(lockName) && (name == lockName || name == inputName || name == manifestName)
		if !has(manifestName) && !leftover && !strings.HasPrefix(name, ".") {
			return nil, run.Usagef("%s holds %s and is not a run folder: choose a new or an empty folder", dir, entry.Name())
		}
	}
	f, err := lockFolder(dir, writing)
	if err != nil {
		return nil, err
	}
	f.totals = m.Totals
	f.Manifest, err = ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = f.create(m, input)
	} else if err == nil {
		err = admit(f.Manifest)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// create writes the manifest last, since it is what makes the folder a run.
func (f *Folder) create(m *Manifest, input []byte) error {
	if err := f.WriteFile(inputName, input); err != nil {
		return err
	}
	f.Manifest = m
	return f.writeManifest()
}

func (f *Folder) writeManifest() error {
	body, err := json.Marshal(f.Manifest)
	if err != nil {
		return err
	}
	return f.WriteJSON(manifestName, sealed{body, digest(body)})
}

// adoptTotals records new totals and the present format, once the job has accepted them. The old
// result goes first, so that a folder never shows one for other totals.
func (f *Folder) adoptTotals() error {
	if bytes.Equal(f.totals, f.Manifest.Totals) && f.Manifest.Format == formatVersion {
		return nil
	}
	if err := f.checkHeld(); err != nil {
		return err
	}
	if !bytes.Equal(f.totals, f.Manifest.Totals) && f.finished() {
		if err := os.Remove(f.Path(resultName)); err != nil {
			return err
		}
	}
	f.Manifest.Totals, f.Manifest.Format = f.totals, formatVersion
	return f.writeManifest()
}

// WriteJSON is [Folder.Write] for a value, as indented JSON.
func (f *Folder) WriteJSON(name string, value any) error {
	return f.Write(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

// WriteFile is [Folder.Write] for bytes in hand.
func (f *Folder) WriteFile(name string, data []byte) error {
	return f.Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces a file atomically and durably: after a crash it holds either
// what it did before or all that fill wrote.
func (f *Folder) Write(name string, fill func(io.Writer) error) error {
	if err := f.checkHeld(); err != nil {
		return err
	}
	part, err := os.Create(f.Path(name + partSuffix))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(part, 1<<16)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	if err = errors.Join(err, syncFile(part), part.Close()); err == nil {
		err = os.Rename(part.Name(), f.Path(name))
	}
	if err != nil {
		_ = os.Remove(part.Name())
		return err
	}
	return Sync(filepath.Dir(f.Path(name)))
}

// Sync makes a file's contents, or a directory's entries, durable.
func Sync(path string) error {
	mode := os.O_RDONLY
	if runtime.GOOS == "windows" {
		// There only a handle that can write can flush, and a directory gives none.
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return err
		}
		mode = os.O_WRONLY
	}
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(syncFile(file), file.Close())
}

// syncFile is content if the file system cannot sync such a file, as many cannot
// a directory. Some say so by refusing the read-only handle, which is all that a
// directory has. A crash may then undo the newest checkpoint, and leave the one before.
func syncFile(file *os.File) error {
	err := file.Sync()
	if unsupported(err) {
		return nil
	}
	if errors.Is(err, syscall.EBADF) {
		if info, errStat := file.Stat(); errStat == nil && info.IsDir() {
			return nil
		}
	}
	return err
}
