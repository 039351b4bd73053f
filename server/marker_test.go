package server

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// TestMarkers plays each case in testdata/lsp against a server, once in each
// position encoding. A case's comment contains its markers, one to a line:
//
//	@open mail/SKILL.md
//	@hover "na‸me: mail" "required"
//
// The marker @hover is the method (*editor).MarkHover, which documents it. An
// argument is a word or a Go string. A place is a text that occurs once in the
// current file, with ‸ for the cursor; without one, the cursor is at its start.
func TestMarkers(t *testing.T) {
	fixture.Each(t, "../testdata/lsp/*.txtar", func(t *testing.T, path string, archive *txtar.Archive) {
		for _, encoding := range []string{"utf-16", "utf-8"} {
			t.Run(encoding, func(t *testing.T) {
				e := newEditor(t, archive, encoding)
				for i, line := range strings.Split(string(archive.Comment), "\n") {
					if strings.HasPrefix(line, "@") {
						e.marker = path + ":" + strconv.Itoa(i+1) + ": " + line
						e.play(line[1:])
					}
				}
				if e.marker == "" {
					t.Fatal("the case has no markers")
				}
				e.quit()
			})
		}
	})
}

func (e *editor) play(line string) {
	marker, rest, _ := strings.Cut(line, " ")
	method := reflect.ValueOf(e).MethodByName("Mark" + strings.ToUpper(marker[:1]) + marker[1:])
	if !method.IsValid() {
		e.fail("there is no such marker")
	}
	var args []reflect.Value
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		var arg string
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			arg, _ = strconv.Unquote(quoted)
			rest = rest[len(quoted):]
		} else {
			arg, rest, _ = strings.Cut(rest, " ")
		}
		args = append(args, reflect.ValueOf(strings.ReplaceAll(arg, "$ROOT", e.uri("."))))
	}
	if !e.started && marker != "initialize" {
		e.MarkInitialize("{}")
	}
	method.Call(args)
}

// match checks that got contains each wanted text, and none that starts with "!".
func (e *editor) match(got string, wants []string) {
	for _, want := range wants {
		if part, absent := strings.CutPrefix(want, "!"); strings.Contains(got, part) == absent {
			e.fail("want %q, got:\n%s", want, got)
		}
	}
}
