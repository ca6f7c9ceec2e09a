package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"graphmcmc/core/ensemble"
	"graphmcmc/core/graph"
	"graphmcmc/core/graphio"
	"graphmcmc/core/memory"
	"graphmcmc/core/run"
	"graphmcmc/core/switching"
)

type sourceFlags struct {
	File    string       `arg:"" optional:"" help:"A graph, plain or gzipped, or - for standard input."`
	Degrees string       `group:"Source:" placeholder:"LIST|FILE" help:"A degree sequence, such as 3,3,2,2,2, or a file of them."`
	Regular *regularFlag `group:"Source:" placeholder:"N,D" help:"N vertices of degree D."`
	ER      *erFlag      `group:"Source:" placeholder:"N,C" name:"er" help:"The Erdős–Rényi ensemble G(N, C/N)."`
	fileFlags

	reading string // what was done to the file, once it has been read
}

type fileFlags struct {
	Format     graphio.Format `group:"Source:" placeholder:"NAME" help:"The file's format: edgelist, graphml, gml, mtx, graph6, pajek, metis or adjacency. Detected if left out."`
	Header     *string        `group:"Source:" placeholder:"yes|no" enum:"yes,no" help:"Whether a table's first row is a header. Detected if left out."`
	Undirected bool           `group:"Source:" help:"Flatten a directed or bipartite file on purpose."`
}

func (f *sourceFlags) given() int {
	n := 0
	for _, set := range []bool{f.File != "", f.Degrees != "", f.Regular != nil, f.ER != nil} {
		if set {
			n++
		}
	}
	return n
}

// words spells the flags out again.
func (f *sourceFlags) words() (words []string) {
	switch {
	case f.Regular != nil:
		return []string{"--regular", fmt.Sprintf("%d,%d", f.Regular.n, f.Regular.d)}
	case f.ER != nil:
		return []string{"--er", fmt.Sprintf("%d,%v", f.ER.n, f.ER.c)}
	case f.Degrees != "":
		words = []string{"--degrees", f.Degrees}
	case len(f.File) > 1 && f.File[0] == '-':
		words = []string{"./" + f.File}
	default:
		words = []string{f.File}
	}
	if f.Format != "" {
		words = append(words, "--format", string(f.Format))
	}
	if f.Header != nil {
		words = append(words, "--header", *f.Header)
	}
	if f.Undirected {
		words = append(words, "--undirected")
	}
	return words
}

// read returns the valid source that the flags name, and the file if it is a graph's.
func (f *sourceFlags) read(c *console) (source ensemble.Source, file *graphio.File, err error) {
	var header *bool
	if f.Header != nil {
		header = new(*f.Header == "yes")
	}
	switch {
	case f.given() != 1:
		err = errors.New("give exactly one source: a FILE, --degrees, --regular or --er")
	case f.Regular != nil:
		source.Degrees, err = graph.Regular(int(f.Regular.n), int(f.Regular.d))
	case f.ER != nil:
		source.ER = &ensemble.ER{N: int(f.ER.n), C: float64(f.ER.c)}
	case f.Degrees != "":
		source, err = readDegrees(f.Degrees, header)
	default:
		err = withInput(f.File, func(r io.Reader, name string) (err error) {
			if file, err = graphio.Read(r, name, graphio.Options{Format: f.Format, Header: header}); err == nil {
				source.Graph, f.reading = file.Graph, file.Summary()
				c.notice(name + ": " + file.Summary())
			}
			return err
		})
	}
	if err == nil {
		err = source.Validate()
	}
	return source, file, run.Usage(err)
}

// nullModel is read for the commands that sample, which refuse a file whose null
// model is not that of simple undirected graphs. It also refuses a regular graph
// that is too large for this many chains, before its degrees take any memory.
func (f *sourceFlags) nullModel(c *console, chains int) (ensemble.Source, error) {
	if r := f.Regular; r != nil && r.d < r.n {
		need := float64(chains) * switching.LeastBytes(float64(r.n), float64(r.n)*float64(r.d)/2)
		if err := memory.Check(fmt.Sprintf("%d chains on %d vertices of degree %d", chains, r.n, r.d), need); err != nil {
			return ensemble.Source{}, err
		}
	}
	source, file, err := f.read(c)
	if err != nil || file == nil || f.Undirected || !file.Directed && !file.Bipartite {
		return source, err
	}
	kind := "directed"
	if file.Bipartite {
		kind = "bipartite"
	}
	return source, run.Usagef("%s declares a %s graph, which needs a different null model: pass --undirected to flatten it on purpose", f.File, kind)
}

func withInput(path string, read func(r io.Reader, name string) error) error {
	if path == "-" {
		return read(os.Stdin, "standard input")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return read(file, path)
}

// readDegrees takes its argument as a list unless a file has that name.
func readDegrees(argument string, header *bool) (source ensemble.Source, err error) {
	if _, statErr := os.Stat(argument); statErr != nil && argument != "-" {
		if source.Degrees, err = graphio.ParseDegrees(argument); len(source.Degrees) == 0 && !strings.ContainsAny(argument, ",") {
			err = fmt.Errorf("%w, and it is not a list of degrees", statErr)
		} else if len(source.Degrees) == 0 {
			err = cmp.Or(err, errors.New("the list is empty"))
		}
		if err != nil {
			err = fmt.Errorf("--degrees: %w", err)
		}
		return source, err
	}
	err = withInput(argument, func(r io.Reader, name string) (err error) {
		source.Degrees, source.Labels, err = graphio.ReadDegrees(r, name, header)
		return err
	})
	return source, err
}
