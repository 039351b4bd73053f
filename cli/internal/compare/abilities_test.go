package compare

import (
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/audit"
)

func TestAFloodOfOneGroupHidesNoOther(t *testing.T) {
	host := audit.Ability{Group: audit.CodeHost, Text: "acme.dev"}
	got := limited(append(slices.Repeat([]audit.Ability{{Group: audit.Comment, Text: "x"}}, mostOfGroup+50), host))
	if len(got) != mostOfGroup+2 || !strings.HasPrefix(got[mostOfGroup].Text, "50 more") || got[mostOfGroup+1] != host {
		t.Errorf("%d abilities, which end in %v", len(got), got[len(got)-2:])
	}
}
