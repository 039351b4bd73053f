// Package hookcheck notes the hooks that are malformed, never run or cannot start, for a runtime that
// describes its events, tools and variables. It knows no runtime, and runs nothing.
package hookcheck

import (
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

// Dialect is what is particular to one runtime's hooks.
type Dialect struct {
	Format schema.Field // its field for a map of events

	ToolEvents []string // the events whose matchers and conditions are compared with a tool call
	Tools      []string // the names on which a regular expression is tried, and that are proposed for a typo
	// IsTool reports whether a name in a matcher's list selects a built-in tool. IsToolInRule does so for a condition.
	IsTool, IsToolInRule func(name string) bool
	Slashes              bool // a regular expression may be written between slashes

	// Unsupported may be nil. For an event or a value that looks valid and does nothing, it returns the cause.
	Unsupported func(word string) message.Message

	Variables                     []schema.Variable // those that it sets
	RootVariable, ProjectVariable string            // the ones to propose, as they are written
	// OwnPrefixes start the names of its variables, so a name with one of them is not the user's own.
	OwnPrefixes []string
}

// WithEntries gives each event the keys of the entries in its list. It changes the events, and returns them.
func WithEntries(keys, events schema.Fields) schema.Fields {
	for i := range events {
		events[i].Nested = keys
	}
	return events
}

// The effects that several notes on hooks share.
var (
	SkipsHook      = message.New("skip this hook")
	NeverRunsHooks = message.New("never run these hooks")
)

// File is a file with hooks, and the notes on them so far.
type File struct {
	*Dialect
	Setup     *driver.Setup
	Path, Src string
	Root      string // the value of the RootVariable, or ""
	Project   string // the value of the ProjectVariable, if it is known
	Plugin    string // the folder of its plugin, or ""

	// Borrowed says that the file is written for another runtime. What only this runtime lacks is then a remark.
	Borrowed  bool
	ShapeOnly bool // only malformed entries and unknown events are noted

	// Unset amends the note on a variable that the runtime does not set. A note that has no advice after that is dropped.
	Unset func(name string, note *driver.Note)
	// Malformed may be nil. It returns the effect of a malformed entry, which is otherwise SkipsHook.
	Malformed func(event string) message.Message
	// Refuses may be nil. It notes a command that is not run at all, and reports whether it did.
	Refuses func(hook hooks.Hook) bool
	// Blocks may be nil. It returns what a hook blocks if its only call finds no script, or zero.
	Blocks func(event string, hook hooks.Hook, interpreter string) message.Message

	Notes []driver.Note
}

// Note adds a note on the file.
func (f *File) Note(broken *rule.Rule, span text.Span, impact driver.Impact, effect, cause, advice message.Message, fixes ...change.Set) {
	f.Notes = append(f.Notes, driver.Note{
		Rule: broken, Path: f.Path, Span: span, Impact: impact, Effect: effect, Cause: cause, Advice: advice, Fixes: fixes,
	})
}

// Lacking returns the impact of something that this runtime lacks, and that another may have.
func (f *File) Lacking(impact driver.Impact) driver.Impact {
	if f.Borrowed {
		return driver.Remark
	}
	return impact
}

// replacing returns the fix that replaces a text, if the file has exactly that text at the span.
func (f *File) replacing(span text.Span, old, with string) []change.Set {
	if span.In(f.Src) != old {
		return nil
	}
	return []change.Set{change.Replacement(f.Path, span, with)}
}

// Renaming returns the fix that replaces a key or a string, inside its quotes.
func (f *File) Renaming(n *tree.Node, to string) []change.Set {
	return f.replacing(f.whole(n), n.Text, to)
}

func (f *File) whole(n *tree.Node) text.Span { return n.Locate(f.Src, text.Span{End: len(n.Text)}) }

// Check checks a map of events, and returns what it read.
func (f *File) Check(events *tree.Node) hooks.Document {
	doc := hooks.Read(events, f.Format)
	for _, p := range driver.Capped(doc.Problems) {
		f.noteProblem(p, driver.Drops, f.malformedEffect(p.Event))
	}
	for _, key := range driver.Capped(doc.Unknown) {
		f.noteUnknownEvent(key, events.Get(key.Text))
	}
	if f.ShapeOnly {
		return doc
	}
	for _, p := range driver.Capped(doc.Ignored) {
		effect := f.ignoreEffect(p.Event, p.Key)
		if p.Fallback != "" {
			effect = message.New("read this value as %s", p.Fallback)
		}
		f.noteProblem(p, driver.Alters, effect)
	}
	seen := map[*tree.Node]bool{nil: true}
	isNew := func(n *tree.Node) bool { // a YAML alias repeats a node
		known := seen[n]
		seen[n] = true
		return !known
	}
	for _, group := range driver.Capped(doc.Groups) {
		if isNew(group.Matcher) {
			f.checkMatcher(group)
		}
		if group.Fields != nil && isNew(group.Node) {
			f.checkGroupKeys(group)
		}
		for _, hook := range driver.Capped(group.Hooks) {
			if isNew(hook.Node) {
				f.checkHandlerKeys(group, hook)
			}
			if isNew(hook.Command) {
				f.checkCommand(group.Event, hook)
			}
		}
	}
	return doc
}

func (f *File) malformedEffect(event string) message.Message {
	if f.Malformed == nil {
		return SkipsHook
	}
	return f.Malformed(event)
}

func (d *Dialect) whyUnsupported(word string) message.Message {
	if d.Unsupported == nil {
		return message.Message{}
	}
	return d.Unsupported(word)
}

func (f *File) noteProblem(p hooks.Problem, impact driver.Impact, effect message.Message) {
	var fixes []change.Set
	switch {
	case p.Repair != "":
		fixes = append(fixes, change.Sure(message.New("Write %s", p.Repair), f.Path, text.Edit{Span: p.Span, New: p.Repair}))
	case p.Meant != "":
		fixes = f.Renaming(p.Word, p.Meant)
	}
	if cause := f.whyUnsupported(p.Word.Str()); !cause.IsZero() {
		impact, p.Cause = f.Lacking(impact), cause
	}
	f.Note(rule.HookShape, p.Span, impact, effect, p.Cause, p.Advice, fixes...)
}

func namesOf(fields schema.Fields) []string {
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].Name
	}
	return names
}
