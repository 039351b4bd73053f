// Package audit lists what skills and plugins may do on the machine of the person
// who installs them. It reads only through a view, and runs nothing. The models of
// the runtimes tell it which files may load. It reports everything that it does not
// understand as "not read". It ignores all settings and configuration, because the
// audited files must not be able to hide one of their own.
package audit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Group says when and how an ability takes effect.
type Group int

// The groups, in the order of a report: what runs without asking the user comes first.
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
	Evaluation
	DeletedFile
	WrittenFile
	ReadFile
	PassedFile
	Program
	CodeHost
	CodeVariable
	SubagentTool
	CommandHost
	TextVariable
	TextHost
)

// groupFacts is a group's name and its kind in JSON, and its label in a report.
type groupFacts struct {
	name, kind string
	label      message.Message
}

var groups = [...]groupFacts{
	Hook:         {"hook", "hook", message.New("hook")},
	OnLoad:       {"on-load", "command", message.New("runs on load")},
	Server:       {"server", "command", message.New("starts")},
	Granted:      {"granted", "tool", message.New("pre-approves")},
	Hidden:       {"hidden", "hidden-text", message.New("hidden text")},
	Comment:      {"comment", "hidden-text", message.New("hidden comment")},
	Silenced:     {"silenced", "suppression", message.New("silences")},
	Unread:       {"unread", "binary", message.New("not read")},
	OnPath:       {"on-path", "binary", message.New("puts on PATH")},
	Script:       {"script", "script", message.New("script")},
	Binary:       {"binary", "binary", message.New("binary")},
	Evaluation:   {"evaluation", "evaluation", message.New("evaluates")},
	DeletedFile:  {"deleted-file", "file", message.New("deletes files")},
	WrittenFile:  {"written-file", "file", message.New("writes files")},
	ReadFile:     {"read-file", "file", message.New("reads files")},
	PassedFile:   {"passed-file", "file", message.New("passes on paths")},
	Program:      {"program", "program", message.New("runs programs")},
	CodeHost:     {"code-host", "host", message.New("code names")},
	CodeVariable: {"code-variable", "variable", message.New("code reads")},
	SubagentTool: {"subagent-tool", "tool", message.New("subagents have")},
	CommandHost:  {"command-host", "host", message.New("examples call")},
	TextVariable: {"text-variable", "variable", message.New("examples read")},
	TextHost:     {"text-host", "host", message.New("text mentions")},
}

// String returns the group's name in JSON.
func (g Group) String() string { return groups[g].name }

// Label returns the words that come before an ability's text in a report.
func (g Group) Label() message.Message { return groups[g].label }

// Ability is one thing that a skill or plugin may do or hide.
type Ability struct {
	Kind  string // tool, hook, command, script, program, file, evaluation, host, variable, binary, hidden-text or suppression
	Group Group
	// Text is complete and raw: make it printable before showing it. It has no line
	// number and shows no absolute path, so with Group it identifies an ability across versions.
	Text message.Message
	// Name is set if Text is only a name or a quotation, such as a file, a host, a tool or a comment.
	Name string
	Path string
	Line int // from 1

	Via     string           // the file that led to it; for a host in a hook's script, that is the file of the hook
	Runtime *resolve.Runtime // a runtime that loads that file because of its location, or nil

	packaged bool   // it is in a node_modules of its subject
	series   series // one row may list all the items of a series
	item     string // what such a row lists for this ability
	content  string // what Text leaves out, such as a text that was not read, so that a change in it shows
	allTools bool   // a subagent has all tools
	except   string // the tools that it does not have, although allTools is set
}

// Gained returns the abilities that an earlier version did not have. One that
// only changed its line is not new, and neither is one that has moved to a later group.
func Gained(before, after []Ability) []Ability {
	type identity struct {
		kind, file, content string
		text                message.Message
	}
	// A skill keeps its abilities when its folder is renamed.
	relative := func(p message.Path) message.Path { return message.Path{Shown: p.Shown} }
	identify := func(a Ability) identity {
		id := identity{kind: a.Kind, text: message.Map(a.Text, relative), content: a.content}
		if a.Kind == "tool" { // it is given to one command or subagent, not to all
			id.file = filepath.Base(a.Path)
		}
		if a.Kind == "file" { // writing a file does not include reading it
			id.kind = a.Group.String()
		}
		return id
	}
	first, withAllTools := map[identity]Group{}, map[string]Ability{}
	for _, a := range slices.Backward(before) {
		first[identify(a)] = a.Group
		if a.allTools {
			withAllTools[filepath.Base(a.Path)] = a
		}
	}
	return slices.DeleteFunc(slices.Clone(after), func(a Ability) bool {
		g, had := first[identify(a)]
		return had && g <= a.Group || withAllTools[filepath.Base(a.Path)].includes(a)
	})
}

// result sorts the abilities, and keeps a host or variable only in the first group that has it.
func (r *reader) result() []Ability {
	for _, path := range r.possibleSettings {
		r.unknownSettings(path)
	}
	r.dropFunctions()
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
