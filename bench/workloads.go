// Package bench holds the standard workloads, and measures throughput on them.
// Its `go test -bench` suites are how a change to the speed is validated.
package bench

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
)

// NetworksVariable is the environment variable that names the folder of real networks.
const NetworksVariable = "MCMC_NETWORKS"

// A Workload is a set of degrees to measure on.
type Workload struct {
	Name   string
	Lambda float64 // for the weighted chain; 0 if it is measured only uniformly
	Source func() (ensemble.Source, error)
}

// Workloads returns the standard workloads.
func Workloads() []Workload {
	return []Workload{
		{"cubic-1k", 2, regular(1000, 3)},
		{"dense-2k", 1.02, regular(2000, 64)},
		{"facebook", 1.02, network("facebook_combined.txt.gz")},
		{"sparse-100k", 2, regular(100_000, 8)},
		{"skewed-100k", 1.02, func() (ensemble.Source, error) { return ensemble.Source{Degrees: Skewed(100_000, 3)}, nil }},
		{"sparse-1m", 0, regular(1_000_000, 8)},
	}
}

// Find returns the standard workload of this name.
func Find(name string) (Workload, error) {
	var names []string
	for _, w := range Workloads() {
		names = append(names, w.Name)
		if w.Name == name {
			return w, nil
		}
	}
	return Workload{}, fmt.Errorf("unknown workload %q: choose from %s", name, strings.Join(names, ", "))
}

func regular(n, d int) func() (ensemble.Source, error) {
	return func() (ensemble.Source, error) {
		degrees, err := graph.Regular(n, d)
		return ensemble.Source{Degrees: degrees}, err
	}
}

// ErrNoNetworks is the error of a workload whose network is not at hand.
var ErrNoNetworks = fmt.Errorf("%s does not name a folder of networks", NetworksVariable)

func network(name string) func() (ensemble.Source, error) {
	return func() (ensemble.Source, error) {
		dir := os.Getenv(NetworksVariable)
		if dir == "" {
			return ensemble.Source{}, fmt.Errorf("%s is needed, and %w", name, ErrNoNetworks)
		}
		file, err := graphio.ReadFile(filepath.Join(dir, name), graphio.Options{})
		if err != nil {
			return ensemble.Source{}, err
		}
		return ensemble.Source{Graph: file.Graph}, nil
	}
}

// Skewed returns the power-law degrees ⌊least·((i+½)/n)^(−2/3)⌋, each at most
// √Σd. If their sum is odd, the last is raised by one.
func Skewed(n, least int) graph.Degrees {
	degrees := make(graph.Degrees, n)
	for i := range degrees {
		degrees[i] = int32(float64(least) * math.Pow((float64(i)+0.5)/float64(n), -2.0/3))
	}
	limit := int32(math.Sqrt(float64(degrees.Sum())))
	for i := range slices.IndexFunc(degrees, func(d int32) bool { return d <= limit }) {
		degrees[i] = limit
	}
	degrees[n-1] += int32(degrees.Sum() % 2)
	return degrees
}
