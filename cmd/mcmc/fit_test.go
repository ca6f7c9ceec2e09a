package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"graphmcmc/internal/reference"
)

func TestThreeSizesAreFittedAndNotExtrapolated(t *testing.T) {
	p := newPlace(t)
	for _, n := range []int{100, 200, 400} {
		p.run(fmt.Sprintf("tail --er %d,0.3 --range 2,12 --precision 0.2 --seed 1 --out %[1]d", n))
	}
	result := p.json("fit 100 200 400 --out fitted")
	series := result["series"].([]any)[0].(map[string]any)
	if len(series["runs"].([]any)) != 3 || series["lambda"] != nil || series["plain_lambda"] != nil || series["a_exponent"] != nil || series["rate_function"] != nil {
		t.Errorf("three sizes gave the limits %v and %v", series["lambda"], series["plain_lambda"])
	}
	if table := p.run("fit 100 200 400"); !strings.Contains(table, "no plain λ at N = ∞: it takes 4") {
		t.Errorf("no reason is given in:\n%s", table)
	}
	p.expect(exitUsage, "one run of each size", "fit 400 400")

	// An earlier version would have saved a limit.
	series["lambda"] = map[string]any{"limit": map[string]any{"value": 0.5626, "stderr": 0.0097}}
	p.write("fitted/fit.json", string(reference.Must(json.Marshal(result))))
	p.run("report fitted")
	if page := p.read("fitted/report.html"); strings.Contains(page, "0.5626") || !strings.Contains(page, "do not support") {
		t.Error("the report shows a limit, or does not say why there is none")
	}
	if !strings.Contains(p.read("fitted/plots/series-1-lambda.svg"), "<svg") {
		t.Error("λ was not plotted")
	}
}
