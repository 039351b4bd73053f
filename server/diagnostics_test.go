package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

type published struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Range                 extent
		Severity              int
		Code, Source, Message string
		RelatedInformation    []struct {
			Location location
			Message  string
		}
	}
}

// latest returns what the editor shows for the current file, if that is for its version.
func (e *editor) latest() (published, bool) {
	version := 0
	if b := e.buffers[e.file]; b != nil {
		version = b.version
	}
	for _, raw := range slices.Backward(e.heard("textDocument/publishDiagnostics")) {
		var p published
		e.must(json.Unmarshal(raw, &p))
		if p.URI == e.file {
			return p, p.Version == version
		}
	}
	return published{}, false
}

// MarkDiagnostics waits until the current file has exactly the given
// diagnostics, each a rule followed by the text that its range covers.
func (e *editor) MarkDiagnostics(pairs ...string) {
	var want []string
	for pair := range slices.Chunk(pairs, 2) {
		want = append(want, fmt.Sprintf("skillsp %s %q", pair[0], pair[1]))
	}
	slices.Sort(want)
	e.eventually(strings.Join(want, "\n"), func() string {
		p, ok := e.latest()
		if !ok {
			return "nothing for this version"
		}
		var got []string
		for _, d := range p.Diagnostics {
			if e.content(e.file) == "" && d.Range != (extent{}) {
				return "diagnostics for a file that is gone"
			}
			got = append(got, fmt.Sprintf("%s %s %q", d.Source, d.Code, e.covered(e.file, d.Range)))
		}
		slices.Sort(got)
		return strings.Join(got, "\n")
	})
}

// MarkRelated checks that a diagnostic of the current file links to another file, and matches the label of that link.
func (e *editor) MarkRelated(rule, name string, wants ...string) {
	p, _ := e.latest()
	for _, d := range p.Diagnostics {
		for _, related := range d.RelatedInformation {
			if d.Code == rule && related.Location.URI == e.uri(name) {
				e.match(related.Message, wants)
				return
			}
		}
	}
	e.fail("got %+v", p)
}

func TestTemplateIsJudgedInFullWhileOpen(t *testing.T) {
	const name = "templates/first/SKILL.md"
	src := "---\nname: first\ndescription: Brews a pot of tea. Use when the user asks for a hot drink.\n---\nSee [the times](times.md).\n"
	e := newEditor(t, &txtar.Archive{}, "utf-16")
	e.MarkWrite(name, src)
	e.MarkInitialize("{}")
	e.MarkIn(name)
	severities := func() (all string) {
		p, _ := e.latest()
		for _, d := range p.Diagnostics {
			all += fmt.Sprintln(d.Code, d.Severity)
		}
		return all
	}
	e.eventually("link-dead 4\n", severities)
	e.MarkOpen(name, src)
	e.eventually("link-dead 2\n", severities)
	e.MarkClose()
	e.eventually("link-dead 4\n", severities)
	e.quit()
}
