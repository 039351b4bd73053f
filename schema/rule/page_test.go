package rule

import (
	"slices"
	"strings"
	"testing"
)

func TestEachRuleHasOnePageAndEachPageOneRule(t *testing.T) {
	entries, err := pages.ReadDir("pages")
	if err != nil {
		t.Fatal(err)
	}
	left := Names()
	for _, entry := range entries {
		i := slices.Index(left, strings.TrimSuffix(entry.Name(), ".txtar"))
		if i < 0 {
			t.Errorf("pages/%s has no rule in rules.go", entry.Name())
			continue
		}
		left = slices.Delete(left, i, i+1)
	}
	if len(left) > 0 {
		t.Errorf("%q have no page, or are declared twice", left)
	}
}

func TestAPageNamesItsRulesSeverityAndNoHigherOne(t *testing.T) {
	for _, r := range All() {
		written := r.Page().Severity
		for s := Error; s <= r.Severity; s++ {
			if strings.Contains(written, s.String()) != (s == r.Severity) {
				t.Errorf("%s is declared as %s, and its page says %q", r, r.Severity, written)
			}
		}
	}
}
