// Package audit lists what skills and plugins may do on the machine of whoever
// installs them. It reads only through a view, and runs nothing. The runtimes'
// models tell it what may load, and what it does not understand it names as not
// read. It obeys no settings and no configuration, since nothing that comes with
// the audited files may keep one of them out of sight.
package audit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Group is the way in which an ability comes into play.
type Group int

// The groups, in the order of a report: what runs unasked comes first.
const (
	Hook Group = iota
	OnLoad
	Server
	Granted
	Hidden
	Comment
	Silenced
	Unread
	OnPath
	Script
	Binary
	CodeHost
	CodeVariable
	SubagentTool
	CommandHost
	TextVariable
	TextHost
)

type groupFacts struct{ name, kind, label string }

func (g Group) facts() groupFacts {
	return [...]groupFacts{
		Hook:         {"hook", "hook", "hook"},
		OnLoad:       {"on-load", "command", "runs on load"},
		Server:       {"server", "command", "starts"},
		Granted:      {"granted", "tool", "may use unasked"},
		Hidden:       {"hidden", "hidden-text", "hidden text"},
		Comment:      {"comment", "hidden-text", "hidden comment"},
		Silenced:     {"silenced", "suppression", "silences"},
		Unread:       {"unread", "binary", "not read"},
		OnPath:       {"on-path", "binary", "puts on PATH"},
		Script:       {"script", "script", "script"},
		Binary:       {"binary", "binary", "binary"},
		CodeHost:     {"code-host", "host", "code names"},
		CodeVariable: {"code-variable", "variable", "code reads"},
		SubagentTool: {"subagent-tool", "tool", "subagents have"},
		CommandHost:  {"command-host", "host", "examples call"},
		TextVariable: {"text-variable", "variable", "examples read"},
		TextHost:     {"text-host", "host", "text mentions"},
	}[g]
}

// String returns the group's name in JSON.
func (g Group) String() string { return g.facts().name }

// Label returns the words that stand before an ability's text in a report.
func (g Group) Label() message.Message { return message.TODO(g.facts().label) }

// Ability is one thing that a skill or plugin may do or hide.
type Ability struct {
	Kind  string // tool, hook, command, script, host, variable, binary, hidden-text or suppression
	Group Group
	// Text is whole and raw: make it printable before showing it. It holds no line
	// number and no absolute path, so with Group it identifies an ability across versions.
	Text string
	Path string
	Line int // from 1

	Via     string           // the file whose reading led to it: a hook's, for a host in its script
	Runtime *resolve.Runtime // one that loads that file by its place, or nil

	packaged     bool   // it is in a node_modules of its subject
	series, item string // a row may list the items of one series together
	content      string // of what was not read, so that a change in it shows
	allTools     bool   // a subagent has all tools
	except       string // but for these
}

// Gained returns the abilities that an earlier version did not have. One that
// only changed its line is not new, nor is one that now comes into play later.
func Gained(before, after []Ability) []Ability {
	type identity struct{ kind, text, file, content string }
	identify := func(a Ability) identity {
		id := identity{kind: a.Kind, text: a.Text, content: a.content}
		if a.Kind == "tool" { // it is given to one command or subagent, not to all
			id.file = filepath.Base(a.Path)
		}
		return id
	}
	first, withAllTools := map[identity]Group{}, map[string]Ability{}
	for _, a := range slices.Backward(before) {
		if first[identify(a)] = a.Group; a.allTools {
			withAllTools[filepath.Base(a.Path)] = a
		}
	}
	return slices.DeleteFunc(slices.Clone(after), func(a Ability) bool {
		g, had := first[identify(a)]
		return had && g <= a.Group || withAllTools[filepath.Base(a.Path)].includes(a)
	})
}

// result sorts the abilities, and keeps a host or variable only at its weightiest place.
func (r *reader) result() []Ability {
	for _, path := range r.doubtful {
		r.unknownSettings(path)
	}
	slices.SortStableFunc(r.found, func(a, b Ability) int {
		if a.Group == b.Group && a.packaged != b.packaged {
			if a.packaged {
				return 1
			}
			return -1
		}
		return cmp.Or(int(a.Group-b.Group), r.order[a.Path]-r.order[b.Path], strings.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	seen := map[Ability]bool{}
	return slices.DeleteFunc(r.found, func(a Ability) bool {
		if a.Kind == "host" || a.Kind == "variable" {
			a = Ability{Kind: a.Kind, Text: a.Text}
		}
		a.Via, a.Runtime = "", nil
		known := seen[a]
		seen[a] = true
		return known
	})
}
