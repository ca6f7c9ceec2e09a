package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"

	"graphmcmc/core/run"
)

// An access is what a process means to do with a folder. Readers may share one.
type access bool

const (
	reading access = false
	writing access = true
)

// lockFolder takes the file system's lock on a folder, or a lease if it has no locks.
func lockFolder(dir string, a access) (*Folder, error) {
	lock, locked, err := tryLock(filepath.Join(dir, lockName), a)
	lockless := unsupported(err) || errors.Is(err, syscall.ENOLCK)
	if err != nil && !lockless {
		return nil, fmt.Errorf("locking the run folder: %w", err)
	}
	if !locked && !lockless {
		return nil, run.Usagef("another process is using the run folder %s", dir)
	}
	f := &Folder{Dir: dir, lock: lock}
	// Machines may mount one file system with locks and without, so any lease is heeded.
	leases, err := listLeases(dir)
	if err == nil && (lockless || len(leases) > 0) {
		f.lease, err = takeLease(dir)
	}
	if a == reading && readOnly(err) {
		return f, nil // What is read has checksums.
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// tryLock opens the file as NFS needs it: for writing if the lock is exclusive. See flock(2).
func tryLock(path string, a access) (lock *flock.Flock, locked bool, err error) {
	open := func(mode int) *flock.Flock {
		return flock.New(path, flock.SetFlag(os.O_CREATE|mode), flock.SetPermissions(0o666))
	}
	if a == reading {
		lock = open(os.O_RDONLY)
		locked, err = lock.TryRLock()
		return lock, locked, err
	}
	lock = open(os.O_RDWR)
	locked, err = lock.TryLock()
	if !errors.Is(err, fs.ErrPermission) {
		return lock, locked, err
	}
	// The file may be another user's, in a folder that both can write. A local disk locks it all the same.
	lock = open(os.O_RDONLY)
	locked, errAgain := lock.TryLock()
	if errAgain != nil {
		return lock, false, err
	}
	return lock, locked, nil
}

// Close unlocks the folder.
func (f *Folder) Close() {
	if f.lease != nil {
		f.lease.release()
	}
	_ = f.lock.Unlock()
}

// checkHeld fails if the folder's lease has passed to another process.
func (f *Folder) checkHeld() error {
	if f.lease == nil {
		return nil
	}
	return f.lease.check()
}

// unsupported reports whether a file system refused a call because it has no such thing.
func unsupported(err error) bool {
	const kernelENOTSUPP = syscall.Errno(524) // Linux's internal code, which Cray's DVS lets out
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) || errors.Is(err, kernelENOTSUPP)
}

func readOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}
