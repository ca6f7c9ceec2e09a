package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/pkg/profile"

	"graphmcmc/core/run"
)

// stopProfile ends the one profile that a process can have, and may be called again. It is nil until that starts.
var stopProfile atomic.Pointer[func()]

// profiler returns what to call round the sampling, or nil. It tries the
// file first, because the profiling library ends the process if it cannot write.
func (f *machineFlags) profiler(c *console) (func() func(), error) {
	if f.Profile == nil {
		if f.ProfileDir != "" {
			return nil, run.Usagef("--profile-dir needs --profile")
		}
		return nil, nil
	}
	dir := cmp.Or(f.ProfileDir, ".")
	if err := probeFolder(dir); err != nil {
		return nil, run.Usagef("--profile-dir: %w", err)
	}
	mode, name := profile.CPUProfile, "cpu.pprof"
	switch *f.Profile {
	case "mem":
		mode, name = profile.MemProfile, "mem.pprof"
	case "trace":
		mode, name = profile.TraceProfile, "trace.out"
	}
	return func() func() {
		c.notice("profiling to " + filepath.Join(dir, name))
		stop := sync.OnceFunc(profile.Start(mode, profile.ProfilePath(dir), profile.NoShutdownHook, profile.Quiet).Stop)
		stopProfile.Store(&stop)
		return stop
	}, nil
}

// endProfile writes the profile, if one is running.
func endProfile() {
	if stop := stopProfile.Load(); stop != nil {
		(*stop)()
	}
}

func probeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
