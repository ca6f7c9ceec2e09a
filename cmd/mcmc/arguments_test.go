package main

import (
	"encoding"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"graphmcmc/internal/reference"
)

// eachValueFlag visits each command's flags that take a value.
func eachValueFlag(t *testing.T, visit func(command string, flag *kong.Flag)) {
	visited := 0
	for _, command := range newParser(new(commands)).Model.Children {
		for _, flag := range command.Flags {
			if !flag.IsBool() {
				visit(command.Name, flag)
				visited++
			}
		}
	}
	if visited < 100 {
		t.Errorf("only %d flags take a value", visited)
	}
}

func TestNoFlagTakesTheNextForItsValue(t *testing.T) {
	p, tried := newPlace(t), map[string]bool{}
	eachValueFlag(t, func(command string, flag *kong.Flag) {
		if !tried[flag.Name] {
			p.expect(exitUsage, "--"+flag.Name+": needs a value", command+" --"+flag.Name+" --json")
		}
		tried[flag.Name] = true
	})
	for _, value := range []string{"", "-", "-h", "-json", "--", "--seed=1", "--jsno"} {
		o := p.finish(p.command(reference.Must(os.Executable()), "sample", "--regular", "8,3", "--out", value))
		if o.code != exitUsage || !strings.Contains(o.stderr, "--out: needs") {
			t.Errorf("--out %q gave %+v", value, o)
		}
	}
	if made := reference.Must(os.ReadDir(p.dir)); len(made) > 0 {
		t.Errorf("refused commands made %v", made)
	}
}

func TestValuesMayStillStartWithAHyphen(t *testing.T) {
	p := newPlace(t)
	p.run("sample --er 10,1 --temperature -5 --samples 4 --out=--json")
	p.run("report ./--json --out -plots")
	p.expect(exitUsage, "at most", "tail --er 10,1 --temperatures -1,-2 --range 20,30")
	piped := p.mcmc("info --degrees -")
	piped.Stdin = strings.NewReader("2\n2\n2\n")
	if o := p.finish(piped); o.code != 0 {
		t.Errorf("got %+v", o)
	}
}

func TestWholeNumbersAreDecimalAndExact(t *testing.T) {
	p := newPlace(t)
	for text, want := range map[string]string{
		"010": "10", "008": "8", "1e3": "1000", "1_000": "1000", "0x10": "16", "18446744073709551615": "18446744073709551615",
	} {
		if got := p.run("sample --regular 8,3 --samples 4 --json --seed " + text); !strings.Contains(got, `"seed": `+want+",") {
			t.Errorf("--seed %s did not give %s", text, want)
		}
	}
	for _, flag := range []string{"--seed -1", "--seed 1.5", "--seed 18446744073709551616", "--seed 8/2", "--samples 1.00000000000000001"} {
		p.expect(exitUsage, "is not a", "sample --regular 8,3 "+flag)
	}
	eachValueFlag(t, func(command string, flag *kong.Flag) {
		kind := flag.Target.Type()
		for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
			kind = kind.Elem()
		}
		value := reflect.New(kind)
		if _, parses := value.Interface().(encoding.TextUnmarshaler); !parses && (value.Elem().CanInt() || value.Elem().CanUint()) {
			t.Errorf("%s --%s is a plain integer, which kong reads as octal after a 0", command, flag.Name)
		}
	})
}
