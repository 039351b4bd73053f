package compare

import (
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/audit"
	"skillsp/internal/message"
)

func TestALargeGroupDoesNotHideOthers(t *testing.T) {
	host := audit.Ability{Group: audit.CodeHost, Text: message.New("acme.dev")}
	got := limited(append(slices.Repeat([]audit.Ability{{Group: audit.Comment, Text: message.New("x")}}, maxPerGroup+50), host))
	if len(got) != maxPerGroup+2 || !strings.HasPrefix(got[maxPerGroup].Text.String(), "50 more") || got[maxPerGroup+1] != host {
		t.Errorf("%d abilities, which end in %v", len(got), got[len(got)-2:])
	}
}
