// Package choice parses the names of enumerated settings.
package choice

import (
	"fmt"
	"slices"
	"strings"
)

// Parse sets value to the index of name among names. The error lists them.
func Parse[T ~uint8](value *T, what string, names []string, name []byte) error {
	i := slices.Index(names, string(name))
	if i < 0 {
		return fmt.Errorf("unknown %s %q: choose from %s", what, name, strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}
