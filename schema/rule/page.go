package rule

import (
	"cmp"
	"embed"
	"strings"

	"golang.org/x/tools/txtar"
)

// Page is the manual's page on one rule. Its examples are run as tests.
type Page struct {
	Name, Summary, Why string
	Severity           string       // that of the rule, or the page's own line if it depends on the case
	Avoid              []txtar.File // a project that breaks the rule
	Prefer             []txtar.File // the changes that fix it
}

//go:embed pages/*.txtar
var pages embed.FS

// Page reads the rule's page.
func (r *Rule) Page() Page {
	data, _ := pages.ReadFile("pages/" + r.Name + ".txtar") // a test shows that each rule has one
	archive := txtar.Parse(data)
	head, why, _ := strings.Cut(string(archive.Comment), "\n\n")
	summary, severity, _ := strings.Cut(head, "\nSeverity: ")
	page := Page{Name: r.Name, Summary: summary, Severity: cmp.Or(severity, r.Severity.String()), Why: strings.TrimSpace(why)}
	for _, file := range archive.Files {
		side, name, _ := strings.Cut(file.Name, "/")
		file.Name = name
		if side == "avoid" {
			page.Avoid = append(page.Avoid, file)
		} else {
			page.Prefer = append(page.Prefer, file)
		}
	}
	return page
}

// Pages returns the page of every rule, sorted by name.
func Pages() []Page {
	var all []Page
	for _, r := range All() {
		all = append(all, r.Page())
	}
	return all
}
