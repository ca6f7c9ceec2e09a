package session

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"graphmcmc/core/run"
)

// formatVersion is that of the run folder, which docs/run-folder.md describes.
const formatVersion = 2

// A Manifest says which run a folder holds.
type Manifest struct {
	Format   int             `json:"format"`
	Version  string          `json:"version"`
	Job      string          `json:"job"`
	Seed     uint64          `json:"seed"`
	Replicas int             `json:"replicas"`
	Shard    run.Shard       `json:"shard"`
	Settings json.RawMessage `json:"settings"`
	Totals   json.RawMessage `json:"totals"`
	Input    string          `json:"input_sha256"`
	Origin   []string        `json:"origin,omitempty"`
	Reading  string          `json:"reading,omitempty"`
	Machine  Machine         `json:"machine"`
}

// A Machine describes a computer.
type Machine struct {
	Processor string `json:"processor"`
	CPUs      int    `json:"cpus"`
	FMA       bool   `json:"fma"`
	System    string `json:"system"`
	Go        string `json:"go"`
}

// ThisMachine describes the computer that the program is running on.
func ThisMachine() Machine {
	name := fmt.Sprintf("%s (family %d, model %d)", cpuid.CPU.BrandName, cpuid.CPU.Family, cpuid.CPU.Model)
	fma := cpuid.CPU.Has(cpuid.FMA3) || runtime.GOARCH == "arm64"
	return Machine{name, runtime.NumCPU(), fma, runtime.GOOS + "/" + runtime.GOARCH, runtime.Version()}
}

// sealed is manifest.json. The checksum is of the run's compact JSON.
type sealed struct {
	Run    json.RawMessage `json:"run"`
	SHA256 string          `json:"sha256"`
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// ReadManifest reads the manifest of a run folder.
func ReadManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, run.Usagef("%s is not a run folder: %w", dir, err)
	} else if err != nil {
		return nil, err
	}
	var s sealed
	var body bytes.Buffer
	var m Manifest
	if json.Unmarshal(text, &s) != nil || json.Compact(&body, s.Run) != nil || digest(body.Bytes()) != s.SHA256 {
		return nil, Damaged(path)
	}
	if err := json.Unmarshal(body.Bytes(), &m); err != nil || m.Format < 1 || m.Format > formatVersion {
		return nil, run.Usagef("%s has format %d, from version %s, and this program reads formats up to %d", dir, m.Format, m.Version, formatVersion)
	}
	return &m, nil
}

func readManifestOf(dir, job string) (*Manifest, error) {
	m, err := ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, run.Usagef("%s", err) // Unwrapped, so that it cannot pass for a missing result.
	} else if err == nil && m.Job != job {
		return nil, run.Usagef("%s holds a run of %s, not of %s", dir, m.Job, job)
	}
	return m, err
}

// Damaged returns the error for a file that fails its checksum.
func Damaged(path string) error {
	return fmt.Errorf("%s is damaged: it does not match its checksum", path)
}

func (m *Manifest) readInput(dir string) ([]byte, error) {
	path := filepath.Join(dir, inputName)
	input, err := os.ReadFile(path)
	if err == nil && digest(input) != m.Input {
		err = Damaged(path)
	}
	return input, err
}

// differences lists what makes two manifests different runs. Shards and totals
// are left to the caller.
func (m *Manifest) differences(other *Manifest) string {
	flatten := func(m *Manifest) map[string]any {
		fields := map[string]any{}
		_ = json.Unmarshal(m.Settings, &fields) // The checksum or Marshal has vouched for it.
		fields["job"], fields["seed"], fields["replicas"], fields["input"] = m.Job, m.Seed, m.Replicas, m.Input[:12]
		return fields
	}
	a, b := flatten(m), flatten(other)
	keys := maps.Clone(a)
	maps.Copy(keys, b)
	var found []string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		was, is := fmt.Sprint(cmp.Or(a[key], "unset")), fmt.Sprint(cmp.Or(b[key], "unset"))
		if was != is {
			found = append(found, fmt.Sprintf("%s %s against %s", key, was, is))
		}
	}
	return strings.Join(found, "; ")
}
