//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"graphmcmc/internal/reference"
)

// No sample has as many triangles as this network, and the tail stage ends long before its time.
const withTailStage = "test docs/example.csv --samples 2000 --thin 4000 --time 1h"

func TestKilledRunsGiveTheSameBytes(t *testing.T) {
	for _, job := range []string{"sample --regular 500,3 --lambda 3 --samples 400 --thin 40000 --graphs edgelist", "tail --er 30,1", withTailStage} {
		t.Run(job, func(t *testing.T) {
			p, r := newPlace(t), reference.Random(1)
			p.copy("../../docs", "docs")
			start := time.Now()
			p.run(job + " --seed 1 --out whole")
			span := time.Since(start) / 2
			for kills, run := 0, 0; kills < reference.Size(6, 100); run++ {
				dir := fmt.Sprint("killed", run)
				line := job + " --seed 1 --resume --checkpoint-every 1ms --out " + dir
				for finished := false; !finished; {
					c := p.mcmc(line)
					if err := c.Start(); err != nil {
						t.Fatal(err)
					}
					timer := time.AfterFunc(time.Duration(r.Int64N(int64(span))), func() { _ = c.Process.Kill() })
					err := c.Wait()
					if timer.Stop(); c.ProcessState.ExitCode() > 0 {
						t.Fatal(err)
					}
					if finished = err == nil; !finished {
						kills++
						span += span / 50 // so that a machine that slows down still finishes
					}
				}
				p.same("whole", dir)
			}
		})
	}
}

func (p place) await(pattern string) {
	for deadline := time.Now().Add(time.Minute); len(reference.Must(filepath.Glob(p.path(pattern)))) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("%s never appeared", pattern)
		}
	}
}

func TestALiveRunIsLockedCanBeReportedAndStopsOnASignal(t *testing.T) {
	for job, signal := range map[string]syscall.Signal{"sample --regular 50,3 --samples 1e12 --thin 1e4": syscall.SIGTERM, "tail --er 12,1 --precision 1e-9": syscall.SIGINT} {
		t.Run(job, func(t *testing.T) {
			p := newPlace(t)
			live := p.mcmc(job + " --out run --checkpoint-every 20ms --workers 1")
			if err := live.Start(); err != nil {
				t.Fatal(err)
			}
			p.await("run/checkpoint-*[4-9].bin")
			p.expect(exitUsage, "another process", "resume run")
			if p.run("report run"); !strings.Contains(p.read("run/report.html"), "has not finished") {
				t.Error("the report does not say that the run is live")
			}
			_ = live.Process.Signal(signal)
			if _ = live.Wait(); live.ProcessState.ExitCode() != 128+int(signal) {
				t.Errorf("it ended with %v", live.ProcessState)
			}
			p.expect(exitUsage, "already holds a run", job+" --out run")
			p.expect(exitUsage, "different run", job+" --out run --resume --replicas 5")
		})
	}
}

var extensible = map[string][2]string{
	"sample --regular 60,3 --lambda 2 --graphs edgelist": {"--samples 30", "--samples 61"},
	"test docs/example.csv --time 1h":                    {"--samples 300", "--samples 500"},
	"tail --er 16,1":                                     {"--steps 4e5", "--steps 9e5"},
	// The shorter of these cuts the pilot short.
	"tail --er 20,1": {"--steps 1e4", "--steps 9e5"},
}

func TestExtendingIsTheSameAsAskingForMore(t *testing.T) {
	for job, totals := range extensible {
		t.Run(job, func(t *testing.T) {
			p := newPlace(t)
			p.copy("../../docs", "docs")
			p.finish(p.mcmc(job + " --seed 1 --out extended " + totals[0]))
			p.run("resume extended " + totals[1])
			p.run(job + " --seed 1 --out whole " + totals[1])
			p.same("whole", "extended")
			p.expect(exitUsage, "only be made longer", "resume extended "+totals[0])
			p.run("resume extended")
			p.same("whole", "extended")
		})
	}
}

func TestDamageGivesAnErrorOrTheRightResult(t *testing.T) {
	for _, job := range []string{"sample --regular 60,3 --lambda 2 --graphs edgelist", "tail --er 16,1"} {
		t.Run(job, func(t *testing.T) {
			p, totals := newPlace(t), extensible[job]
			p.run(job + " --seed 1 --out whole " + totals[1])
			p.finish(p.mcmc(job + " --seed 1 --out sound --checkpoint-every 1ns " + totals[0]))
			checkpoints := reference.Must(filepath.Glob(p.path("sound/checkpoint-*")))
			slices.SortFunc(checkpoints, func(a, b string) int { return strings.Compare(fmt.Sprintf("%200s", a), fmt.Sprintf("%200s", b)) })
			older, newer := filepath.Base(checkpoints[0]), filepath.Base(checkpoints[1])
			cases := map[string]string{newer: "going back", newer + " " + older: "no checkpoint can be used", "manifest.json": "damaged", "input.bin": "damaged"}
			if strings.HasPrefix(job, "sample") {
				cases["samples.tsv"], cases["graphs/000001.edgelist"] = "damaged", "damaged"
			}
			for names, says := range cases {
				for _, damage := range []func(string) string{
					func(s string) string { return s[:len(s)/2] },
					func(s string) string { return s[:len(s)/2] + string([]byte{s[len(s)/2] ^ 4}) + s[len(s)/2+1:] },
				} {
					_ = os.RemoveAll(p.path("damaged"))
					p.copy(p.path("sound"), "damaged")
					for name := range strings.FieldsSeq(names) {
						p.write("damaged/"+name, damage(p.read("damaged/"+name)))
					}
					if names != newer {
						p.expect(exitFailed, says, "resume damaged "+totals[1])
						continue
					}
					p.expect(0, says, "resume damaged "+totals[1])
					p.same("whole", "damaged")
				}
			}
		})
	}
}

