package session

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"graphmcmc/core/run"
)

const (
	// A lease is named for its holder's process, a random number and the host.
	leasePrefix  = ".lease-"
	leasePattern = leasePrefix + "%d-%x-%s"

	leaseRenewal = 2 * time.Second
	leaseTerm    = 30 * time.Second
)

// A lease stands in for a lock. It is a file that its holder keeps rewriting.
//
// A process writes its own lease before it looks for others, so of two that start
// together at least one sees the other. Ages are differences between the times of
// two files, so the machines' clocks need not agree.
type lease struct {
	path     string
	released chan struct{}
	renewing sync.WaitGroup
}

func listLeases(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), leasePrefix) }), err
}

// thisHost is fit for a file's name. It is empty if the system gives none.
func thisHost() string {
	name, _ := os.Hostname()
	return url.QueryEscape(name)
}

func takeLease(dir string) (*lease, error) {
	name := fmt.Sprintf(leasePattern, os.Getpid(), rand.Uint32(), thisHost())
	l := &lease{path: filepath.Join(dir, name), released: make(chan struct{})}
	err := l.write(os.O_CREATE)
	if err == nil {
		err = l.evictOthers()
	}
	if err != nil {
		l.release()
		return nil, err
	}
	l.renewing.Go(l.renew)
	return l, nil
}

// write leaves the time to the file system. Closing the file sends it to an NFS server.
func (l *lease) write(flags int) error {
	file, err := os.OpenFile(l.path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n")
	return errors.Join(err, file.Close())
}

// evictOthers removes the leases whose holders are gone, and fails if there is any other.
func (l *lease) evictOthers() error {
	dir := filepath.Dir(l.path)
	now, err := modified(l.path)
	if err != nil {
		return err
	}
	entries, err := listLeases(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if path == l.path {
			continue
		}
		if err := evict(path, now); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func evict(path string, now time.Time) error {
	renewed, err := modified(path)
	if err != nil {
		return err
	}
	var pid, unique int64
	var host string
	_, err = fmt.Sscanf(filepath.Base(path), leasePattern, &pid, &unique, &host)
	left := leaseTerm - now.Sub(renewed)
	if left <= 0 || err == nil && host == thisHost() && hasEnded(int(pid)) {
		return os.Remove(path)
	}
	return run.Usagef("another process is using the run folder %s: process %d on %s. If that has died, the folder will be free in %v",
		filepath.Dir(path), pid, host, left.Truncate(time.Second)+time.Second)
}

// modified opens the file, since that is what makes NFS drop the time that it has cached.
func modified(path string) (time.Time, error) {
	file, err := os.Open(path)
	if err != nil {
		return time.Time{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// hasEnded is false if the system cannot tell.
func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (l *lease) renew() {
	for ticks := time.Tick(leaseRenewal); ; {
		select {
		case <-l.released:
			return
		case <-ticks:
			_ = l.write(0) // If this fails for a whole term and the folder is taken, check says so.
		}
	}
}

// check renews the lease, and fails if it has been evicted, as it may be while a job is suspended.
func (l *lease) check() error {
	err := l.write(0)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("another process has taken over the run folder %s", filepath.Dir(l.path))
	}
	return err
}

func (l *lease) release() {
	close(l.released)
	l.renewing.Wait()
	_ = os.Remove(l.path) // One that is left behind runs out.
}
