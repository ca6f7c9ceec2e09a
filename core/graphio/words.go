package graphio

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The usual words of headers, as word reduces them.
const (
	nouns = `node|vertex|id|name|label|user|item|actor|author|person|character|protein|gene|symbol|\w*interactor|species|taxon|sp|` +
		`site|plot|island|sample|patient|plant|pollinator|animal|host|parasite|predator|prey|bait|drug|disease|region|roi|neuron|var|col|column|level`
	stem      = `((?:` + nouns + `)*)`
	fromWords = `source|src|from|origin|sender|ego|tf|regulator|pre`
	toWords   = `target|tgt|trg|dst|dest|destination|to|receiver|recipient|alter|post`
)

var (
	endTitle = regexp.MustCompile(`^` + stem + `(?:(` + fromWords + `)|(` + toWords + `)|(0|v?[12]|x[12]|[abijuvxy]|start|end|head|tail))` + stem + `$`)
	// Each of these titles goes with its partner, but could as well be a vertex.
	partners = map[string]string{"0": "1", "1": "2", "v1": "v2", "x1": "x2", "a": "b", "i": "j", "u": "v", "x": "y", "start": "end", "head": "tail"}

	nounTitle   = regexp.MustCompile(`^(?:` + nouns + `)+$`)
	indexTitle  = regexp.MustCompile(`^(?:|id|index|row|edge|edgeid|unnamed0|no)$`)
	weightTitle = regexp.MustCompile(`^(?:(?:edge|combined)?(?:weights?|score)|w|values?|counts?|n|freq|frequency|strength|abundance|visits|synapses)$`)
	// These columns hold neither an end nor a weight.
	asideTitle = regexp.MustCompile(`^(?:t|time|timestamp|date|year|day|type|layer|key|notes?|comments?)$`)
)

// word reduces a title to its lower-case letters and digits.
func word[Text string | []byte](title Text) string {
	return strings.ToLower(alphanumerics(string(title)))
}

func alphanumerics(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

const longestTitle = 60

func is(title *regexp.Regexp, field []byte) bool {
	return len(field) <= longestTitle && title.MatchString(word(field))
}

func isUsualTitle(field []byte) bool { return is(nounTitle, field) || is(endTitle, field) }

func findTitle(title *regexp.Regexp, fields [][]byte) int {
	return slices.IndexFunc(fields, func(field []byte) bool { return is(title, field) })
}

// A pair is two columns that could be the ends of the edges.
type pair struct {
	from, to int
	plain    bool // their titles are words like source and target
	bare     bool // with no noun attached
}

// endPairs returns the pairs of titles that best name two ends. Source and
// target come before source_id and target_id, and those before node1 and node2.
func endPairs(titles [][]byte) (pairs []pair) {
	parts := make([][]string, min(len(titles), judgedColumns))
	for i := range parts {
		if len(titles[i]) <= longestTitle {
			parts[i] = endTitle.FindStringSubmatch(word(titles[i]))
		}
	}
	for i, from := range parts {
		for j, to := range parts {
			if from == nil || to == nil || from[1]+from[5] != to[1]+to[5] {
				continue
			}
			p := pair{from: i, to: j, plain: from[2] != "" && to[3] != "", bare: from[1]+from[5] == ""}
			partnered := to[4] != "" && partners[from[4]] == to[4]
			// With no noun, 1 and a are vertices, and a start or an x far to the right is a coordinate.
			standsAlone := !slices.Contains([]string{"0", "1", "a"}, from[4]) && max(i, j) < 3
			if p.plain || partnered && (!p.bare || standsAlone) && !goesOn(titles[j:]) {
				pairs = append(pairs, p)
			}
		}
	}
	pairs = prefer(pairs, func(p pair) bool { return p.plain })
	pairs = prefer(pairs, func(p pair) bool { return p.plain == p.bare })
	return prefer(pairs, func(p pair) bool { return p.to == p.from+1 })
}

// goesOn reports whether the second title continues a series, as V3 does after V2.
func goesOn(titles [][]byte) bool {
	if len(titles) < 2 {
		return false
	}
	last, next := word(titles[0]), word(titles[1])
	n := len(last) - 1
	return len(next) == len(last) && next[:n] == last[:n] && next[n] == last[n]+1 && last != "v"
}
