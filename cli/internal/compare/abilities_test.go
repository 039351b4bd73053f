package compare

import (
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/audit"
	"skillsp/internal/message"
)

func TestAFloodOfOneGroupHidesNoOther(t *testing.T) {
	host := audit.Ability{Group: audit.CodeHost, Text: message.New("acme.dev")}
	got := limited(append(slices.Repeat([]audit.Ability{{Group: audit.Comment, Text: message.New("x")}}, mostOfGroup+50), host))
	if len(got) != mostOfGroup+2 || !strings.HasPrefix(got[mostOfGroup].Text.String(), "50 more") || got[mostOfGroup+1] != host {
		t.Errorf("%d abilities, which end in %v", len(got), got[len(got)-2:])
	}
}
