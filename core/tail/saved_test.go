package tail

import (
	"testing"

	"graphmcmc/internal/reference"
)

func TestNoSavedFieldHasChanged(t *testing.T) {
	reference.CheckSavedFields(t, "../../testdata/format-2/tail.txt", snapshot{})
}
