package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"graphmcmc/internal/session"
)

// command spells out the manifest, whose settings and totals are named for their flags.
func command(m *session.Manifest) string {
	words := slices.Concat([]string{m.Job}, m.Origin)
	if m.Origin == nil {
		words = append(words, "SOURCE")
	}
	fields := map[string]any{}
	for _, text := range [][]byte{m.Settings, m.Totals} {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&fields) // The manifest's checksum has vouched for it.
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		words = append(words, flag(key, fields[key])...)
	}
	words = append(words, "--seed", fmt.Sprint(m.Seed), "--replicas", fmt.Sprint(m.Replicas))
	if !m.Shard.Whole() {
		words = append(words, "--shard", fmt.Sprintf("%d/%d", m.Shard.Index, m.Shard.Count))
	}
	return shellLine(append(words, "--out", "again"))
}

func flag(key string, value any) []string {
	name, text := "--"+strings.ReplaceAll(key, "_", "-"), strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ",")
	// For the others, 0 stands for a flag left out.
	zeroCounts := key == "burn_in" || key == "cutoff" || key == "decay" || key == "clustering" || key == "range"
	switch {
	case value == nil || value == false || text == "" || text == "auto" || text == "0" && !zeroCounts || key == "lambda" && text == "1":
		return nil
	case value == true:
		return []string{name}
	case key == "time_ns":
		duration, _ := time.ParseDuration(text + "ns")
		return []string{"--time", duration.String()}
	}
	return []string{name, text}
}

var plainWord = regexp.MustCompile(`^[\w,./:+@-]+$`)

// shellLine quotes for a POSIX shell, so that a file's name stays a name.
func shellLine(words []string) string {
	text := "mcmc"
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		text += " " + word
	}
	return text
}
