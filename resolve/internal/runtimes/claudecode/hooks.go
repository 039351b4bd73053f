package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

// guardEvents can block an action. If a hook for one of them is malformed, Claude Code refuses the whole file or plugin.
var guardEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}

// The effects that several notes on hooks share.
var (
	losesHooks     = message.New("run none of this file's hooks")
	skipsHook      = message.New("skip this hook")
	neverRunsHooks = message.New("never run these hooks")
	hookFails      = message.New("fail to run this hook")
)

// hookFile is a file with hooks, and the notes on them so far.
type hookFile struct {
	s         *driver.Setup
	path, src string
	root      string // the value of CLAUDE_PLUGIN_ROOT, or ""
	project   string // the value of CLAUDE_PROJECT_DIR, if it is known
	inPlugin  bool

	guardEffect, otherEffect message.Message // of a malformed entry, by its event
	shapeOnly                bool
	notes                    []driver.Note
}

func (h *hookFile) note(broken *rule.Rule, span text.Span, impact driver.Impact, effect, cause, advice message.Message, fixes ...change.Set) {
	h.notes = append(h.notes, driver.Note{
		Rule: broken, Path: h.path, Span: span, Impact: impact, Effect: effect, Cause: cause, Advice: advice, Fixes: fixes,
	})
}

// replacing returns the fix that replaces a text, if the file has exactly that text at the span.
func (h *hookFile) replacing(span text.Span, old, with string) []change.Set {
	if span.In(h.src) != old {
		return nil
	}
	return []change.Set{change.Guess(message.New("Change to %s", with), h.path, text.Edit{Span: span, New: with})}
}

func (h *hookFile) whole(n *tree.Node) text.Span { return n.Locate(h.src, text.Span{End: len(n.Text)}) }

// readEvents checks a map of events.
func (h *hookFile) readEvents(events *tree.Node) {
	doc := hooks.Read(events, eventFields)
	for _, p := range driver.Capped(doc.Problems) {
		effect := h.otherEffect
		if slices.Contains(guardEvents, p.Event) {
			effect = h.guardEffect
		}
		var fixes []change.Set
		if p.Repair != "" {
			fixes = append(fixes, change.Sure(message.New("Write %s", p.Repair), h.path, text.Edit{Span: p.Span, New: p.Repair}))
		}
		h.note(rule.HookShape, p.Span, driver.Drops, effect, p.Cause, p.Advice, fixes...)
	}
	for _, key := range driver.Capped(doc.Unknown) {
		h.unknownEvent(key, events.Get(key.Text))
	}
	if h.shapeOnly {
		return
	}
	seen := map[*tree.Node]bool{nil: true} // a YAML alias repeats a node
	for _, group := range driver.Capped(doc.Groups) {
		if !seen[group.Matcher] {
			seen[group.Matcher] = true
			h.checkMatcher(group)
		}
		for _, hook := range driver.Capped(group.Hooks) {
			if !seen[hook.Command] {
				seen[hook.Command] = true
				h.checkCommand(group.Event, hook)
			}
		}
	}
}

func hasGuard(n *tree.Node) bool {
	return slices.ContainsFunc(guardEvents, func(event string) bool { return len(n.Get(event).Elements()) > 0 })
}

func (h *hookFile) unknownEvent(key, value *tree.Node) {
	if key.Text == "hooks" {
		lost := neverRunsHooks
		if hasGuard(value) {
			lost = h.guardEffect
		}
		h.note(rule.HookShape, key.Span, driver.Drops, lost, message.New("the events are wrapped in a second key hooks"), message.New("Remove that level."))
		return
	}
	var names []string
	for _, event := range eventFields {
		names = append(names, event.Name)
	}
	cause := message.New("there is no event %s", text.Quote(key.Text))
	if near := text.Nearest(strings.NewReplacer("-", "", "_", "", " ", "").Replace(key.Text), names); near != "" {
		fixes := h.replacing(h.whole(key), key.Text, near)
		h.note(rule.FieldValue, h.whole(key), driver.Alters, neverRunsHooks, cause, message.New("Did you mean %s?", near), fixes...)
	} else if strings.HasSuffix(h.path, ".json") && len(value.Elements()) > 0 {
		h.note(rule.FieldValue, h.whole(key), driver.Advice, neverRunsHooks, cause, message.New("That is fine if it is meant for a newer version."))
	}
}

// frontmatterHookNotes checks the hooks of a skill, or of a subagent outside
// a plugin. root is the value of CLAUDE_PLUGIN_ROOT in them, or "".
func frontmatterHookNotes(s *driver.Setup, r *driver.Reading, root string) []driver.Note {
	if r.Fields.Get("hooks") == nil || r.Misreading.Affects("hooks") {
		return nil
	}
	h := &hookFile{
		s: s, path: r.Path, src: r.Doc.Text, root: root, inPlugin: r.Layer == driver.PluginLayer, guardEffect: losesHooks,
		otherEffect: skipsHook,
	}
	if !h.inPlugin && s.Launch != s.Host.Home && files.Within(files.Child(s.Launch, ".claude"), r.Path) {
		h.project = s.Launch
	}
	h.readEvents(r.Doc.Front.Root.Get("hooks"))
	return h.notes
}

// subagentHookNotes checks a subagent's hooks. Claude Code does not read the hooks of a plugin's subagent.
func subagentHookNotes(d *driver.Draft, r *driver.Reading) []driver.Note {
	if r.Layer == driver.PluginLayer {
		return nil
	}
	return frontmatterHookNotes(d.Setup, r, "")
}
