package graphio

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// igraph makes up ids like this one, and keeps the names as data.
var generatedID = regexp.MustCompile(`^n\d+$`)

type graphMLReader struct {
	nodes
	decoder  *xml.Decoder
	open     []string // the elements that enclose the position
	nameKeys []string
	directed []bool // the default of each open graph
	graphs   int
	current  int32 // the last node
	unnamed  bool  // whether it has a generated id and no name yet
}

func readGraphML(text *bufio.Reader, b *builder) error {
	input := &tokenLimit{Reader: text}
	g := graphMLReader{nodes: nodes{builder: b}, decoder: xml.NewDecoder(input)}
	g.decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(charset)
		if err != nil || strings.HasPrefix(strings.ToLower(charset), "utf-16") {
			return r, err // UTF-16 has been decoded by its byte-order mark.
		}
		return encoding.NewDecoder().Reader(r), nil
	}
	for {
		input.used = 0
		token, err := g.decoder.Token()
		if errors.Is(err, io.EOF) {
			return g.checkAllDeclared()
		}
		switch t := token.(type) {
		case xml.StartElement:
			err = g.start(t)
		case xml.EndElement:
			if g.open = g.open[:len(g.open)-1]; t.Name.Local == "graph" && !slices.Contains(g.open, "data") {
				g.directed = g.directed[:len(g.directed)-1]
			}
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return errorAt(syntax.Line, "the XML is malformed: %s", syntax.Msg)
		} else if err != nil {
			return readError(err)
		}
	}
}

func (g *graphMLReader) start(e xml.StartElement) error {
	line, _ := g.decoder.InputPos()
	attribute := func(name string) string {
		for _, a := range e.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	if len(g.open) == 0 && e.Name.Local != "graphml" {
		return errorAt(line, "this is XML but not GraphML: its root is %s", quote([]byte(e.Name.Local)))
	}
	if len(g.open) >= maxNesting {
		return &lineError{line, errTooDeep}
	}
	inData := slices.Contains(g.open, "data")
	g.open = append(g.open, e.Name.Local)
	var err error
	switch name := e.Name.Local; {
	case inData:
	case name == "key" && attribute("for") != "edge" && attribute("for") != "graph":
		g.Bipartite = g.Bipartite || attribute("attr.name") == "bipartite"
		if called := attribute("attr.name"); called == "name" || called == "label" {
			g.nameKeys = append(g.nameKeys, attribute("id"))
		}
	case name == "graph":
		if len(g.directed) == 0 {
			g.graphs++
		}
		if g.directed = append(g.directed, attribute("edgedefault") == "directed"); g.graphs > 1 {
			err = errorAt(line, "the file holds a second graph: give one at a time")
		}
	case name == "hyperedge":
		err = errorAt(line, "a hyperedge cannot be part of a simple graph")
	case (name == "node" || name == "edge") && len(g.directed) == 0:
		err = errorAt(line, "a %s is outside any graph", name)
	case name == "node":
		g.current, err = g.node(line, []byte(attribute("id")))
		g.unnamed = generatedID.MatchString(attribute("id"))
	case name == "edge":
		directed := cmp.Or(attribute("directed"), fmt.Sprint(g.directed[len(g.directed)-1]))
		err = g.edge(line, []byte(attribute("source")), []byte(attribute("target")), directed == "true" || directed == "1")
	case name == "data" && g.open[len(g.open)-2] == "edge":
		g.weighted = true
	case name == "data" && g.open[len(g.open)-2] == "node" && g.unnamed && slices.Contains(g.nameKeys, attribute("key")):
		var label string
		g.open = g.open[:len(g.open)-1]
		if err = g.decoder.DecodeElement(&label, &e); err == nil {
			g.unnamed = label == ""
			err = g.label(g.current, []byte(label))
		}
	}
	return err
}

// tokenLimit stops the XML decoder from gathering an endless token.
type tokenLimit struct {
	*bufio.Reader
	used int
}

func (t *tokenLimit) ReadByte() (byte, error) {
	if t.used++; t.used > maxLine {
		return 0, fmt.Errorf("a piece of XML is longer than the limit of %d bytes", maxLine)
	}
	return t.Reader.ReadByte()
}