func TestAFullDiskGivesAnErrorAndLosesNothing(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	const job = "sample --regular 60,3 --lambda 2 --graphs edgelist --seed 1"
	p := newPlace(t)
	p.run(job + " --samples 61 --out whole")
	for i, name := range []string{"checkpoint-2.bin.part", "graphs/000040.edgelist", "result.json.part", "manifest.json.part"} {
		dir := fmt.Sprint("full", i)
		p.run(job + " --samples 30 --out " + dir)
		if err := os.Symlink("/dev/full", p.path(dir+"/"+name)); err != nil {
			t.Fatal(err)
		}
		p.expect(exitFailed, "no space left", "resume --samples 61 "+dir)
		p.run("resume --samples 61 " + dir)
		p.same("whole", dir)
	}
}

func TestMergedShardsAreTheSingleRun(t *testing.T) {
	for _, job := range []string{jobs[0], jobs[3], withTailStage} {
		t.Run(job, func(t *testing.T) {
			p := newPlace(t)
			p.copy("../../docs", "docs")
			p.run(job + " --seed 1 --out whole")
			for i := range 3 {
				p.run(fmt.Sprintf("%s --seed 1 --shard %d/3 --out s%[2]d", job, i))
			}
			p.run(job + " --seed 2 --shard 2/3 --out other")
			p.expect(exitUsage, "missing: [1]", "merge s0 s2 --out merged")
			p.expect(exitUsage, "given twice", "merge s0 s1 s1 s2 --out merged")
			p.expect(exitUsage, "different runs", "merge s0 s1 other --out merged")
			p.run("merge s2 s0 s1 --out merged")
			p.same("whole", "merged")
			p.expect(exitUsage, "already holds a run", "merge s2 s0 s1 --out other")
		})
	}
}

func TestAMergeThatWasKilledAnywhereIsFinishedByTheSameCommand(t *testing.T) {
	for _, job := range []string{"sample --regular 20,3 --graphs edgelist --samples 8", "tail --er 8,1 --steps 4e5"} {
		t.Run(job, func(t *testing.T) {
			p := newPlace(t)
			p.run(job + " --seed 1 --shard 0/2 --out s0")
			p.run(job + " --seed 1 --shard 1/2 --out s1")
			want := p.run("merge s0 s1 --out whole")
			// A merge writes these in order. A file that it was killed in is left half written.
			order := []string{"lock", "input.bin", "manifest.json", "vertices.tsv", "samples.tsv", "graphs/000000.edgelist", "graphs/*", "checkpoint-*", "*.tsv", "*.edgelist", "result.json"}
			for killedIn := 1; killedIn <= len(order); killedIn++ {
				dir := fmt.Sprint("killed", killedIn)
				p.copy(p.path("whole"), dir)
				p.cutShort(dir, order[:killedIn], order[killedIn:])
				if got := p.run("merge s0 s1 --out " + dir); got != want {
					t.Errorf("after %v, got:\n%s", order[:killedIn], got)
				}
				p.same("whole", dir)
			}
		})
	}
}

// cutShort removes the files that match only the later patterns, and leaves half of the first.
func (p place) cutShort(dir string, written, later []string) {
	matches := func(patterns []string) (paths []string) {
		for _, pattern := range patterns {
			paths = append(paths, reference.Must(filepath.Glob(p.path(dir+"/"+pattern)))...)
		}
		return paths
	}
	kept := matches(written)
	for i, path := range slices.DeleteFunc(matches(later), func(path string) bool { return slices.Contains(kept, path) }) {
		text, _ := os.ReadFile(path) // Two patterns may match one file.
		_ = os.Remove(path)
		if i > 0 {
			continue
		}
		name := reference.Must(filepath.Rel(p.dir, path))
		if !strings.Contains(name, "graphs") && !strings.HasSuffix(name, "samples.tsv") {
			name += ".part"
		}
		p.write(name, string(text[:len(text)/2]))
	}
	_ = os.Remove(p.path(dir + "/graphs")) // It goes only if it is empty.
}

// These folders were written by version 0.1.0, and must never be made again.
func TestFoldersOfFormatOneGoOn(t *testing.T) {
	p := newPlace(t)
	p.copy("../../testdata/format-1", "old")
	cycles := 0.0
	for _, row := range reference.Table("regular-triangles", "n", "60", "degree", "2") {
		cycles += row.Float("triangles") * math.Pow(10, row.Float("log10_p"))
	}
	for dir, want := range map[string]float64{"old/sample": reference.TriangleLaw("3,3,3,3,3,3,3,3", "graphs", 2, 8).Mean(), "old/stubs": cycles} {
		before := p.read(dir + "/samples.tsv")
		triangles := p.json("resume " + dir + " --samples 2000 --layout packed")["triangles"].(map[string]any)
		if !reference.Near(triangles["mean"].(float64), want, math.Sqrt(24)*triangles["stderr"].(float64)) || !strings.HasPrefix(p.read(dir+"/samples.tsv"), before) {
			t.Errorf("got %v, want a mean of %v after the old samples", triangles, want)
		}
	}
	p.run("report old/tail")
	line := p.json("resume old/tail --precision 0.02")["distribution"].([]any)[9].(map[string]any)
	want := reference.Table("er-diameter-ends", "n", "10", "c", "0.6", "diameter", "9")[0].Float("log10_p")
	if !reference.Near(line["log10_p"].(float64), want, math.Sqrt(24)*line["stderr"].(float64)) {
		t.Errorf("got %v", line)
	}
}
