package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"graphmcmc/internal/memory"
)

// asGuard is set in the environment of the process that guardMemory starts.
const asGuard = "MCMC_MEMORY_GUARD"

// runtimeStderr keeps descriptor 2 from being closed as garbage.
var runtimeStderr = os.Stderr

// guardMemory gives a plain error for running into ulimit -v or -d. Jobs check
// their large allocations first, but no estimate covers every one. When one fails
// the Go runtime cannot recover: it dumps every goroutine on descriptor 2, and
// exits with 2, which is also our code for a job that is too large. So under such
// a limit, descriptor 2 leads to a second process that rewords the dump, and
// os.Stderr moves to another. If that cannot be set up, the command runs without it.
func guardMemory() {
	limit, set := memory.Ulimit()
	if !set {
		return
	}
	if os.Getenv(asGuard) != "" {
		signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT) // It ends when its input does.
		rewordShortage(os.Stdout, os.Stdin, limit)
		os.Exit(0)
	}
	// Glibc would reserve 64 MB for each thread and never use it. It reads this setting only as a program starts.
	const arenas = "MALLOC_ARENA_MAX"
	self, err := os.Executable()
	if err != nil {
		return
	}
	if _, chosen := os.LookupEnv(arenas); !chosen {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), arenas+"=1")) // It returns only if it fails.
	}
	startGuard(self)
}

func startGuard(self string) {
	from, to, err := os.Pipe()
	if err != nil {
		return
	}
	defer from.Close()
	defer to.Close()
	guard := exec.Command(self)
	guard.Stdin, guard.Stdout, guard.Env = from, os.Stderr, append(os.Environ(), asGuard+"=1", "GOMAXPROCS=1")
	if guard.Start() != nil {
		return
	}
	moved, err := unix.FcntlInt(runtimeStderr.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return
	}
	os.Stderr = os.NewFile(uintptr(moved), runtimeStderr.Name())
	_ = unix.Dup3(int(to.Fd()), unix.Stderr, 0) // If it fails, the runtime writes where it did.
}

// rewordShortage copies what the runtime writes, until that says that memory has run out.
func rewordShortage(w io.Writer, r io.Reader, limit float64) {
	// The last is a fault inside the runtime, which a tight limit can cause. One in our own code is reported otherwise.
	shortage := regexp.MustCompile(`out of memory|cannot allocate memory|pthread_create failed|failed to create new OS thread|^SIGSEGV: `)
	for lines := bufio.NewScanner(r); lines.Scan(); {
		if shortage.Match(lines.Bytes()) {
			fmt.Fprintf(w, "mcmc: too large for the memory available: it ran out under the limit of %s that ulimit -v or -d sets\n",
				humanize.SIWithDigits(limit, 1, "B"))
			break
		}
		fmt.Fprintln(w, lines.Text())
	}
	_, _ = io.Copy(io.Discard, r)
}
