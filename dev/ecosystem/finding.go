package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// severity is the severity of a finding, ordered from the most serious. It is a flag's value too.
type severity int

const warning severity = 1

func severities() []string { return []string{"error", "warning", "info", "hint"} }

func (s severity) String() string { return severities()[s] }
func (s severity) Type() string   { return "severity" }

func (s *severity) Set(name string) error {
	i := slices.Index(severities(), name)
	if i < 0 {
		return fmt.Errorf("%q is no severity", name)
	}
	*s = severity(i)
	return nil
}

func (s *severity) UnmarshalText(name []byte) error { return s.Set(string(name)) }

// finding is one entry of a build's JSON report.
type finding struct {
	repo          repo
	Path          string
	Line, Column  int
	Severity      severity
	Rule, Message string
}

// place is what a label is about. It stays the same after a change of message or severity.
type place struct {
	repo, commit, path string
	line               int
	rule               string
}

func (f finding) place() place { return place{f.repo.name, f.repo.commit, f.Path, f.Line, f.Rule} }

func comparePlaces(a, b place) int {
	return cmp.Or(cmp.Compare(a.repo, b.repo), cmp.Compare(a.commit, b.commit), cmp.Compare(a.path, b.path), a.line-b.line, cmp.Compare(a.rule, b.rule))
}

// source returns the finding's line in its file, safe to print, or "". It reads nothing outside the repository.
func (f finding) source() string {
	const maxBytes, maxColumns = 4 << 20, 200
	file, err := os.OpenInRoot(f.repo.dir, f.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes))
	lines := strings.Split(text.MaskFile(f.Path, string(data)), "\n")
	if err != nil || f.Line < 1 || f.Line > len(lines) {
		return ""
	}
	return text.Printable(text.FirstColumns(text.Squeeze(lines[f.Line-1]), maxColumns))
}

// groupBy sorts findings into groups, and keeps their order in each.
func groupBy[K comparable](findings []finding, key func(finding) K) map[K][]finding {
	groups := map[K][]finding{}
	for _, f := range findings {
		groups[key(f)] = append(groups[key(f)], f)
	}
	return groups
}

func ruleOf(f finding) string { return f.Rule }
func repoOf(f finding) string { return f.repo.name }
