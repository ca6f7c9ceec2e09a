package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"graphmcmc/internal/reference"
)

// shell runs lines that may call mcmc, and stops at the first that fails.
func (p place) shell(script string) outcome {
	if _, err := exec.LookPath("sh"); err != nil {
		p.Skip(err)
	}
	return p.finish(p.command("sh", "-ec", `mcmc() { "$0" "$@"; }`+"\n"+script, reference.Must(os.Executable())))
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// A page's blocks run in order, in one folder. Lines that start another program are CI's to run.
func TestTheDocsCommandsRun(t *testing.T) {
	for _, page := range append(reference.Must(filepath.Glob("../../*.md")), reference.Must(filepath.Glob("../../docs/*.md"))...) {
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(string(reference.Must(os.ReadFile(page))), -1) {
			for line := range strings.Lines(block[1]) {
				if strings.Contains(line, "mcmc ") && !strings.Contains(line, "./cmd/mcmc") {
					script += line
				}
			}
		}
		if script == "" {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			p := newPlace(t)
			p.copy("../../docs", "docs")
			if o := p.shell(script); o.code != 0 {
				t.Errorf("exit %d:\n%s", o.code, o.stderr)
			}
		})
	}
}

var goBlock = regexp.MustCompile("(?s)```go\n(package main.*?)```")

func TestTheDocsProgramRunsInAnotherModule(t *testing.T) {
	reference.SkipUnlessLong(t)
	p, root := newPlace(t), reference.Must(filepath.Abs("../.."))
	p.write("main.go", goBlock.FindStringSubmatch(string(reference.Must(os.ReadFile("../../docs/library.md"))))[1])
	p.write("go.mod", "module other\n\ngo 1.26.0\n\nrequire graphmcmc v0.0.0\n\nreplace graphmcmc => "+root+"\n")
	p.write("go.sum", string(reference.Must(os.ReadFile("../../go.sum"))))
	if o := p.finish(p.command("go", "run", "-mod=mod", ".")); o.code != 0 || !strings.Contains(o.stdout, "2000 samples") {
		t.Errorf("got %+v", o)
	}
}
