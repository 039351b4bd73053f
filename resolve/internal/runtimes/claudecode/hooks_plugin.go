package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/hookcheck"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/hooks"
	"skillsp/schema/rule"
)

func pluginHookFile(s *driver.Setup, dir, path, src string) *hookFile {
	h := newHookFile(s, path, src, dropEffect)
	h.Root, h.Plugin = dir, dir
	return h
}

var hooksJSON = &settings.Format{Parse: settings.ParsePlainJSON}

// readFile checks a file such as hooks.json.
func (h *hookFile) readFile() {
	wrapper := message.New(`Write {"hooks": {"Event": [{"hooks": [...]}]}}.`)
	root := settings.Peek(h.Setup, hooksJSON, driver.PluginLayer, h.Path).Root
	events, wrapped := root.Pair("hooks")
	description := root.Get("description")
	switch {
	case strings.HasPrefix(h.Src, text.BOM):
		mark := text.Span{End: len(text.BOM)}
		cause, advice := message.New("the file starts with a byte-order mark"), message.New("Save it as UTF-8 without a BOM.")
		fix := change.Sure(message.New("Remove the byte-order mark"), h.Path, text.Edit{Span: mark})
		h.Note(rule.HookShape, mark, driver.Drops, losesHooks, cause, advice, fix)
	case root == nil:
		for _, p := range settings.ParsePlainJSON(h.Src).Problems {
			if p.Limit {
				h.Note(rule.HookShape, p.Span, driver.Alters, message.Message{}, message.New("These hooks are not checked: %s", p.Cause), p.Advice)
			} else {
				h.Note(rule.HookShape, p.Span, driver.Drops, losesHooks, p.Cause, p.Advice)
			}
		}
	case root.Is(tree.List):
		line := text.LineAt(h.Src, root.Span.Start)
		h.Note(rule.HookShape, line, driver.Drops, dropEffect, message.New("the file contains a list, not a map"), wrapper)
	case events.Value.Is(tree.List):
		h.Note(rule.HookShape, events.Key.Span, driver.Drops, dropEffect, message.New("hooks is a list, not a map of events"), wrapper)
	case wrapped && !events.Value.Is(tree.Map):
		cause := message.New("hooks is %s, not a map of events", events.Value.Kind.Message())
		h.Note(rule.HookShape, events.Key.Span, driver.Drops, losesHooks, cause, wrapper)
	case description != nil && !description.Is(tree.String):
		cause := message.New("%s is %s, not a string", "description", description.Kind.Message())
		h.Note(rule.HookShape, description.Span, driver.Drops, losesHooks, cause, message.Message{})
	default:
		h.checkUnwrapped(root)
		h.checkWrapperKey(root)
		h.Check(events.Value)
	}
}

func (h *hookFile) checkUnwrapped(root *tree.Node) {
	for _, event := range eventFields {
		pair, ok := root.Pair(event.Name)
		if !ok || hasGuard(root) && !slices.Contains(guardEvents, event.Name) {
			continue
		}
		effect := hookcheck.NeverRunsHooks
		if hasGuard(root) {
			effect = dropEffect
		}
		cause := message.New("%s is outside the key hooks", event.Name)
		h.Note(rule.HookShape, pair.Key.Span, driver.Drops, effect, cause, message.New(`Move the events into "hooks": {...}.`))
		return
	}
}

// checkWrapperKey notes a file whose key hooks is misspelled.
func (h *hookFile) checkWrapperKey(root *tree.Node) {
	if typo := hooks.KeyMeantAs(root, "hooks"); typo != nil && root.Get("hooks") == nil {
		cause := message.New("%s is not a known key", text.Quote(typo.Text))
		h.Note(rule.KeyNearMiss, typo.Span, driver.Drops, losesHooks, cause, message.New("Did you mean %s?", "hooks"), h.Renaming(typo, "hooks")...)
	}
}

func hooksFileNotes(s *driver.Setup, part driver.Part) []driver.Note {
	file := s.View.Read(part.Path)
	if file.Err != nil {
		return []driver.Note{{
			Rule: rule.FileUnreadable, Impact: driver.Alters, Cause: message.New("skillsp cannot read these hooks: %s", file.Err),
		}}
	}
	h := pluginHookFile(s, part.Plugin, part.Path, file.Text)
	h.readFile()
	note, ok := driver.Garbled(file.Text)
	if ok && settings.Peek(s, hooksJSON, driver.PluginLayer, part.Path).Root != nil {
		return append(h.Notes, note)
	}
	return h.Notes
}

// readInline checks the maps of events under the key hooks of a manifest or a marketplace entry.
func (h *hookFile) readInline(owner *tree.Node) {
	for _, events := range oneOrMore(owner.Get("hooks")) {
		h.Check(events)
	}
}

// manifestHooks checks the hooks in a plugin.json.
func manifestHooks(manifest settings.File, dir string, shapeOnly bool) *hookFile {
	h := pluginHookFile(manifest.Setup, dir, manifest.Path, manifest.Src)
	h.ShapeOnly = shapeOnly
	h.readInline(manifest.Root)
	return h
}

// entryHooks checks the hooks in a plugin's marketplace entry. Any malformed hook makes Claude Code refuse the entry.
func (p *plugin) entryHooks(s *driver.Setup, shapeOnly bool) *hookFile {
	h := pluginHookFile(s, p.dir, p.market.Path, p.market.Src)
	h.otherEffect, h.ShapeOnly = dropEffect, shapeOnly
	h.readInline(p.entry)
	for _, n := range oneOrMore(p.entry.Get("hooks")) {
		if n.Is(tree.String) && !slices.Contains(p.hooks, filepath.Join(p.dir, n.Text)) {
			effect, cause := message.New("load no hooks from this path"), message.New("an entry accepts hooks only inline")
			h.Note(rule.HookShape, n.Span, driver.Drops, effect, cause, message.New("Name the file in plugin.json, or make it hooks/hooks.json."))
		}
	}
	return h
}

// refusal returns the exclusion for the first hook that keeps the plugin from loading, or nil.
func (h *hookFile) refusal() *driver.Exclusion {
	for _, n := range h.Notes {
		if n.Effect == dropEffect {
			return pluginRefusal(h.Path, n.Span, n.Cause)
		}
	}
	return nil
}

// hooksRefusalKey caches a result by folder, since many marketplace entries may share one.
type hooksRefusalKey string

// hooksExclusion returns the first hook for which a plugin does not load, or nil.
func (p *plugin) hooksExclusion(s *driver.Setup) *driver.Exclusion {
	if refusal := p.entryHooks(s, true).refusal(); refusal != nil {
		return refusal
	}
	return memo.Of(&s.Derived, hooksRefusalKey(p.dir), func() *driver.Exclusion {
		refusal := manifestHooks(p.manifest, p.dir, true).refusal()
		for _, path := range p.hooks {
			if refusal != nil || !files.Within(p.dir, path) || !s.View.IsFile(path) {
				continue
			}
			h := pluginHookFile(s, p.dir, path, s.View.Read(path).Text)
			h.ShapeOnly = true
			h.readFile()
			refusal = h.refusal()
		}
		return refusal
	})
}
