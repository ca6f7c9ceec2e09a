package sample_test

import (
	"context"
	"fmt"
	"log"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/sample"
)

func ExampleRun() {
	degrees, _ := graph.Regular(1000, 3)
	var config sample.Config
	config.Lambda, config.Seed = 3, new(uint64(1))
	result, err := sample.Run(context.Background(), ensemble.Source{Degrees: degrees}, config)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("about %.0f triangles; converged: %v\n", result.Triangles.Mean, *result.Converged)
	// Output: about 4 triangles; converged: true
}

// A visitor computes its own statistic on each sample, from the chain's own
// memory. Here it is the number of edges between two halves of the vertices.
func ExampleRun_visit() {
	degrees, _ := graph.Regular(100, 4)
	var config sample.Config
	config.Samples, config.Seed = 2000, new(uint64(1))
	cuts := make([]int, config.Samples) // Replicas visit at once, so each sample has its own place.
	config.Visit = func(s sample.Sample) error {
		for e := range s.Edges {
			if (e.U < 50) != (e.V < 50) {
				cuts[s.Index]++
			}
		}
		return nil
	}
	if _, err := sample.Run(context.Background(), ensemble.Source{Degrees: degrees}, config); err != nil {
		log.Fatal(err)
	}
	total := 0
	for _, cut := range cuts {
		total += cut
	}
	fmt.Printf("%.0f of 200 edges cross\n", float64(total)/2000)
	// Output: 101 of 200 edges cross
}
