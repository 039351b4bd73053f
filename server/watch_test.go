package server

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"skillsp/server/internal/watch"
)

const (
	deadLink = "---\nname: a\ndescription: Sorts mail. Use when asked to.\n---\n[it](guide.md)\n"
	watching = `{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}}}}`
)

// eachWatcher runs a test with this system's watcher, and with polling.
func eachWatcher(t *testing.T, run func(t *testing.T, choose func(*server))) {
	for how, polls := range map[string]bool{"usual": false, "polling": true} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			run(t, func(s *server) { s.polls = s.polls || polls })
		})
	}
}

// shows waits until the editor shows what a fresh check finds, which must contain some texts.
func (e *editor) shows(wants ...string) {
	e.match(e.checked(), wants)
	e.eventually(e.checked(), e.showing)
}

// rest lets the server finish its scan, so that only a watch can tell it of the next change.
func rest() { time.Sleep(4 * pause) }

func TestTheFirstSkillIsFound(t *testing.T) {
	for how, steps := range map[string][]string{
		"one by one":      {".claude", ".claude/skills", ".claude/skills/a"},
		"some at once":    {"plugins/mail/skills", "plugins/mail/skills/a"},
		"in an old place": {"old/and/empty/a"},
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			eachWatcher(t, func(t *testing.T, choose func(*server)) {
				e := newEditor(t, txtar.Parse([]byte("-- old/and/empty/.keep --\n")), "utf-16", choose)
				e.MarkInitialize("{}")
				for _, dir := range steps {
					rest()
					e.must(os.MkdirAll(diskPath(e.uri(dir)), 0o750))
				}
				rest()
				e.MarkWrite(steps[len(steps)-1]+"/SKILL.md", deadLink)
				e.shows("link-dead")
				e.quit()
			})
		})
	}
}

func TestWatchedFoldersCanBeRenamed(t *testing.T) {
	eachWatcher(t, func(t *testing.T, choose func(*server)) {
		e := newEditor(t, txtar.Parse([]byte("-- one/skills/a/SKILL.md --\n"+deadLink)), "utf-16", choose)
		e.MarkInitialize("{}")
		e.shows("one/skills")
		rest()
		e.MarkMove("one", "two")
		e.shows("two/skills")
		e.MarkWrite("two/skills/a/guide.md", "")
		e.shows("!link-dead")
		e.quit()
	})
}

func TestPastTheLimitTheUserIsToldAndOpenFilesStayTrue(t *testing.T) {
	eachWatcher(t, func(t *testing.T, choose func(*server)) {
		const limit = 30
		e := newEditor(t, &txtar.Archive{}, "utf-16", choose, func(s *server) { s.maxWatches = limit })
		for i := range 2 * limit {
			e.MarkWrite(fmt.Sprintf("skills/s%d/a/SKILL.md", i), deadLink)
		}
		e.MarkInitialize("{}")
		e.MarkHeard("window/showMessage", "only 30 folders are watched")
		e.MarkOpen("skills/s9/a/SKILL.md")
		rest()
		e.MarkWrite("skills/s9/a/guide.md", "")
		e.shows("!s9/")
		// By now the scan has looked at all that this file needs.
		rest()
		e.MarkOpen("skills/s8/a/SKILL.md")
		rest()
		e.MarkWrite("skills/s8/a/guide.md", "")
		e.shows("!s8/")
		if told := e.heard("window/showMessage"); len(told) != 1 {
			t.Errorf("told %s", told)
		}
		e.quit()
	})
}

func (e *editor) report(change int, name string) {
	e.notify(watchedFiles, object{"changes": []object{{"uri": e.uri(name), "type": change}}})
}

func TestTheEditorWatchesWhereItOffersTo(t *testing.T) {
	t.Parallel()
	const created, changed, deleted = 1, 2, 3
	e := newEditor(t, txtar.Parse([]byte("-- one/skills/a/SKILL.md --\n"+deadLink+"-- ~/.claude/skills/b/SKILL.md --\n")), "utf-16")
	e.MarkInitialize(watching)
	e.MarkHeard("client/registerCapability", `"`+e.uri(".")+`"`)
	e.MarkHeard("client/registerCapability", `"`+e.uri("~/.claude/skills")+`"`)
	if asked := e.heard("client/registerCapability"); len(asked) != 2 {
		t.Errorf("asked for %s", asked)
	}
	e.shows("link-dead")
	rest()
	e.MarkWrite("one/skills/a/guide.md", "") // before the editor's watcher runs
	e.shows("!link-dead")

	rest()
	e.MarkRemove("one/skills/a/guide.md")
	rest()
	e.match(e.showing(), []string{"!link-dead"}) // we do not watch as well
	e.report(deleted, "one/skills/a/guide.md")
	e.shows("link-dead")

	e.MarkWrite("one/skills/a/guide.md", "[it](other.md)\n")
	e.report(changed, "one/skills/a/guide.md") // as Neovim does for a new file
	e.shows("other.md")

	// An editor reports a folder, but not what it contains.
	e.MarkMove("one", "two")
	e.report(deleted, "one")
	e.report(created, "two")
	e.shows("two/skills")
	e.MarkRemove("two")
	e.report(deleted, "two")
	e.shows("!link-dead")

	// Sources come and go in folders that the editor does not watch.
	e.MarkWrite("~/.agents/skills/c/SKILL.md", deadLink)
	e.MarkHeard("client/registerCapability", `"`+e.uri("~/.agents/skills")+`"`)
	e.MarkRemove("~/.claude")
	e.MarkHeard("client/unregisterCapability", watchedFiles)
	e.quit()
}

func TestWeWatchForAnEditorThatWillNot(t *testing.T) {
	for how, capabilities := range map[string]string{
		"refuses":  watching,
		"is Helix": strings.Replace(watching, `Support": true`, `Support": false`, 1),
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, txtar.Parse([]byte("-- skills/a/SKILL.md --\n"+deadLink)), "utf-16")
			if how == "refuses" {
				e.refuses = "client/registerCapability"
			}
			e.MarkInitialize(capabilities)
			e.shows("link-dead")
			time.Sleep(watch.EditorDelay + pause)
			e.MarkWrite("skills/a/guide.md", "")
			e.shows("!link-dead")
			e.quit()
		})
	}
}

func TestEventsThatTouchNothingStartNoScan(t *testing.T) {
	t.Parallel()
	var s *server
	archive := txtar.Parse([]byte("-- .gitignore --\nout\n-- out/a.md --\n-- src/a/b.go --\n-- skills/a/SKILL.md --\n" + deadLink))
	e := newEditor(t, archive, "utf-16", func(made *server) { s = made })
	e.MarkInitialize(watching)
	e.shows("link-dead")
	time.Sleep(watch.EditorDelay + pause)
	before := s.current.Load()
	e.report(1, "out/a.md")
	e.report(2, "src/a/b.go")
	e.call("skillsp/skills", object{}, new(json.RawMessage))
	if s.current.Load() != before {
		t.Error("the state has changed")
	}
	e.quit()
}
