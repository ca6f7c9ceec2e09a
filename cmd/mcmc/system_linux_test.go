package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"graphmcmc/internal/reference"
)

// refusal names, for the command, a system call that is to fail and the error that it is to give.
const refusal = "MCMC_TEST_REFUSAL"

const exitNoSeccomp = 77

func init() {
	var call, errno uint32
	if _, err := fmt.Sscan(os.Getenv(refusal), &call, &errno); err != nil {
		return
	}
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | errno},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // If this fails, so does the next.
	if _, _, err := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); err != 0 {
		os.Exit(exitNoSeccomp)
	}
}

// without returns commands as they would run on a file system that lacks a call.
func (p place) without(call int, errno syscall.Errno) func(line string) *exec.Cmd {
	mcmc := func(line string) *exec.Cmd {
		c := p.mcmc(line)
		c.Env = append(c.Env, fmt.Sprintf("%s=%d %d", refusal, call, errno))
		return c
	}
	if p.finish(mcmc("--version")).code == exitNoSeccomp {
		p.Skip("there is no seccomp to simulate the file system with")
	}
	return mcmc
}

func TestFileSystemsWithoutLocksOrSyncGiveTheSameBytes(t *testing.T) {
	const job = "sample --regular 20,3 --graphs edgelist --seed 1 --samples 8"
	for call, errnos := range map[int][]syscall.Errno{
		unix.SYS_FLOCK: {unix.ENOSYS, unix.ENOLCK, unix.EOPNOTSUPP, 524},
		unix.SYS_FSYNC: {unix.EINVAL, unix.EOPNOTSUPP},
	} {
		for _, errno := range errnos {
			t.Run(fmt.Sprint(call, " ", errno), func(t *testing.T) {
				p := newPlace(t)
				mcmc := p.without(call, errno)
				for _, line := range []string{job + " --shard 0/2 --out s0", job + " --shard 1/2 --out s1", "merge s0 s1 --out merged", "resume merged"} {
					if o := p.finish(mcmc(line)); o.code != 0 {
						t.Fatalf("%s: %+v", line, o)
					}
				}
				p.run(job + " --out whole")
				p.same("whole", "merged")
			})
		}
	}
}

func TestASyncThatFailsIsStillAnError(t *testing.T) {
	p := newPlace(t)
	if o := p.finish(p.without(unix.SYS_FSYNC, unix.EIO)("sample --regular 8,3 --out run")); o.code != exitFailed {
		t.Errorf("got %+v", o)
	}
}

func TestWithoutLocksAFolderHasOneUserAndOutlivesAKill(t *testing.T) {
	p := newPlace(t)
	mcmc := p.without(unix.SYS_FLOCK, unix.ENOSYS)
	live := p.start(mcmc(endless))
	p.await("run/samples.tsv")
	for _, second := range []*exec.Cmd{mcmc("resume run --samples 4"), p.mcmc("resume run --samples 4")} {
		if o := p.finish(second); o.code != exitUsage || !strings.Contains(o.stderr, "another process") {
			t.Errorf("a second process got %+v", o)
		}
	}
	p.stop(live, syscall.SIGKILL)
	if o := p.finish(mcmc("resume run --samples 4")); o.code != 0 {
		t.Errorf("after the kill, got %+v", o)
	}
}

// NFS gives an exclusive lock only on a file that is open for writing.
func TestTheLockIsOpenForWriting(t *testing.T) {
	p := newPlace(t)
	live := p.start(p.mcmc(endless))
	defer p.stop(live, syscall.SIGKILL)
	p.await("run/samples.tsv")
	for _, link := range reference.Must(filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", live.Process.Pid))) {
		if target, _ := os.Readlink(link); strings.HasSuffix(target, "/run/lock") {
			info := reference.Must(os.ReadFile(strings.Replace(link, "/fd/", "/fdinfo/", 1)))
			flags := reference.Must(strconv.ParseInt(string(regexp.MustCompile(`flags:\s*(\d+)`).FindSubmatch(info)[1]), 8, 64))
			if flags&unix.O_ACCMODE == unix.O_RDONLY {
				t.Error("it is open only for reading")
			}
			return
		}
	}
	t.Error("it is not open")
}

// A huge, sparse manifest stands for any allocation that no estimate foresees.
func TestRunningIntoAMemoryLimitIsAPlainError(t *testing.T) {
	for _, limit := range []string{"-v 2600000", "-d 300000"} {
		t.Run(limit, func(t *testing.T) {
			p := newPlace(t)
			p.write("manifest.json", "")
			if err := os.Truncate(p.path("manifest.json"), 3<<30); err != nil {
				t.Fatal(err)
			}
			limited := func(line string) outcome {
				return p.finish(p.command("sh", "-c", "ulimit "+limit+`; GOMAXPROCS=2 exec "$0" `+line, reference.Must(os.Executable())))
			}
			if o := limited("sample --regular 8,3 --seed 1"); o.code != 0 || !strings.Contains(o.stdout, "triangles") {
				t.Errorf("a small job gave %+v", o)
			}
			for _, line := range []string{"info --regular 1e8,3", "sample --regular 1e7,8", "bench --regular 3e7,8", "report .", "fit .", "resume ."} {
				if o := limited(line); o.code != exitUsage || !strings.Contains(o.stderr, "too large for the memory") || strings.Count(o.stderr, "\n") != 1 {
					t.Errorf("%s gave %+v", line, o)
				}
			}
		})
	}
}
