package session

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

func allowed(t *testing.T) (cpus []int) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		t.Error(err)
	}
	for cpu := 0; len(cpus) < set.Count(); cpu++ {
		if set.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

// places returns the CPUs that each of a pool's workers may run on.
func places(t *testing.T, p *Pool) [][]int {
	found := make([][]int, p.Workers())
	var together sync.WaitGroup // so that no worker takes two tasks
	together.Add(p.Workers())
	_ = p.Do(p.Workers(), func(i int) error {
		together.Done()
		together.Wait()
		found[i] = allowed(t)
		return nil
	})
	return found
}

func privateClaims(t *testing.T) (mask []int) {
	root := cpuRoot
	cpuRoot, mask = t.TempDir(), allowed(t)
	t.Cleanup(func() { cpuRoot = root })
	for _, cpu := range mask {
		if err := os.Mkdir(cpuDirectory(cpu), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return mask
}

func TestWorkersEachTakeOneAllowedCPU(t *testing.T) {
	mask := privateClaims(t)
	if want := os.Getenv("MCMC_TEST_MASK"); want != "" && fmt.Sprint(mask) != "["+want+"]" {
		t.Fatalf("the mask is %v, not %s", mask, want)
	}
	p := NewPool(len(mask), true)
	defer p.Close()
	if got := slices.Sorted(slices.Values(slices.Concat(places(t, p)...))); !slices.Equal(got, mask) {
		t.Errorf("the workers may run on %v, and the mask is %v", got, mask)
	}
}

func TestWorkersStayInsideTasksetsMask(t *testing.T) {
	if _, err := exec.LookPath("taskset"); err != nil {
		t.Skip(err)
	}
	last := fmt.Sprint(slices.Max(allowed(t)))
	child := exec.Command("taskset", "-c", last, os.Args[0], "-test.run=TestWorkersEachTakeOneAllowedCPU")
	child.Env = append(os.Environ(), "MCMC_TEST_MASK="+last)
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

// Locks belong to open files, so two pools here are as two processes would be.
func TestJobsTakeDifferentCPUsWhileThereAreAny(t *testing.T) {
	mask := privateClaims(t)
	var taken []int
	for range mask {
		p := NewPool(1, true)
		defer p.Close()
		taken = append(taken, places(t, p)[0]...)
	}
	late := NewPool(1, true)
	defer late.Close()
	if slices.Sort(taken); !slices.Equal(taken, mask) || !slices.Equal(places(t, late)[0], mask) {
		t.Errorf("jobs took %v of %v, and one more may run on %v", taken, mask, places(t, late))
	}
}
