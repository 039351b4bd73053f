package analysis

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"
)

// Rule is the page of one rule. Its examples are run as tests.
type Rule struct {
	Name, Summary, Severity, Why string
	Avoid                        []txtar.File // a project that breaks the rule
	Prefer                       []txtar.File // the changes that mend it
}

//go:embed rules/*.txtar
var pages embed.FS

// RuleNames returns the names of all rules, sorted.
func RuleNames() []string { return slices.Clone(ruleNames()) }

var ruleNames = sync.OnceValue(func() []string {
	entries, _ := pages.ReadDir("rules") // embedded, so it is there
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = strings.TrimSuffix(e.Name(), ".txtar")
	}
	slices.Sort(names)
	return names
})

// Rules returns every rule, sorted by name.
func Rules() []Rule {
	var rules []Rule
	for _, name := range ruleNames() {
		data, _ := pages.ReadFile("rules/" + name + ".txtar")
		page := txtar.Parse(data)
		head, why, _ := strings.Cut(string(page.Comment), "\n\n")
		summary, severity, _ := strings.Cut(head, "\nSeverity: ")
		rule := Rule{Name: name, Summary: summary, Severity: severity, Why: strings.TrimSpace(why)}
		for _, file := range page.Files {
			var side string
			if side, file.Name, _ = strings.Cut(file.Name, "/"); side == "avoid" {
				rule.Avoid = append(rule.Avoid, file)
			} else {
				rule.Prefer = append(rule.Prefer, file)
			}
		}
		rules = append(rules, rule)
	}
	return rules
}
