package rule

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"
)

// Page is the page of one rule. Its examples are run as tests.
type Page struct {
	Name, Summary, Severity, Why string
	Avoid                        []txtar.File // a project that breaks the rule
	Prefer                       []txtar.File // the changes that mend it
}

//go:embed pages/*.txtar
var pages embed.FS

// Names returns the names of all rules, sorted.
func Names() []string { return slices.Clone(ruleNames()) }

var ruleNames = sync.OnceValue(func() []string {
	entries, _ := pages.ReadDir("pages") // embedded, so it is there
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = strings.TrimSuffix(e.Name(), ".txtar")
	}
	slices.Sort(names)
	return names
})

// Pages returns every rule, sorted by name.
func Pages() []Page {
	var rules []Page
	for _, name := range ruleNames() {
		data, _ := pages.ReadFile("pages/" + name + ".txtar")
		page := txtar.Parse(data)
		head, why, _ := strings.Cut(string(page.Comment), "\n\n")
		summary, severity, _ := strings.Cut(head, "\nSeverity: ")
		rule := Page{Name: name, Summary: summary, Severity: severity, Why: strings.TrimSpace(why)}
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
