package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/txtar"
)

// publications returns the rules of each publication for the current file.
func (e *editor) publications() (all [][]string) {
	for _, raw := range e.heard("textDocument/publishDiagnostics") {
		var p published
		e.must(json.Unmarshal(raw, &p))
		if p.URI == e.file {
			rules := []string{}
			for _, d := range p.Diagnostics {
				rules = append(rules, fmt.Sprint(d.Code))
			}
			all = append(all, rules)
		}
	}
	return all
}

// shadowedAmong opens a skill that has a dead link, and loses its ID to another.
func shadowedAmong(t *testing.T, others int, adjust ...func(*server)) *editor {
	archive := txtar.Parse([]byte("-- .claude/skills/a/SKILL.md --\n" + deadLink + "-- ~/.claude/skills/a/SKILL.md --\n" + deadLink))
	for i := range others {
		archive.Files = append(archive.Files, txtar.File{
			Name: fmt.Sprintf(".claude/skills/s%d/SKILL.md", i),
			Data: fmt.Appendf(nil, "---\nname: s%d\ndescription: Counts. Use when asked to count.\n---\nCount.\n", i),
		})
	}
	e := newEditor(t, archive, "utf-16", adjust...)
	e.MarkInitialize("{}")
	e.MarkOpen(".claude/skills/a/SKILL.md")
	return e
}

func isAboutShadowing(rule string) bool { return strings.Contains(rule, "shadow") }

func TestAmongFewSkillsAllFindingsComeAtOnce(t *testing.T) {
	t.Parallel()
	e := shadowedAmong(t, 3)
	e.MarkStatus("shadowed")
	if all := e.publications(); len(all) != 1 || !slices.ContainsFunc(all[0], isAboutShadowing) {
		t.Errorf("published %v", all)
	}
	e.quit()
}

func TestAmongManySkillsLocalFindingsComeFirstAndNothingFlashes(t *testing.T) {
	t.Parallel()
	e := shadowedAmong(t, 600)
	e.call("textDocument/codeLens", object{"textDocument": object{"uri": e.file}}, new(json.RawMessage))
	if len(e.publications()) == 0 {
		t.Error("a request was answered before the first diagnostics")
	}
	e.MarkType("Sorts mail", " and letters")
	e.MarkHeard("workspace/codeLens/refresh", "")
	e.eventually("true", func() string {
		all := e.publications()
		return fmt.Sprint(slices.ContainsFunc(all[len(all)-1], isAboutShadowing))
	})
	e.MarkType("Sorts mail", " and cards")
	e.MarkStatus("shadowed")
	e.eventually("true", func() string { _, ok := e.latest(); return fmt.Sprint(ok) })
	all := e.publications()
	if !slices.Contains(all[0], "link-dead") || slices.ContainsFunc(all[0], isAboutShadowing) {
		t.Errorf("first published %v", all[0])
	}
	for i := range all[1:] {
		if slices.ContainsFunc(all[i], func(rule string) bool { return !slices.Contains(all[i+1], rule) }) {
			t.Errorf("published %v, then %v", all[i], all[i+1])
		}
	}
	e.quit()
}

func TestAPendingStatusIsShownOnlyWhereItCanBeRefreshed(t *testing.T) {
	t.Parallel()
	var s *server
	e := shadowedAmong(t, 0, func(made *server) { s = made })
	e.MarkStatus("shadowed")
	for _, refreshes := range []bool{true, false} {
		// The state is a copy that the diagnostics never get to, so it stays pending.
		st, path := *s.current.Load(), diskPath(e.file)
		doc := st.open[path]
		doc.checked = s.newMilestone()
		st.open, st.can.views, st.can.refreshLenses = map[string]document{path: doc}, refreshes, refreshes
		file := protocol.TextDocumentIdentifier{URI: doc.uri}
		shown, _ := status(&st, &file)
		lenses, _ := codeLens(&st, &protocol.CodeLensParams{TextDocument: file})
		if shown.Pending != refreshes || strings.HasPrefix(lenses[0].Command.Title, "Pending") != refreshes {
			t.Errorf("refreshes: %v; the status is %+v, the lens %q", refreshes, shown, lenses[0].Command.Title)
		}
	}
	e.quit()
}
