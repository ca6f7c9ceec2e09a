package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"graphmcmc/internal/reference"
)

// Version 0.1.1 wrote these folders, most of them stopped midway, and then went on from copies.
// resumed.tsv has what it reached. A row, a counter or a random stream that is lost changes that.
func TestFoldersOfFormatOneGoOnAsTheirOwnVersionDid(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("another kind of processor may round the weights differently")
	}
	const folders = "../../testdata/format-1"
	for _, row := range strings.Split(strings.TrimSpace(string(reference.Must(os.ReadFile(folders+"/resumed.tsv")))), "\n")[1:] {
		want := strings.Split(row, "\t")
		t.Run(want[0], func(t *testing.T) {
			p := newPlace(t)
			p.copy(folders, ".")
			for range 2 { // The second time it is of the present format.
				var r struct{ Steps, Accepted int64 }
				o := p.finish(p.mcmc(want[0] + " --json"))
				err := json.Unmarshal([]byte(o.stdout), &r)
				if got := fmt.Sprintf("%x %d %d", sha256.Sum256([]byte(p.read(want[1]))), r.Steps, r.Accepted); err != nil || got != strings.Join(want[2:], " ") {
					t.Fatalf("got %s, want %v\n%s", got, want[2:], o.stderr)
				}
			}
			p.run("report " + filepath.Dir(want[1]))
		})
	}
}
