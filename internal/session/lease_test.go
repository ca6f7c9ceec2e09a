package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"graphmcmc/internal/reference"
)

func age(t *testing.T, path string, by time.Duration) {
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
		t.Fatal(err)
	}
}

func TestAnotherMachinesLeaseHoldsForItsTerm(t *testing.T) {
	dir := t.TempDir()
	theirs := filepath.Join(dir, fmt.Sprintf(leasePattern, 1<<30, 7, "node-17.example"))
	if err := os.WriteFile(theirs, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := takeLease(dir); err == nil || !strings.Contains(err.Error(), "on node-17.example") {
		t.Fatalf("got %v", err)
	}
	age(t, theirs, 2*leaseTerm)
	reference.Must(takeLease(dir)).release()
	if left := reference.Must(listLeases(dir)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestASuspendedHolderWritesNothingOnceEvicted(t *testing.T) {
	dir := t.TempDir()
	// It has no goroutine to renew it.
	first := &Folder{Dir: dir, lease: &lease{path: filepath.Join(dir, leasePrefix+"suspended")}}
	if err := first.lease.write(os.O_CREATE); err != nil {
		t.Fatal(err)
	}
	log := reference.Must(first.OpenLog("log", Mark{}))
	defer func() { _ = log.Close() }()
	age(t, first.lease.path, 2*leaseTerm)
	defer reference.Must(takeLease(dir)).release()
	_, errLog := log.Write([]byte("late"))
	for _, err := range []error{errLog, first.WriteFile("file", nil)} {
		if err == nil || !strings.Contains(err.Error(), "taken over") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRivalsNeverBothGetALease(t *testing.T) {
	for range 50 {
		dir, leases := t.TempDir(), make(chan *lease, 4)
		var rivals sync.WaitGroup
		for range cap(leases) {
			rivals.Go(func() {
				if l, err := takeLease(dir); err == nil {
					leases <- l
				}
			})
		}
		rivals.Wait()
		close(leases)
		if len(leases) > 1 {
			t.Errorf("%d hold it", len(leases))
		}
		for l := range leases {
			l.release()
		}
		reference.Must(takeLease(dir)).release()
	}
}
