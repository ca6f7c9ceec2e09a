package session

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A worker that gets less than this share of its CPU, over this much work, moves.
const (
	crowdedShare = 0.75
	judgeAfter   = 200 * time.Millisecond
)

// A placement keeps one worker's thread on a CPU of its own.
//
// Workers claim a CPU by an advisory lock on its directory in sysfs. That works
// between users, needs no file, and ends with the process. A worker that finds
// no CPU free runs unpinned, and asks again later. Claims cannot see other
// programs or other containers, so a worker that finds itself sharing its CPU
// lets the scheduler move it, and then claims where it has landed.
//
// Pinning only affects speed, so a system that refuses it is no error.
type placement struct {
	allowed   unix.CPUSet
	cpus      []int // the allowed CPUs; empty if the worker is not to be pinned
	claim     *os.File
	wall, cpu time.Duration // since the last judgement
}

func (p *placement) begin() {
	runtime.LockOSThread()
	if unix.SchedGetaffinity(0, &p.allowed) != nil {
		return
	}
	for cpu := 0; len(p.cpus) < p.allowed.Count(); cpu++ {
		if p.allowed.IsSet(cpu) {
			p.cpus = append(p.cpus, cpu)
		}
	}
	p.pin()
}

func (p *placement) end() {
	p.unpin()
	runtime.UnlockOSThread()
}

func (p *placement) during(work func()) {
	if len(p.cpus) == 0 {
		work()
		return
	}
	wall, cpu := time.Now(), threadTime()
	work()
	p.wall += time.Since(wall)
	p.cpu += threadTime() - cpu
	if p.wall < judgeAfter {
		return
	}
	if p.claim == nil {
		p.pin()
	} else if p.cpu.Seconds() < crowdedShare*p.wall.Seconds() && len(p.cpus) > 1 {
		p.unpin()
	}
	p.wall, p.cpu = 0, 0
}

// pin starts looking where the scheduler has put the thread, and takes a core's
// second hardware thread only when every first one is taken.
func (p *placement) pin() {
	here := currentCPU()
	at := max(slices.Index(p.cpus, p.firstSibling(here)), 0)
	order := slices.Concat(p.cpus[at:], p.cpus[:at])
	for _, wantFirst := range []bool{true, false} {
		for _, cpu := range order {
			if (p.firstSibling(cpu) == cpu) == wantFirst && p.take(cpu) {
				return
			}
		}
	}
}

func (p *placement) take(cpu int) bool {
	claim, err := os.Open(cpuDirectory(cpu))
	if err != nil {
		return false
	}
	var only unix.CPUSet
	only.Set(cpu)
	if unix.Flock(int(claim.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil || unix.SchedSetaffinity(0, &only) != nil {
		_ = claim.Close()
		return false
	}
	p.claim = claim
	return true
}

func (p *placement) unpin() {
	if p.claim != nil {
		_ = unix.SchedSetaffinity(0, &p.allowed)
		_ = p.claim.Close()
		p.claim = nil
	}
}

// firstSibling returns the first hardware thread of a CPU's core, if that is
// allowed, and otherwise the CPU itself.
func (p *placement) firstSibling(cpu int) int {
	list, _ := os.ReadFile(cpuDirectory(cpu) + "/topology/thread_siblings_list")
	var first int
	if _, err := fmt.Sscanf(string(list), "%d", &first); err != nil || !p.allowed.IsSet(first) {
		return cpu
	}
	return first
}

// cpuRoot is a variable so that tests can make claims where no other process does.
var cpuRoot = "/sys/devices/system/cpu"

func cpuDirectory(cpu int) string { return fmt.Sprintf("%s/cpu%d", cpuRoot, cpu) }

func currentCPU() int {
	var cpu uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&cpu)), 0, 0)
	return int(cpu)
}

func threadTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t)
	return time.Duration(t.Nano())
}
