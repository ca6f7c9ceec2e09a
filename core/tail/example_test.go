package tail_test

import (
	"context"
	"fmt"
	"log"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/tail"
)

func ExampleRun() {
	var config tail.Config
	config.Seed = new(uint64(1))
	result, err := tail.Run(context.Background(), ensemble.Source{ER: &ensemble.ER{N: 50, C: 0.6}}, config)
	if err != nil {
		log.Fatal(err)
	}
	line := result.Distribution[len(result.Distribution)-1]
	fmt.Printf("P(diameter = %d) is about 10^%.0f\n", line.Value, line.Log10P)
	// Output: P(diameter = 49) is about 10^-36
}
